"""The movement phase: each squad follows its task (C13, R11, R14, O1-O4)."""

from rules.rts import editions
from rules.rts.battle import (
    aiming,
    estimates,
    guarding,
    keeping_distance,
    melee_profile,
    morale,
    retreats,
)
from rules.rts.economy import mining
from rules.rts.events import Attempt, Hindered
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import CONTACT, INCH, SQUARE, Shape, closest, gap, gap_between
from rules.rts.map.layout import muster_point
from rules.rts.orders import (
    AttackTarget,
    Enter,
    FallBack,
    GoTo,
    Guard,
    GuardFriend,
    Hold,
    Join,
    KeepDistance,
    Work,
    as_attack,
)
from rules.rts.state import FULL_LOAD, Mine, Squad, Unit
from rules.rts.units import garrisons, squads
from rules.rts.units.paths import Goal, Route, beside

REGROUP_MOVE = 3
COMBAT_SPEED = 6


def movement_phase(field: Field, seat: int) -> None:
    for squad in field.squads(seat):
        _outlive_goal(field, squad)
        retreats.turn_back_if_hurt(field, squad)
    for squad in sorted(field.squads(seat), key=lambda squad: _place_in_line(field, squad)):
        if squad.foes or not squad.marks.keys().isdisjoint(("fresh", "pinned")):
            continue
        if squad.fleeing and not morale.try_to_regroup(field, squad):
            morale.fall_back(field, squad)
        else:
            _follow_and_tell(field, squad)
    settle(field, seat)


def ordered_target(field: Field, squad: Squad) -> Unit | None:
    """What the squad was told to attack, or the building that this has since hidden in."""
    if isinstance(squad.task, Guard):
        return guarding.intruder(field, squad)
    attack = as_attack(squad.task)
    target = field.units.get(attack.target) if attack else None
    return field.building(target.inside) or target if isinstance(target, Squad) else target


def wants_melee(field: Field, squad: Squad, target: Unit) -> bool:
    attack = AttackTarget(target.id) if isinstance(squad.task, Guard) else as_attack(squad.task)
    if field.kit(squad).is_vehicle or attack is None:
        return False
    if attack.charge is not None:
        return attack.charge
    kits, victim = field.kits(squad), field.kit(target)
    melee = sum(melee_profile.expected(kit, victim) for kit in kits)
    shooting = sum(estimates.of_shooting(kit, victim) for kit in kits)
    return melee > (shooting if aiming.can_be_shot(target) else shooting / 2)


def destination(field: Field, squad: Squad) -> list[Shape]:
    match squad.task:
        case GoTo(x, y):
            return [Shape(x, y)]
        case Work(mine):
            return [field.mine(mine)]
        case Enter(other) | Join(other):
            return list(bodies(field.units[other])) if other in field.units else []
        case FallBack():
            return [home] if (home := retreats.refuge(field, squad)) else []
    target = ordered_target(field, squad)
    return list(bodies(target)) if target else guarding.post(field, squad)


def onward(field: Field, squad: Squad, most: int) -> tuple[Goal, int] | None:
    """Where the squad still wants to go and how many inches of `most`, if anywhere."""
    task, target = squad.task, ordered_target(field, squad)
    if squad.inside is not None or isinstance(task, Work):
        return None
    if isinstance(task, KeepDistance):
        goal = keeping_distance.goal(field, squad, target, most)
    elif isinstance(task, Guard) and target is None:
        goal = guarding.way_back(field, squad)
    else:
        goal = beside(shapes) if (shapes := destination(field, squad)) else None
        if target and not wants_melee(field, squad, target):
            most = min(most, _inches_to_firing_range(field, squad, target))
    return (goal, most) if goal and most else None


def settle(field: Field, seat: int) -> None:
    """Ends the tasks that are done: arriving, entering and merging."""
    for squad in field.squads(seat):
        _outlive_goal(field, squad)
        task = squad.task
        if not isinstance(task, Hold | KeepDistance) and not destination(field, squad):
            if isinstance(task, Enter | Join):
                attempt: Attempt = "garrison" if isinstance(task, Enter) else "join"
                field.record(Hindered(field.who(squad), attempt, "gone"))
            squad.task = Hold()
        elif squad.foes or squad.fleeing or squad.inside is not None or "fresh" in squad.marks:
            continue
        elif isinstance(task, Enter) and (building := field.building(task.building)):
            garrisons.try_to_enter(field, squad, building)
        elif isinstance(task, Join) and (host := field.squad(task.squad)):
            _join(field, squad, host)
        elif isinstance(task, FallBack) and retreats.is_home(field, squad):
            squad.task = Hold()
            field.tell(squad, "arrived")
        elif squad.recruits:
            for host in field.squads(seat):
                alike = host.task == task and host.models[0].unit == squad.models[0].unit
                if alike and not squads.merge_refusal(field, squad, host):
                    if squads.can_merge_now(squad, host) and not field.any_has(
                        squad, squads.CHARACTER
                    ):
                        squads.merge(field, squad, host)
                        break
    for squad in field.squads(seat):
        if not isinstance(squad.task, Join):
            squad.marks.pop("rejoining", None)


def go(field: Field, squad: Squad, route: Route, inches: int) -> int:
    """One move, run or hop. A squad that gets as near its square as it can has arrived."""
    before = route.shortest()
    moved = route.advance(inches, "pressing" if editions.jams_clear(field.setup) else "coherent")
    if isinstance(squad.task, GoTo):
        now, point = route.shortest(), Shape(squad.task.x, squad.task.y)
        stuck = now >= before and inches > 1 and gap(closest(squad.models, point), point) <= SQUARE
        if now <= 2 or stuck:
            squad.task = Hold()
            if not squad.recruits:
                field.tell(squad, "arrived")
    return moved


def _outlive_goal(field: Field, squad: Squad) -> None:
    """These orders go on when the friend or the enemy that they name is gone."""
    match squad.task:
        case GuardFriend(friend) if friend not in field.units:
            squad.task = squads.guard_here(squad)
        case KeepDistance(target) if target and target not in field.units:
            squad.task = KeepDistance()


def _follow_and_tell(field: Field, squad: Squad) -> None:
    """What a squad decides for itself is news, to its owner most of all."""
    if intruder := guarding.intruder(field, squad):
        field.tell(squad, "intercepted", intruder.label)
    is_wary = isinstance(squad.task, KeepDistance)
    pursuer = keeping_distance.pressing(field, squad) if is_wary else None
    follow_task(field, squad)
    if pursuer and any("moved" in model.marks for model in squad.models):
        field.tell(squad, "backed-off", pursuer.label)


def _join(field: Field, squad: Squad, host: Squad) -> None:
    if host.id in field.world.duelling or not squads.can_merge_now(squad, host):
        return
    if "rejoining" in squad.marks and host.task == Join(squad.id) and squad.id < host.id:
        return  # The duellist joins its old squad, which so keeps its label (H9).
    if squads.merge_refusal(field, squad, host):
        field.record(Hindered(field.who(squad), "join", "too-many", field.who(host)))
        is_shared = isinstance(host.task, Work | AttackTarget | GoTo | KeepDistance | Guard)
        squad.task = host.task if is_shared and host.task != GuardFriend(squad.id) else Hold()
    else:
        squads.merge(field, squad, host, on_arrival=True)


def follow_task(field: Field, squad: Squad) -> None:
    if shelter := field.building(squad.inside):
        if isinstance(squad.task, Hold) or squad.task == Enter(shelter.id):
            return
        heading = (destination(field, squad) or [muster_point(field.setup, shelter)])[0]
        if not garrisons.leave(field, squad, shelter, heading):
            field.record(Hindered(field.who(squad), "leave", "blocked", field.who(shelter)))
            return
    speed = min(kit.speed for kit in field.kits(squad))
    speed = REGROUP_MOVE if "regrouped" in squad.marks else speed
    if isinstance(squad.task, Work):
        _work(field, squad, field.mine(squad.task.mine), speed)
        return
    plan = onward(field, squad, speed)
    if plan is None and not squads.is_coherent(squad.models):
        plan = beside([closest(squad.models, middle(squad))]), speed
    if plan is None:
        return
    route, inches = Route(field, squad, plan[0]), plan[1]
    farthest = go(field, squad, route, _allowance(field, squad, route, inches))
    if farthest > COMBAT_SPEED * INCH and field.kit(squad).is_vehicle:
        for model in squad.models:
            field.mark(squad, "dashed", model)


def _allowance(field: Field, squad: Squad, route: Route, inches: int) -> int:
    if not route.crosses_rough(inches):
        return inches
    dice = field.roll(3 if field.any_has(squad, "Move Through Cover") else 2)
    return min(inches, field.tell_roll(squad, "terrain", dice, max(dice)))


def _work(field: Field, squad: Squad, mine: Mine, speed: int) -> None:
    """Miners come and go one by one, and need not keep coherency."""
    dumps = mining.dumps(field, squad.seat)
    hauling = [model for model in squad.models if model.load == FULL_LOAD]
    walking = [m for m in squad.models if m.load < FULL_LOAD and gap(m, mine) > CONTACT]
    for models, goal in ((hauling, beside(dumps)), (walking, _places_at(field, mine))):
        if models and dumps:
            route = Route(field, squad, goal, models)
            route.advance(_allowance(field, squad, route, speed), "loose")
    for model in hauling:
        if gap_between([model], dumps) <= CONTACT:
            model.load = 0


def _places_at(field: Field, mine: Mine) -> Goal:
    face = beside([mine])
    if not editions.miners_find_free_places(field.setup):
        return face
    return lambda size: face(size) & field.free or face(size)


def _inches_to_firing_range(field: Field, squad: Squad, target: Unit) -> int:
    """0 once most of the squad can bring its best gun to bear."""
    victim, marks = field.kit(target), bodies(target)
    short = []
    for model in squad.models:
        kit = field.kit(squad, model)
        if guns := kit.guns(model.lost):
            best = max(guns, key=lambda arm: estimates.of_gun(arm, kit, victim, True))
            wanted = best.range // 2 if best.attack.melta and victim.hull else best.range
            short.append(gap(model, closest(marks, model)) - wanted)
    if not short:
        return SQUARE
    needed = sorted(short)[(len(short) - 1) * 3 // 4]
    if needed > 0:
        return needed // INCH + 2
    firing = {id(shot.firer) for shot in aiming.aim(field, squad, target)}
    has_view = 2 * len(firing) >= len(short) or not aiming.can_be_shot(target)
    return 0 if has_view else COMBAT_SPEED


def _place_in_line(field: Field, squad: Squad) -> tuple[bool, int]:
    """Those nearest their goals go first, and so make room. Escorts wait to see where to go."""
    shapes = destination(field, squad)
    return isinstance(squad.task, GuardFriend), gap(squad.models[0], shapes[0]) if shapes else 0
