"""Fitting a plan to a world that has moved on since it was made (W4, W5)."""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from rules.errors import Refusal
from rules.rts import editions
from rules.rts.economy import spending
from rules.rts.events import Dropped, Errand, Impediment, Who
from rules.rts.field import Field
from rules.rts.orders import (
    Assign,
    Construct,
    Equip,
    PassPoints,
    Planned,
    Research,
    Train,
    as_attack,
)
from rules.rts.planning import carry_out
from rules.rts.rounds.renaming import renamed, units_named

_NEVER_MADE = 0
"""No unit has this id."""


class Replanned(NamedTuple):
    kept: tuple[Planned, ...]
    """Legal in this order, with the ids that things have now."""
    dropped: tuple[Dropped, ...]


def replan(
    seat: int, plan: Sequence[Planned], then: Field, now: Field, mergers: Mapping[int, int]
) -> Replanned:
    """`then` is what the plan was made on, and is used up. `now` is left as it is.

    The plan is carried out on both side by side, which shows what each order paid, and which
    new unit on the one is which on the other.
    """
    kept: list[Planned] = []
    dropped: list[Dropped] = []
    trial, last_public = _with(now, seat, kept), then.world.last_id
    made: dict[int, int] = {}

    def new_id(old: int) -> int:
        if old > last_public:
            return made[old]
        while old in mergers:
            old = mergers[old]
        return old

    for given in plan:
        order = renamed(given, new_id) if editions.plans_ahead(now.setup) else given
        subject, pool = _subject(then, given, last_public), then.world.players[seat].pool
        old_ids = _ids_made(then, seat, given)
        try:
            new_ids = _ids_made(trial, seat, order)
            kept.append(order)
        except Refusal:
            trial, new_ids = _with(now, seat, kept), range(0)
            price = pool - then.world.players[seat].pool
            dropped.append(_dropped(trial, seat, order, subject, price))
        made.update(zip(old_ids, chain(new_ids, repeat(_NEVER_MADE)), strict=False))
    return Replanned(tuple(kept), tuple(dropped))


def _with(field: Field, seat: int, orders: Sequence[Planned]) -> Field:
    trial = Field(field.setup, field.world.copy())
    for order in orders:
        carry_out(trial, seat, order)
    return trial


def _ids_made(field: Field, seat: int, order: Planned) -> range:
    """Carries the order out."""
    first = field.world.last_id + 1
    carry_out(field, seat, order)
    return range(first, field.world.last_id + 1)


def _subject(then: Field, order: Planned, last_public: int) -> Who | None:
    """A unit that was only planned is not named: another may have got its label."""
    unit_id = next(units_named(order), None)
    return then.who(then.units[unit_id]) if unit_id and unit_id <= last_public else None


def _dropped(field: Field, seat: int, order: Planned, subject: Who | None, price: int) -> Dropped:
    errand, name, number = _errand(field, order)
    why = _impediment(field, seat, order, price)
    return Dropped(seat, errand, why, subject, name, number, price)


def _errand(field: Field, order: Planned) -> tuple[Errand, str, int]:
    """It is public, so it tells nothing of a standing order."""
    match order:
        case Construct(kind):
            return "building", field.codex.building(kind).name, 1
        case Train(_, unit, number, is_miner):
            return "miner" if is_miner else "model", unit, number
        case Research(age):
            return "age", f"age {age}", 1
        case Equip(_, _, upgrade):
            return "upgrade", upgrade, 1
        case PassPoints():
            return "gift", "", 1
    return "order", "", 1


def _impediment(field: Field, seat: int, order: Planned, price: int) -> Impediment:
    for place, unit_id in enumerate(units_named(order)):
        if unit_id not in field.units:
            return "target-gone" if place else "never-made" if unit_id == _NEVER_MADE else "gone"
    if price > field.world.players[seat].pool:
        return "points"
    match order:
        case Construct(kind):
            ages = field.codex.building(kind).ages
            return "age" if spending.ages_needed(field, seat, ages) else "site"
        case PassPoints(ally) if field.world.players[ally].out:
            return "target-gone"
        case Train(building) if "stunned" in field.units[building].marks:
            return "stunned"
        case Assign(_, task) if attack := as_attack(task):
            if all(enemy.id != attack.target for enemy in field.enemies(seat)):
                return "sheltered"
    return "changed"
