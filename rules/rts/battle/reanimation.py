"""Slain models that rise again."""

from rules.rts import editions, lattice
from rules.rts.events import Detached, Rolled, Who
from rules.rts.field import Field
from rules.rts.geometry import INCH
from rules.rts.state import Model, Squad
from rules.rts.units import squads


def reanimate(field: Field) -> None:
    """Ends a phase: those of its slain who have Reanimation Protocols try to rise."""
    fallen, field.fallen = field.fallen, []
    for squad, model in fallen:
        if "Reanimation Protocols" not in field.kit(squad, model).keywords:
            continue
        is_lone = field.unit_type(squad.seat, model.unit).largest == 1
        stands = field.alive(squad) and not squad.fleeing and squad.inside is None
        size = lattice.size_of(model)
        spots = lattice.around(model, 6 * INCH, size) & lattice.fitting(field.free, size)
        if not (stands or is_lone) or not spots:
            continue
        face = field.dice.roll()
        who = Who(squad.seat, squad.label, model.unit)
        field.events.append(Rolled(who, "reanimate", (face,), face, 5, face >= 5))
        if face >= 5:
            model.wounds = 1
            field.world.players[squad.seat].losses -= 1
            beside = spots & squads.in_coherency(squad.models, size) if stands else 0
            field.put(model, lattice.nearest(beside or spots, size, model))
            if stands:
                squad.models.insert(len(squad.models) if is_lone else 0, model)
            else:
                _stand_alone(field, squad, model)


def _stand_alone(field: Field, squad: Squad, model: Model) -> None:
    """The last of a squad carries its label on. Otherwise it has been left behind."""
    is_last = not squad.models and squad.label not in field.labels_in_use()
    if is_last and editions.labels_last(field.setup):
        field.add_squad(squad.seat, [model], squad.label)
    else:
        field.record(Detached(field.who(field.add_squad(squad.seat, [model])), squad.label, 1))
