"""What a penetrating hit does to a walker in a duel (C11, H2)."""

from msgspec.structs import replace

from rules.combat.checks import VehicleDamage
from rules.duel.state import Side
from rules.fighters.model import Fighter


def intact_weapons(fighter: Fighter, side: Side) -> list[int]:
    return [index for index in range(len(fighter.weapons)) if index not in side.lost]


def damaged(side: Side, result: VehicleDamage, weapon: int | None) -> Side:
    """The walker after a result, apart from the hit's own hull point.

    `weapon` is the one that a Weapon destroyed result falls on, if any is left.
    """
    if result == "shaken":
        return side.gaining("shaken")
    if result == "stunned":
        return side.gaining("shaken", "reeling")
    if result == "weapon" and weapon is not None:
        return replace(side, lost=tuple(sorted((*side.lost, weapon))))
    if result == "explodes" or "immobilised" in side.conditions:
        return replace(side, wounds=max(0, side.wounds - 1))
    return side.gaining("immobilised")
