"""From what a player names, to the orders that let a squad look after itself."""

from collections.abc import Callable

from rules import names
from rules.errors import Refusal
from rules.rts import orders
from rules.rts.field import Field
from rules.rts.map import places
from rules.rts.orders import Assign, Planned
from rules.rts.state import Building, Squad
from rules.rts.units import caution, squads, tasks
from tactics.rts import intents

HERE, NOW, NEVER = "here", "now", "never"
_PERCENTS = {NEVER: 0, **{str(percent): percent for percent in caution.PERCENTS}}


def looks_after_itself(squad: Squad) -> bool:
    """Whether its owner has said what it should do when enemies come."""
    is_reactive = isinstance(squad.task, orders.KeepDistance | orders.Guard | orders.FallBack)
    return is_reactive or squad.caution is not None


def guard(field: Field, seat: int, who: str, what: str) -> list[Planned]:
    """A friend's label or a place. With HERE or nothing, each squad guards where it stands."""
    if names.fold(what) in ("", HERE):
        return [Assign(squad.id, squads.guard_here(squad)) for squad in _able(field, seat, who)]
    friend = places.labelled(field, what)
    if isinstance(friend, Squad | Building):
        guards = _able(field, seat, who, lambda squad: tasks.guard_refusal(field, squad, friend))
        return [Assign(squad.id, orders.GuardFriend(friend.id)) for squad in guards]
    point = places.point_at(field, what)
    task = orders.GuardPlace(point.x, point.y)
    return [Assign(squad.id, task) for squad in _able(field, seat, who)]


def keep_distance(field: Field, seat: int, who: str, target: str) -> list[Planned]:
    """With HERE or nothing, it follows no target."""
    is_free = names.fold(target) in ("", HERE)
    task = orders.KeepDistance(None if is_free else intents.enemy_at(field, seat, target).id)
    armed = _able(field, seat, who, lambda squad: tasks.distance_refusal(field, squad))
    return [Assign(squad.id, task) for squad in armed]


def fall_back(field: Field, seat: int, who: str, when: str) -> list[Planned]:
    """`when` is NOW, NEVER, or the percent of its wounds that it must have lost."""
    when = names.find(when, (NOW, *_PERCENTS), str, "time to fall back")
    if when == NOW:
        return [Assign(squad.id, orders.FallBack()) for squad in _able(field, seat, who)]
    percent = _PERCENTS[when]
    large = _able(field, seat, who, lambda squad: caution.refusal(squad, percent))
    return [orders.FallBackWhenHurt(squad.id, percent) for squad in large]


def _able(
    field: Field, seat: int, who: str, refusal: Callable[[Squad], str] = lambda _: ""
) -> list[Squad]:
    """An order to the whole army passes over those that cannot obey it, unless none can."""
    named = [field.own_squad(seat, each) for each in intents.subjects(field, seat, who)]
    able = [squad for squad in named if not refusal(squad)]
    if not able:
        raise Refusal(refusal(named[0]))
    return able if names.fold(who) == intents.ARMY else named
