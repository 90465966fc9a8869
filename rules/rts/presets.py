"""A campaign's options, and the set-up that they make with no lobby."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.errors import BadInput
from rules.rts import deployment, editions
from rules.rts.codex import Codex
from rules.rts.deployment import FEWEST_PLAYERS, MOST_PLAYERS
from rules.rts.map import layouts
from rules.rts.skirmish import armies as skirmish_armies
from rules.rts.state import Army, LayoutKey, Setup

Start = Literal["classic", "quick", "skirmish"]
USUAL_TURN_LIMIT = 100


class CampaignOptions(Struct, frozen=True):
    start: Start = "classic"
    together: bool = False
    layout: LayoutKey = layouts.DEFAULT
    players_place_mines: bool = False
    turn_limit: int | None = None
    """By default, the usual one for the start."""
    duels: int = 2
    leaders_duel: bool = False

    def last_turn(self, codex: Codex) -> int:
        is_skirmish = self.start == "skirmish"
        return self.turn_limit or (
            codex.skirmish_rules.last_round if is_skirmish else USUAL_TURN_LIMIT
        )


def read_teams(text: str) -> tuple[int, ...]:
    """Each seat's team, from "1,2,1,2"."""
    numbers = [part.strip() for part in text.split(",")]
    known = [str(team) for team in range(1, MOST_PLAYERS + 1)]
    if not FEWEST_PLAYERS <= len(numbers) <= MOST_PLAYERS or not set(numbers) <= set(known):
        raise BadInput(
            f"Give the teams as a number from 1 to {MOST_PLAYERS} for each player, such as 1,2,1,2."
        )
    return tuple(map(int, numbers))


def default_army(codex: Codex, faction: str, start: Start) -> Army:
    if start == "skirmish":
        return skirmish_armies.default(codex, faction)
    return deployment.default_army(codex, faction)


def make_setup(
    options: CampaignOptions,
    codex: Codex,
    armies: Sequence[Army | str],
    seed: str,
    teams: Sequence[int] = (),
) -> Setup:
    """A faction's name stands for its default army."""
    chosen = tuple(
        default_army(codex, army, options.start) if isinstance(army, str) else army
        for army in armies
    )
    return Setup(
        codex.only([army.faction for army in chosen]),
        chosen,
        seed,
        quick=options.start == "quick",
        players_place_mines=options.players_place_mines,
        turn_limit=options.last_turn(codex),
        duels=options.duels,
        leaders_duel=options.leaders_duel,
        edition=editions.LATEST,
        together=options.together,
        teams=tuple(teams),
        skirmish=options.start == "skirmish",
        layout=options.layout,
    )
