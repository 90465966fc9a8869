"""What a player should look at this turn."""

from rules.rts.economy import mining, offers
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, gap_between
from rules.rts.orders import Hold, Work
from rules.rts.state import Building

THREAT_RANGE = 18 * INCH


def notes(field: Field, seat: int) -> list[str]:
    """The most urgent first."""
    squads, buildings = field.squads(seat), field.buildings(seat)
    miners = [squad for squad in squads if squad.models[0].mining]
    found = []
    near = [
        e.label
        for e in field.enemies(seat)
        if gap_between(buildings, bodies(e)[:1]) <= THREAT_RANGE
    ]
    if near:
        found.append(f"Enemies near your buildings: {', '.join(near[:6])}.")
    if fleeing := [squad.label for squad in squads if squad.fleeing]:
        found.append(f"Fleeing: {', '.join(fleeing[:6])}.")
    if idle := [s.label for s in miners if isinstance(s.task, Hold)]:
        found.append(f"Idle miners: {', '.join(idle[:6])}. Send them to a mine.")
    worked = {squad.task.mine for squad in miners if isinstance(squad.task, Work)}
    cheapest = min(
        unit.points for unit in field.codex.units_of(field.faction(seat).name) if unit.can_mine
    )
    planned_dumps = any(b.turns_left and field.building_type(b).dump for b in buildings)
    for mine in (field.mine(mine_id) for mine_id in sorted(worked)):
        if not mining.is_short_haul(field, seat, mine):
            found += [f"{mine.label} is a long haul: build a resource dump beside it."] * (
                not planned_dumps
            )
        elif mining.room_at(field, seat, mine, cheapest) and not any(
            b.repeat_mining for b in buildings
        ):
            found.append(f"{mine.label} has room for more miners, and miners pay for everything.")
    if not miners:
        found.append("You have no miners. Train one: it is free if you cannot afford it.")
    found += [
        f"You can afford {offer.name.lower()}." for offer in offers.ages(field, seat) if offer.order
    ][:1]
    unused = [b.label for b in field.buildings(seat, finished=True) if _stands_idle(field, b)]
    if unused and len(found) < 2:
        found.append(f"Nothing trained yet at {', '.join(unused[:6])}.")
    return found


def _stands_idle(field: Field, building: Building) -> bool:
    return bool(field.building_type(building).makes) and not (building.made or building.repeat)
