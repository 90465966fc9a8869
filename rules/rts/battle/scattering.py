"""Where a blast, or an exploding building, comes down (C16, R10)."""

from rules.dice import pick
from rules.rts.field import Field
from rules.rts.geometry import DIRECTIONS, Shape
from rules.rts.state import Unit

LONGEST_SCATTER = 12


def scatter(field: Field, unit: Unit, aim: Shape, skill: int = 0, reroll: bool = False) -> Shape:
    """The point that is hit. `skill` takes that many inches off a miss."""
    dice = field.roll(1)
    if dice[0] < 5 and reroll:
        dice += field.roll(1)
    if dice[-1] >= 5:
        field.tell_roll(unit, "scatter", dice, needed=5, passed=True)
        return Shape(aim.x, aim.y)
    distance = field.roll(2)
    inches = field.tell_roll(
        unit, "scatter", dice + distance, max(0, sum(distance) - skill), 5, False
    )
    across, down = pick(field.dice, DIRECTIONS)
    return Shape(aim.x + across * inches // 10, aim.y + down * inches // 10)
