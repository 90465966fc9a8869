"""A campaign's options, the named sets of them, and the set-up that they make."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from rules import names
from rules.errors import BadInput
from rules.rts import deployment, editions
from rules.rts.codex import Age, Codex
from rules.rts.deployment import FEWEST_PLAYERS, MOST_PLAYERS
from rules.rts.map import layouts
from rules.rts.skirmish import armies as skirmish_armies
from rules.rts.state import Army, LayoutKey, Setup

Start = Literal["classic", "quick", "skirmish"]
USUAL_TURN_LIMIT = 100
TYPICAL_ROUNDS: dict[Start, int] = {"classic": 40, "quick": 30, "skirmish": 11}
"""Roughly how long computers take, for telling players what to expect."""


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


class Preset(NamedTuple):
    name: str
    summary: str
    options: CampaignOptions
    rules: Literal["original", "balanced"]
    """What a lobby changes to, unless it has house rules."""


RECOMMENDED = "skirmish"
PRESETS = {
    "skirmish": Preset(
        "Skirmish",
        "Start with an army, and hold mines to win",
        CampaignOptions("skirmish", together=True, layout="front"),
        "balanced",
    ),
    "conquest": Preset(
        "Conquest",
        "Build an army from a quick start, all planning at once",
        CampaignOptions("quick", together=True),
        "balanced",
    ),
    "classic": Preset("Classic", "The game as its author wrote it", CampaignOptions(), "original"),
}


def named(name: str) -> Preset:
    return PRESETS[names.find(name, PRESETS, str, "preset")]


def typical_rounds(options: CampaignOptions, codex: Codex) -> int:
    return min(TYPICAL_ROUNDS[options.start], options.last_turn(codex))


def options_of(setup: Setup) -> CampaignOptions:
    return CampaignOptions(
        "skirmish" if setup.skirmish else "quick" if setup.quick else "classic",
        setup.together,
        setup.layout,
        setup.players_place_mines,
        setup.turn_limit,
        setup.duels,
        setup.leaders_duel,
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


def default_army(codex: Codex, faction: str, start: Start, age: Age | None = None) -> Army:
    """Only a skirmish has a starting age."""
    if start == "skirmish":
        return skirmish_armies.default(codex, faction, age)
    return deployment.default_army(codex, faction)


def army_price(codex: Codex, army: Army, start: Start) -> int:
    """Raises Refusal if the army is not legal for that start."""
    price = skirmish_armies.price if start == "skirmish" else deployment.army_price
    return price(codex, army)


def make_setup(
    options: CampaignOptions,
    codex: Codex,
    armies: Sequence[Army | str],
    seed: str,
    teams: Sequence[int] = (),
) -> Setup:
    """Needs no lobby: a preset's options will do, and a faction's name is its default army."""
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
