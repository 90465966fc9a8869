"""A model on the map as a fighter in the duel engine, and what it carries back (H8)."""

from msgspec.structs import replace

from rules.duel.state import Condition, Side
from rules.fighters.model import Body, Fighter
from rules.rts.battle import damage
from rules.rts.events import Who
from rules.rts.field import Field
from rules.rts.kit import Kit
from rules.rts.state import FOREVER, Mark, Squad

WALKER_LEADERSHIP = 10
"""A walker has none of its own, so a duel gives it this (H2)."""

_TRAITS = {"Furious Charge": "furious", "Jump Infantry": "Flight", "Jet Pack Infantry": "Flight"}
"""The duel's own names for the same rules."""
_FIRST_ROUND: tuple[Mark, ...] = ("countered", "stumbled")
_DAMAGE: dict[Mark, Condition] = {
    "shaken": "shaken",
    "stunned": "reeling",
    "immobilised": "immobilised",
}


def fighter(field: Field, squad: Squad) -> Fighter:
    """Of a squad of one."""
    kit = field.kit(squad)
    traits = {_TRAITS.get(keyword, keyword) for keyword in kit.keywords}
    traits.update(mark for mark in _FIRST_ROUND if mark in squad.marks)
    if "Zealot" in kit.keywords and "veteran" not in squad.marks:
        traits.add("hatred")
    body: Body = "walker" if kit.hull else "monster" if "Monster" in kit.keywords else "infantry"
    return Fighter(
        name=f"{kit.name} ({squad.label})",
        base=kit.name,
        faction=field.faction(squad.seat).name,
        body=body,
        points=kit.points,
        weight=None,
        profile=replace(kit.profile, ld=WALKER_LEADERSHIP) if kit.hull else kit.profile,
        armour=kit.armour,
        invulnerable=kit.invulnerable,
        hull=kit.hull,
        psyker=kit.psyker > 0,
        weapons=tuple(kit.arms[index].weapon for index in _carried(kit)),
        traits=tuple(sorted(traits)),
    )


def side(field: Field, squad: Squad) -> Side:
    model, carried = squad.models[0], _carried(field.kit(squad))
    conditions = frozenset(_DAMAGE[mark] for mark in _DAMAGE if mark in model.marks)
    lost = tuple(place for place, index in enumerate(carried) if index in model.lost)
    return Side(model.wounds, 0, conditions, lost)


def write_back(field: Field, squad: Squad, after: Side, foe: Who) -> None:
    model, carried = squad.models[0], _carried(field.kit(squad))
    model.lost += [carried[place] for place in after.lost if carried[place] not in model.lost]
    for mark, condition in _DAMAGE.items():
        if condition not in after.conditions:
            model.marks.pop(mark, None)
        elif mark == "immobilised":
            model.marks[mark] = FOREVER
        else:
            field.mark(squad, mark, model, lasting=True)
    damage.lose_wounds(field, squad, model, model.wounds - after.wounds, "duel", foe)


def _carried(kit: Kit) -> list[int]:
    """The places in its kit of the weapons that a duel has rules for."""
    return [
        index
        for index, arm in enumerate(kit.arms)
        if not (arm.attack.one_use or arm.attack.big_targets_only or arm.attack.witchfire)
    ]
