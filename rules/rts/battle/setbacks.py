"""Saying why an attack did not happen. A standing order stays secret until it comes close."""

from rules.rts.battle import aiming, movement
from rules.rts.events import Attempt, Hindered, Obstacle
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, gap_between
from rules.rts.orders import Challenge, as_attack
from rules.rts.state import Squad, Unit

IN_EARNEST = 18 * INCH
"""A forced charge or a challenge that ends its turn this near its target is plain to all."""


def no_charge(field: Field, squad: Squad, target: Unit, obstacle: Obstacle) -> None:
    attack = as_attack(squad.task)
    if attack is None or target.id in squad.foes:
        return
    is_approaching = obstacle in ("far", "ran") and not attack.charge
    if is_approaching or gap_between(squad.models, bodies(target)) > IN_EARNEST:
        return
    if movement.wants_melee(field, squad, target):
        attempt: Attempt = "challenge" if isinstance(squad.task, Challenge) else "charge"
        field.record(Hindered(field.who(squad), attempt, obstacle, field.who(target)))


def no_shot(field: Field, squad: Squad, target: Unit) -> None:
    in_range = gap_between(squad.models, bodies(target)) <= aiming.longest_range(field, squad)
    if in_range and not movement.wants_melee(field, squad, target):
        obstacle: Obstacle = "no-shot" if aiming.can_be_shot(target) else "target-engaged"
        field.record(Hindered(field.who(squad), "shoot", obstacle, field.who(target)))
