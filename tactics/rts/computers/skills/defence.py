"""Meeting raids on its miners and buildings, and taking shelter from those it cannot meet."""

from collections.abc import Sequence

from rules.rts.battle import aiming, estimates
from rules.rts.geometry import INCH, Shape, gap, gap_between
from rules.rts.orders import AttackTarget, Enter
from rules.rts.skirmish import scoring
from rules.rts.state import Squad
from rules.rts.units import garrisons
from tactics.rts.computers.skills import appraisal, counters, recruiting, targeting
from tactics.rts.computers.skills.plan import TurnPlan, allied_fighters, fighters, homes, miners

SAFE_ODDS, EVEN_ODDS, HOPELESS_ODDS = 1.5, 1.0, 0.7
_WARNING_TURNS = 5
_RUN = 4
_OWN_GROUND = 22 * INCH
"""An army waits this far from its base. Fast units are given half of it."""
_AT_A_MINE = 8 * INCH
_ALARM = 18 * INCH
_LONGEST_ALARM = 24 * INCH
"""Beyond this, going after a gun is an attack, and needs an army."""
_DASH = 8 * INCH
_GUN_COVER = 24 * INCH
_REAL_HARM = 0.8
"""Hull points a turn."""


def raiders(plan: TurnPlan) -> list[Squad]:
    """Enemy fighters within a turn's reach of its miners or buildings, or of an ally's base."""
    field = plan.field
    wards: list[Shape] = [squad.models[0] for squad in miners(field, plan.seat)]
    wards += field.buildings(plan.seat)
    wards += [base for ally in field.standing_allies(plan.seat) for base in homes(field, ally)]
    return [
        enemy
        for enemy in plan.options.targets()
        if isinstance(enemy, Squad) and not enemy.models[0].mining
        if (reach := min(_LONGEST_ALARM, max(_ALARM, aiming.longest_range(field, enemy))))
        if any(gap(enemy.models[0], ward) <= reach for ward in wards)
    ]


def odds(plan: TurnPlan, enemies: Sequence[Squad]) -> float:
    """Of its fighters, with the buildings whose guns bear and the allies who are near."""
    field = plan.field
    guns = [
        building
        for building in field.buildings(plan.seat, finished=True)
        if field.kit(building).arms
        if any(gap(building, enemy.models[0]) <= _GUN_COVER for enemy in enemies)
    ]
    fronts = [enemy.models[0] for enemy in enemies]
    allies = [
        s for s in allied_fighters(field, plan.seat) if gap_between(s.models[:1], fronts) <= _ALARM
    ]
    own = counters.force(field, [*fighters(field, plan.seat), *allies, *guns])
    return counters.odds(own, counters.force(field, enemies))


def coming(plan: TurnPlan) -> list[Squad]:
    """Enemy fighters that have left their own ground, and could be at its base in a few turns."""
    field, found = plan.field, []
    for squad in field.enemy_squads(plan.seat):
        here, stride = squad.models[0], (field.kit(squad).speed + _RUN) * INCH
        if not here.mining and gap(here, plan.base) <= _WARNING_TURNS * stride:
            own_ground = _OWN_GROUND if field.kit(squad).speed <= 6 else _OWN_GROUND // 2
            if all(gap(here, home) > own_ground for home in homes(field, squad.seat)):
                found.append(squad)
    return found


def shelling(plan: TurnPlan) -> list[Squad]:
    """Enemies whose guns can do its base real harm from where they stand."""
    field, walls = plan.field, appraisal.home_base_kit(plan.field, plan.seat)
    return [
        enemy
        for enemy in plan.options.targets()
        if isinstance(enemy, Squad)
        if sum(estimates.of_shooting(kit, walls) for kit in field.kits(enemy)) >= _REAL_HARM
        if gap(enemy.models[0], plan.base) <= aiming.longest_range(field, enemy)
    ]


def threats(plan: TurnPlan) -> list[Squad]:
    """The raiders, and those who shell its base from further off."""
    return _either(raiders(plan), shelling(plan))


def _either(some: Sequence[Squad], others: Sequence[Squad]) -> list[Squad]:
    return list({squad.id: squad for squad in [*some, *others]}.values())


def answer_attack(plan: TurnPlan) -> None:
    """Trains what beats those who are here or coming, ahead of everything else."""
    # In a skirmish, whoever else is in the middle is there for the mines.
    enemies = _either(shelling(plan) if plan.field.setup.skirmish else coming(plan), raiders(plan))
    if enemies and odds(plan, enemies) < SAFE_ODDS:
        recruiting.counter(plan, counters.force(plan.field, enemies), plan.player.pool, urgent=True)


def send_home(plan: TurnPlan, enemies: Sequence[Squad]) -> list[Squad]:
    """Sets its nearest fighters on those who shell it or are past the mines. Returns the rest."""
    field, middle_ground = plan.field, scoring.contested(plan.field.world)
    past = [e for e in enemies if gap_between(e.models[:1], middle_ground) > _AT_A_MINE]
    past = [e for e in past if gap(e.models[0], plan.base) <= _LONGEST_ALARM]
    past = _either(past, shelling(plan))
    wanted, others = SAFE_ODDS * appraisal.points(field, past), []
    squads = [squad for squad in fighters(field, plan.seat) if "fresh" not in squad.marks]
    for squad in sorted(squads, key=lambda squad: gap(squad.models[0], plan.base)):
        if wanted > 0 and targeting.engage(plan, squad, past):
            wanted -= appraisal.points(field, [squad])
        else:
            others.append(squad)
    return others


def is_better_to_hide(plan: TurnPlan, enemies: Sequence[Squad]) -> bool:
    """Walls are no shelter from those who have come to bring them down."""
    return odds(plan, enemies) < HOPELESS_ODDS and not _wreckers(plan, enemies)


def call_miners_to_arms(plan: TurnPlan, enemies: Sequence[Squad]) -> None:
    """To save its last base. Even miners who cannot hurt a wrecker keep it from the walls."""
    field = plan.field
    wreckers = _wreckers(plan, enemies)
    if not wreckers or odds(plan, enemies) >= EVEN_ODDS:
        return
    for squad in miners(field, plan.seat):
        target = min(wreckers, key=lambda enemy: gap(squad.models[0], enemy.models[0]))
        if gap(squad.models[0], target.models[0]) <= _ALARM:
            plan.assign(squad, AttackTarget(target.id, True))


def _wreckers(plan: TurnPlan, enemies: Sequence[Squad]) -> list[Squad]:
    """Those near its last base who can harm it, if together they would fell it in a few turns."""
    field = plan.field
    bases = [base for base in homes(field, plan.seat) if not base.turns_left]
    if len(bases) != 1:
        return []
    near = [enemy for enemy in enemies if gap(enemy.models[0], bases[0]) <= _ALARM]
    harms = [appraisal.squad_harm(field, enemy, field.kit(bases[0])) for enemy in near]
    if sum(harms) * _WARNING_TURNS < bases[0].wounds:
        return []
    return [enemy for enemy, harm in zip(near, harms, strict=True) if harm]


def shelter(plan: TurnPlan, squad: Squad, enemies: Sequence[Squad]) -> bool:
    """Sends as many as fit into a building close by, if an enemy is upon them."""
    field, here = plan.field, squad.models[0]
    if squad.foes or all(gap(here, enemy.models[0]) > _ALARM for enemy in enemies):
        return False
    if squad.inside is not None:
        plan.assign(squad, Enter(squad.inside))
        return True
    for building in field.buildings(plan.seat, finished=True):
        if gap(here, building) <= _DASH and garrisons.room_inside(field, building, squad) > 0:
            plan.assign(squad, Enter(building.id))
            return squad.task == Enter(building.id)
    return False
