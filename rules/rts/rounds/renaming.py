"""The squads and buildings that an order names, and giving them other ids."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

OrderT = TypeVar("OrderT", bound=Struct)

UNIT_FIELDS = frozenset({"unit", "squad", "building", "target"})
"""In any order or task, a number under one of these names is a squad's or a building's id."""


def units_named(order: Struct) -> Iterator[int]:
    """The one that is given the order, if any is, comes first."""
    for name, value in asdict(order).items():
        if isinstance(value, Struct):
            yield from units_named(value)
        elif name in UNIT_FIELDS and isinstance(value, int):
            yield value


def renamed(order: OrderT, new_id: Callable[[int], int]) -> OrderT:
    changes: dict[str, object] = {}
    for name, value in asdict(order).items():
        if isinstance(value, Struct):
            changes[name] = renamed(value, new_id)
        elif name in UNIT_FIELDS and isinstance(value, int):
            changes[name] = new_id(value)
    return replace(order, **changes)
