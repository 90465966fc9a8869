"""Issuing a challenge, and accepting or refusing it (H5-H7)."""

from rules.rts.battle import assault, morale, reanimation
from rules.rts.duels import bouts
from rules.rts.events import Hindered, UnitChanged, Who
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, gap_between, towards
from rules.rts.orders import AttackTarget, Challenge, Hold
from rules.rts.state import Bout, Model, Squad
from rules.rts.units import champions, squads
from rules.rts.units.paths import beside

SHAME = 3
"""What a refusal takes off the Leadership of the squad that it leads."""
PANIC_RANGE = 12 * INCH
_LONGEST_FLIGHT = 24 * INCH


def issue(field: Field) -> None:
    """After the charges. Leaves the world at the "answer" stage if the enemy must be asked."""
    world = field.world
    callers = [s for s in field.squads(world.seat) if isinstance(s.task, Challenge) and s.foes]
    if callers:
        # Those slain by overwatch would be forgotten while the turn waits.
        reanimation.reanimate(field)
    for squad in callers:
        target = _within_call(field, squad)
        if target and world.bout:
            field.record(Hindered(field.who(squad), "challenge", "duel", field.who(target)))
        elif target:
            _call_out(field, squad, target)
    for squad in world.squads:
        if isinstance(squad.task, Challenge) and (unit := field.units.get(squad.task.target)):
            if champions.refusal(field, squad, unit):
                field.record(Hindered(field.who(squad), "challenge", "no-duel", field.who(unit)))
                squad.task = AttackTarget(unit.id, True)


def answer(field: Field, accept: bool) -> None:
    bout = field.world.bout
    assert bout
    challenger, challenged = bouts.squads_of(field, bout)
    field.world.stage = "orders"
    field.events.append(UnitChanged(bout.who[1], "accepted" if accept else "refused"))
    if accept:
        bouts.begin(field, challenger, challenged)
    else:
        field.world.bout = None
        _flee(field, challenged, challenger)
    # A charge is at an end if its target has run, or has stepped out to duel.
    for squad in field.world.squads:
        target = field.squad(squad.charged_at)
        if target and target.id not in squad.foes and not field.kit(target).is_vehicle:
            squad.charged_at = None


def _within_call(field: Field, squad: Squad) -> Squad | None:
    target = field.squad(squad.task.target) if isinstance(squad.task, Challenge) else None
    if target is None or not field.alive(squad) or champions.refusal(field, squad, target):
        return None
    return target if any(each is target for each in assault.melee_around(field, squad)) else None


def _call_out(field: Field, squad: Squad, target: Squad) -> None:
    world, who = field.world, (_named(field, squad), _named(field, target))
    world.challenges += 1
    world.bout = Bout(who, (squad.id, target.id))
    squad.task = AttackTarget(target.id, True)
    field.events.append(UnitChanged(who[0], "challenged", target.label))
    standing = world.players[target.seat].standing_answer
    if squad.charged_at != target.id or morale.is_fearless(field, target):
        answer(field, True)
    elif standing is not None:
        answer(field, standing)
    else:
        world.stage = "answer"


def _champion(field: Field, squad: Squad) -> Model:
    model = champions.duellist(field, squad)
    assert model
    return model


def _named(field: Field, squad: Squad) -> Who:
    return Who(squad.seat, squad.label, _champion(field, squad).unit)


def _flee(field: Field, squad: Squad, challenger: Squad) -> None:
    """The duellist who refused runs, and its squad and those nearby may follow (H6)."""
    coward = _champion(field, squad)
    witnesses = [
        other
        for other in field.friendly_squads(squad.seat)
        if other is not squad and other.inside is None and not other.fleeing
        if gap_between(other.models, [coward]) <= PANIC_RANGE
    ]
    if len(squad.models) > 1 and morale.holds(field, squad, "morale", SHAME):
        squad = squads.detach(field, squad, [coward])
        squad.task = Hold()
    away = towards(middle(squad), middle(challenger), -_LONGEST_FLIGHT)
    morale.fall_back(field, squad, beside([away]))
    for other in witnesses:
        if not morale.holds(field, other, "morale"):
            morale.fall_back(field, other)
