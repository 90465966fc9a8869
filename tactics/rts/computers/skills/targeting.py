"""Which enemy a squad goes for, and whether it calls a champion out."""

from collections.abc import Sequence

from rules.rts.battle import melee_profile
from rules.rts.field import bodies
from rules.rts.geometry import INCH, gap
from rules.rts.orders import AttackTarget, Challenge
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import champions, tasks
from tactics.rts.computers.skills import appraisal
from tactics.rts.computers.skills.plan import TurnPlan

_HOME_WORTH = 3
"""Times its points: the game is won by destroying these."""
_OTHER_BUILDING_WORTH = 0.5
_CHARGE_REACH = 7 * INCH
_DUEL_EDGE = 1.5


def engage(plan: TurnPlan, squad: Squad, enemies: Sequence[Unit]) -> bool:
    """False if it can harm none of them."""
    merits = [_merit(plan, squad, enemy) for enemy in enemies]
    if not any(merits):
        return False
    target = enemies[merits.index(max(merits))]
    duel = _would_win_duel(plan, squad, target)
    plan.assign(squad, Challenge(target.id) if duel else AttackTarget(target.id))
    return True


def _merit(plan: TurnPlan, squad: Squad, enemy: Unit) -> float:
    """Points destroyed in a turn, marked down for the walk."""
    field = plan.field
    kit, victim, marks = field.kit(squad), field.kit(enemy), bodies(enemy)
    harm = min(appraisal.harm(kit, victim) * len(squad.models), sum(m.wounds for m in marks))
    worth = victim.points / victim.profile.w
    if isinstance(enemy, Building):
        is_home = field.building_type(enemy).home and not enemy.turns_left
        worth *= _HOME_WORTH if is_home else _OTHER_BUILDING_WORTH
    shoots = appraisal.harm(kit, victim) > melee_profile.expected(kit, victim)
    reach = max([_CHARGE_REACH, *(arm.range for arm in kit.arms if shoots)])
    turns = max(0, gap(squad.models[0], marks[0]) - reach) / (kit.speed * INCH)
    return round(harm * worth / (1 + turns) ** 2, 6)


def _would_win_duel(plan: TurnPlan, squad: Squad, target: Unit) -> bool:
    field = plan.field
    if not isinstance(target, Squad) or tasks.challenge_refusal(field, squad, target):
        return False
    own, foe = champions.duellist(field, squad), champions.duellist(field, target)
    assert own
    assert foe
    kit, rival = field.kit(squad, own), field.kit(target, foe)
    ours, theirs = (
        melee_profile.expected(kit, rival) * own.wounds,
        melee_profile.expected(rival, kit) * foe.wounds,
    )
    return round(ours - _DUEL_EDGE * theirs, 6) > 0
