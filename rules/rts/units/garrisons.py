"""Going into and out of buildings (R11)."""

from rules.rts import lattice
from rules.rts.field import Field
from rules.rts.geometry import INCH, Shape, gap
from rules.rts.orders import Enter
from rules.rts.state import Building, Squad
from rules.rts.units.squads import in_coherency, split_refusal

DOOR = 2 * INCH


def occupants(field: Field, building: Building) -> list[Squad]:
    return [squad for squad in field.world.squads if squad.inside == building.id]


def room_inside(field: Field, building: Building, ignoring: Squad) -> int:
    others = (squad for squad in field.squads(building.seat) if squad is not ignoring)
    staying = (s for s in others if building.id == s.inside or s.task == Enter(building.id))
    return field.building_type(building).garrison - sum(len(squad.models) for squad in staying)


def refusal(field: Field, squad: Squad, building: Building) -> str:
    """Why none of the squad can be sent into that building of its own side."""
    if not field.all_have(squad, "Infantry"):
        return "Only infantry on foot can garrison a building."
    if building.turns_left:
        return f"{building.label} cannot be garrisoned until it is finished."
    room = room_inside(field, building, squad)
    if room <= 0:
        return f"{building.label} has no room for a garrison. Choose another building."
    return split_refusal(squad) if len(squad.models) > room else ""


def try_to_enter(field: Field, squad: Squad, building: Building) -> None:
    inside = sum(len(other.models) for other in occupants(field, building))
    fits = inside + len(squad.models) <= field.building_type(building).garrison
    if fits and all(gap(model, building) <= DOOR for model in squad.models):
        for model in squad.models:
            field.lift(model)
            model.x, model.y = building.x, building.y
        squad.inside = building.id
        field.tell(squad, "garrisoned", building.label)


def leave(field: Field, squad: Squad, building: Building, heading: Shape) -> bool:
    """False, with nothing changed, if there is no room outside."""
    doors = lattice.around(building, DOOR)
    if (doors & field.free).bit_count() < len(squad.models):
        return False
    for number, model in enumerate(squad.models):
        spots = doors & field.free
        spots = spots & in_coherency(squad.models[:number], 1) or spots
        field.put(model, lattice.nearest(spots, 1, heading))
        field.mark(squad, "moved", model)
    squad.inside = None
    return True


def fire_points(field: Field, building: Building, target: Shape) -> int:
    """Four fire points are one to a side, so only those that face the target count."""
    points = field.building_type(building).fire_points
    if points != 4:
        return points
    return sum(abs(way) > building.half for way in (target.x - building.x, target.y - building.y))
