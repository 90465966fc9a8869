"""Where squads and buildings were destroyed in the turn that the map's arrows show.

Events say who fell and to whom, but not where. The place is read from the killer and the trails.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules.rts.events import Attacked, RoundOrdered, TurnBegan, UnitChanged, Who
from rules.rts.field import Field, bodies, middle
from rules.rts.game import RtsView
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.state import Trail, Unit

_CONSOLIDATION = 8 * INCH
"""How far from a melee its winner's middle can end up."""


class Grave(NamedTuple):
    who: Who
    at: Shape


def find_graves(view: RtsView, events: Sequence[object]) -> list[Grave]:
    """`events` run up to the view. A death that nothing on the map can place is left out."""
    field, graves = view.field(), []
    standing = {unit.label: unit for unit in field.units.values()}
    last_attacks: dict[str, Attacked] = {}
    for event in last_turn(view, events):
        match event:
            case Attacked(target=target):
                last_attacks[target.label] = event
            case UnitChanged(who, "destroyed" | "overrun") if who.label not in standing:
                attack = last_attacks.pop(who.label, None)
                if attack and (at := _place(field, attack, standing.get(attack.who.label))):
                    graves.append(Grave(who, at))
    return graves


def last_turn(view: RtsView, events: Sequence[object]) -> Sequence[object]:
    if view.setup.together:  # The arrows are then of the whole round.
        rounds = (at for at, event in enumerate(events) if isinstance(event, RoundOrdered))
        return events[max(rounds, default=0) :]
    starts = [0, *(at for at, event in enumerate(events) if isinstance(event, TurnBegan))]
    is_next_begun = view.world.stage == "orders" and not view.world.outcome
    return events[starts[-2] if is_next_begun and len(starts) > 1 else starts[-1] :]


def _place(field: Field, attack: Attacked, killer: Unit | None) -> Shape | None:
    trails = field.world.trails
    if killer is None:
        return None
    here = middle(killer)
    if attack.melee:
        charges = [Shape(*trail.end) for trail in trails if trail.kind == "charge"]
        near = [end for end in charges if gap(end, here) <= _CONSOLIDATION]
        return min(near, key=lambda end: gap(end, here), default=here)
    shots = [trail for trail in trails if trail.kind == "fire" and trail.seat == killer.seat]
    shots.sort(key=lambda shot: gap(Shape(*shot.start), here))
    # Nearest first, as each check looks at every enemy.
    return next((Shape(*shot.end) for shot in shots if _ends_on_nothing(field, shot)), None)


def _ends_on_nothing(field: Field, shot: Trail) -> bool:
    end = Shape(*shot.end)
    enemies = (unit for unit in field.units.values() if field.is_enemy(shot.seat, unit.seat))
    return not any(gap(body, end) <= 0 for enemy in enemies for body in bodies(enemy))
