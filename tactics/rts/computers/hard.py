"""The `hard` player: every safe mine, the shortest way to a siege, and counters to what it sees.

It has the same points and the same view of the map as anyone else.
"""

from collections.abc import Collection

from rules.dice import Dice
from rules.rts.codex import UnitType
from rules.rts.game import RtsView
from rules.rts.orders import Order
from rules.rts.skirmish import scoring
from rules.rts.state import Squad
from tactics.rts.computers.off_turn import between_turns
from tactics.rts.computers.skills import (
    appraisal,
    army,
    counters,
    defence,
    economy,
    expansion,
    growth,
    holding,
    investing,
    offensive,
    recruiting,
    siege,
    targeting,
    unlocking,
    upgrading,
)
from tactics.rts.computers.skills.build_order import Investment
from tactics.rts.computers.skills.counters import Force
from tactics.rts.computers.skills.plan import TurnPlan, fighters, miners

GUARD_SHARE = 0.4
"""Of the enemy's fighters: the rest can be trained while they walk over."""
WORTH_AN_AGE = 1.5
"""How many times better a unit must be for it to save up for one that it cannot train yet."""
SURPLUS = 50
"""Points left over, beyond what it means to spend next turn, that show its queues are full."""
MOST_MAKERS = 3
RACING_MINES = 2
AGE_UP_ARMY = 600
"""With this many points of fighters, better ones are worth more than more of them."""


def hard(view: RtsView, own_dice: Dice, without: Collection[Investment] = ()) -> Order:
    """`without` is what it must not spend on in a skirmish, to measure what that is worth."""
    if (order := between_turns(view, own_dice)) is not None:
        return order
    plan = TurnPlan(view)
    plan.cancel_queues()
    raiders, enemy = defence.threats(plan), counters.opposition(plan)
    if view.setup.skirmish:
        investing.spend(plan, enemy, without)
        free, mines = defence.send_home(plan, raiders), scoring.contested(plan.field.world)
        holding.contest(plan, free, mines, holding.opening_guess(plan, own_dice))
    else:
        breaker = siege.breaker(plan)
        if breaker and siege.is_a_race(plan, breaker, raiders):
            _race(plan, breaker, enemy)
        else:
            defence.answer_attack(plan)
            _mine(plan)
            _arm(plan, enemy, breaker)
        _command(plan, raiders, enemy)
    defence.call_miners_to_arms(plan, raiders)
    return plan.end()


def _mine(plan: TurnPlan, may_expand: bool = True) -> None:
    mines = expansion.mines(plan)
    economy.employ_miners(plan, mines)
    economy.train_miners(plan, mines if may_expand else mines[:RACING_MINES])
    if may_expand:
        expansion.build_home(plan, mines)
    economy.build_dumps(plan, mines)


def _race(plan: TurnPlan, breaker: UnitType, enemy: Force) -> None:
    """From its first age on, more mines would pay too late."""
    ages = len(plan.player.ages)
    if ages > 1:
        _add_breakers(plan, breaker)
    _mine(plan, may_expand=not ages)
    upgrading.equip(plan, enemy)
    if _add_breakers(plan, breaker):
        _add_counters(plan, enemy)


def _arm(plan: TurnPlan, enemy: Force, breaker: UnitType | None) -> None:
    """A guard, then what breaks walls, then whatever beats the enemy's army."""
    own, theirs = army.strengths(plan)
    upgrading.equip(plan, enemy)
    recruiting.counter(plan, enemy, int(GUARD_SHARE * theirs) - own)
    if not breaker or siege.harm(plan) >= siege.ENOUGH_HARM or _add_breakers(plan, breaker):
        _add_counters(plan, enemy)


def _add_breakers(plan: TurnPlan, breaker: UnitType) -> bool:
    """Whether it still has points to spare."""
    if not unlocking.unlock(plan, breaker):
        return False
    recruiting.train(plan, [breaker], plan.player.pool, army.camp(plan))
    _add_maker(plan, breaker)
    return plan.player.pool >= 2 * breaker.points + SURPLUS


def _add_counters(plan: TurnPlan, enemy: Force) -> None:
    if (answer := _locked_answer(plan, enemy)) and not unlocking.unlock(plan, answer):
        return
    upgrading.build_station(plan, enemy)
    age = growth.next_age(plan)
    own, theirs = army.strengths(plan)
    if age and own >= max(AGE_UP_ARMY, theirs) and not plan.attempt(age):
        return
    recruiting.counter(plan, enemy, plan.player.pool)
    _widen(plan, enemy)


def _locked_answer(plan: TurnPlan, enemy: Force) -> UnitType | None:
    """A unit that it cannot train yet, if that would do far better than any that it can."""
    spare = plan.player.income // 5
    ranked = [unit for unit in counters.ranked(plan, enemy, spare) if unit.role != "HQ"]
    at_hand = next((unit for unit in ranked if unlocking.is_unlocked(plan, unit)), None)
    if at_hand is None:
        return None
    best, usual = (counters.value(plan, u, enemy, spare) for u in (ranked[0], at_hand))
    return ranked[0] if best > WORTH_AN_AGE * usual else None


def _widen(plan: TurnPlan, enemy: Force) -> None:
    """What its buildings could not spend goes on another, or on the next age."""
    if plan.player.pool < plan.player.income + SURPLUS:
        return
    for unit in counters.ranked(plan, enemy, spare=plan.player.pool // 20)[:3]:
        if _add_maker(plan, unit):
            return
    if age := growth.next_age(plan):
        plan.attempt(age)


def _add_maker(plan: TurnPlan, unit: UnitType) -> bool:
    """Only while its income could keep them all busy."""
    kind, makers = growth.open_maker(plan, unit.role), growth.makers(plan, unit.role)
    if kind is None or kind.home or makers >= MOST_MAKERS:
        return False
    output = makers * unlocking.output(plan, unit)
    return output < plan.player.income and growth.build(plan, kind)


def _command(plan: TurnPlan, raiders: list[Squad], enemy: Force) -> None:
    field = plan.field
    squads = [squad for squad in fighters(field, plan.seat) if "fresh" not in squad.marks]
    out = [squad for squad in squads if offensive.is_out(plan, squad, raiders)]
    if not (out and offensive.can_win(plan, out, under_way=True)):
        out = []
    overrun = 3 * appraisal.points(field, raiders) > appraisal.points(field, squads)
    ready = [squad for squad in squads if not upgrading.errand(plan, squad, enemy)]
    if not overrun and offensive.can_win(plan, ready, under_way=False):
        out += [squad for squad in ready if all(squad is not other for other in out)]
    at_home = [squad for squad in squads if all(squad is not other for other in out)]
    at_home += offensive.march(plan, out)
    if raiders and defence.is_better_to_hide(plan, raiders):
        at_home = [squad for squad in at_home if not defence.shelter(plan, squad, raiders)]
        for squad in miners(field, plan.seat):
            defence.shelter(plan, squad, raiders)
    idle = [squad for squad in at_home if not targeting.engage(plan, squad, raiders)]
    offensive.gather_in_camp(plan, idle, enemy)
