"""One campaign between two computers, and what the benchmarks want to know of it."""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

from rules.dice import seeded
from rules.rts.codex import Codex
from rules.rts.events import Lost
from rules.rts.presets import CampaignOptions, make_setup
from rules.rts.state import Campaign
from tactics.rts.computers import Commander, play


class Played(NamedTuple):
    end: Campaign
    first_blood: int | None
    """The round in which the first model fell."""

    @property
    def rounds(self) -> int:
        return max(player.turns for player in self.end.world.players)

    def score(self, seat: int) -> float:
        """1 for a win, and a half for a draw."""
        assert self.end.result
        winner = self.end.result.winner
        return 0.5 if winner is None else float(winner == seat)


def played(
    codex: Codex,
    options: CampaignOptions,
    factions: Sequence[str],
    players: Sequence[Commander],
    seed: str,
    is_decided: Callable[[Campaign], bool] | None = None,
) -> Played:
    """To its end, or only until it `is_decided`."""
    setup, first_blood, round_in_play = make_setup(options, codex, factions, seed), None, 1
    for campaign, _, _, events in play(setup, players, seeded(seed, "dice"), seeded(seed, "whim")):
        if first_blood is None and any(isinstance(event, Lost) for event in events):
            first_blood = round_in_play
        round_in_play = max(player.turns for player in campaign.world.players)
        if is_decided and is_decided(campaign):
            break
    return Played(campaign, first_blood)


def share(wins: float, games: int) -> str:
    """With Wilson's 95% interval."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return f"{wins / games:.0%} ({max(0, middle - spread):.0%}-{middle + spread:.0%}) of {games}"
