"""Whole campaigns between rich computer players, played once and shared by the property tests."""

from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from rules.dice import seeded
from rules.rts.codex import standard
from rules.rts.deployment import default_army
from rules.rts.editions import LATEST
from rules.rts.state import Setup
from tactics.rts.computers import COMMANDERS, play
from tests.rules.rts.table import FACTIONS

SEEDS = range(6)


@cache
def steps(seed):
    """The campaign before each order, its seat, the order, the campaign after, and the events."""
    names = [FACTIONS[(3 * seed + 7 * seat + 8) % 10] for seat in range(3 if seed == 4 else 2)]
    codex = standard().only(names)
    codex = replace(codex, economy=replace(codex.economy, quick_start_bonus=1500))
    armies = tuple(default_army(codex, name) for name in names)
    setup = Setup(codex, armies, str(seed), True, turn_limit=24, leaders_duel=True, edition=LATEST)
    players = [
        COMMANDERS[level] for level in ("random", "random" if seed % 2 else "hard", "random")
    ]
    played = list(play(setup, players, seeded(seed), seeded(seed, "own")))
    return [
        (before, seat, order, after, events)
        for (before, *_), (after, seat, order, events) in pairwise(played)
    ]
