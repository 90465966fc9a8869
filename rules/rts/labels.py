"""The short names of things on the map, such as S3, HQ1 and M2.

Stored events know a unit only by its label, so this module also says what a label names.
"""

from collections.abc import Collection
from itertools import count
from string import digits

from rules.rts.codex import BuildingKey

BUILDING_PREFIXES: dict[BuildingKey, str] = {
    "troops-hq": "HQ",
    "elites": "EL",
    "heavy-support": "HS",
    "fast-attack": "FA",
    "resource-dump": "RD",
    "upgrade-station": "US",
}
SQUAD_PREFIX = "S"
_MINE_PREFIX = "M"


def for_mine(taken: Collection[str]) -> str:
    return first_free(_MINE_PREFIX, taken)


def names_a_squad(label: str) -> bool:
    return label.rstrip(digits) == SQUAD_PREFIX


def number_in(label: str) -> int:
    return int(label[len(label.rstrip(digits)) :])


def first_free(prefix: str, taken: Collection[str]) -> str:
    return next(label for number in count(1) if (label := f"{prefix}{number}") not in taken)


def own_number(least: int, seat: int, seats: int) -> int:
    """The numbers are dealt round the table: of two seats, the first has the odd ones."""
    return least + (seat + 1 - least) % seats
