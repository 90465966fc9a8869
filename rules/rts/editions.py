"""The editions of the campaign's rules. A campaign keeps the one that it started with.

Each difference is one question here, so that every stored game still replays exactly.
"""

from typing import Final

from rules.rts.state import Setup

LATEST: Final = 4


def labels_last(setup: Setup) -> bool:
    """No label is used twice, and a merger keeps the older one."""
    return setup.edition >= 2


def buildings_fire_with_care(setup: Setup) -> bool:
    """Unless it is given a target, a building takes no shot that could harm its own side."""
    return setup.edition >= 2


def miners_find_free_places(setup: Setup) -> bool:
    """A miner walks round a crowded mine to a free place, and does not queue behind a full one."""
    return setup.edition >= 2


def gives_full_account(setup: Setup) -> bool:
    """The events include every loss, split and merger, and why an order failed."""
    return setup.edition >= 2


def plans_ahead(setup: Setup) -> bool:
    """A seat can plan before its turn has come (W1, W7), and so its plan follows what it names."""
    return setup.edition >= 2 or setup.together


def crowds_score_sooner(setup: Setup) -> bool:
    """A skirmish of four who each play alone has a lower target (K4)."""
    return setup.edition >= 3


def triangle_is_even(setup: Setup) -> bool:
    """Its starts are as far from the mines as each other, and its armies form up alike (K5)."""
    return setup.edition >= 4


def jams_clear(setup: Setup) -> bool:
    """A squad that can make no headway passes through its friends, or strings out (C13)."""
    return setup.edition >= 4
