"""What the viewer's allies have planned, as far as the viewer's map can show it."""

from rules.rts.field import Field
from rules.rts.game import RtsView
from rules.rts.orders import Assign, Enter, Garrison, GuardFriend, Hold, Join, Planned, Task


def with_allied_plans(view: RtsView) -> Field:
    """A field on which the allies' squads already have the tasks that are planned for them."""
    if not view.allied_plans:
        return view.field()
    field = Field(view.setup, view.world.copy())
    for seat, plan in view.allied_plans.items():
        for order in filter(None, map(_as_assignment, plan)):
            squad = field.squad(order.unit)
            if squad and squad.seat == seat:
                squad.task = order.task if _is_certain(field, seat, order.task) else Hold()
    return field


def _as_assignment(order: Planned) -> Assign | None:
    if isinstance(order, Garrison):
        return Assign(order.squad, Enter(order.building))
    return order if isinstance(order, Assign) else None


def _is_certain(field: Field, seat: int, task: Task) -> bool:
    """An ally's new units are not on this map, where the viewer's own may have their ids."""
    match task:
        case Enter(friend) | Join(friend) | GuardFriend(friend):
            return friend in field.units and field.units[friend].seat == seat
    return True
