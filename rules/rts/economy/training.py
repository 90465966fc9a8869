"""Training models (R12, R16)."""

from contextlib import suppress

from rules.errors import Refusal, Remedy
from rules.names import count, with_article
from rules.rts.codex import Role, UnitType
from rules.rts.economy import placement, spending
from rules.rts.events import Spent
from rules.rts.field import Field
from rules.rts.orders import Train
from rules.rts.state import Building

MOST_MODELS = 150
MOST_HQ = 2


def most_a_turn(field: Field, building: Building, role: Role) -> int:
    return field.faction(building.seat).makes(field.building_type(building), role)


def is_open(field: Field, seat: int, unit: UnitType) -> bool:
    """Whether the seat has any age that the unit itself needs."""
    return not spending.ages_needed(field, seat, unit.ages)


def capacity(field: Field, building: Building, unit: UnitType) -> int:
    """How many more of the unit the building can make this turn."""
    blocked = building.turns_left or "stunned" in building.marks
    if blocked or any(role != unit.role for role in building.made):
        return 0
    if not is_open(field, building.seat, unit):
        return 0
    return most_a_turn(field, building, unit.role) - len(building.made)


def _limit(field: Field, building: Building, role: Role) -> str:
    if other := next((made for made in building.made if made != role), None):
        return (
            f"{building.label} has trained {other} this turn, so it can make no {role} until "
            f"the next: it trains {other} or {role} in a turn, never both."
        )
    limit = f"{building.label} can make {most_a_turn(field, building, role)} {role} a turn"
    return f"{limit}, and has made {len(building.made)} already." if building.made else f"{limit}."


def maker(field: Field, seat: int, unit: UnitType) -> Building:
    """The seat's building that is best placed to train the unit."""
    spending.require_ages(field, seat, unit.ages, unit.name)
    able = [b for b in field.buildings(seat) if unit.role in field.building_type(b).makes]
    if not able:
        kind = next(kind for kind in field.codex.buildings if unit.role in kind.makes)
        raise Refusal(
            f"{unit.name} needs {with_article(kind.name)} building.", Remedy("build", kind.key)
        )
    return max(able, key=lambda building: (capacity(field, building, unit), -building.turns_left))


def price_of(field: Field, seat: int, unit: UnitType, is_miner: bool) -> int:
    """A player with no miner and too few points for one gets the cheapest free (R12)."""
    player = field.world.players[seat]
    if not is_miner or player.pool >= unit.points or player.had_free_miner:
        return unit.points
    kinds = field.codex.units_of(unit.faction)
    is_cheapest = unit.points == min(kind.points for kind in kinds if kind.can_mine)
    has_miner = any(model.mining for squad in field.squads(seat) for model in squad.models)
    return 0 if is_cheapest and not has_miner else unit.points


def check(field: Field, seat: int, order: Train) -> int:
    building = field.own_building(seat, order.building)
    unit = trainable(field, building, order.unit, order.mining)
    if building.turns_left:
        raise Refusal(f"{building.label} will be built in {count(building.turns_left, 'turn')}.")
    if "stunned" in building.marks:
        raise Refusal(f"{building.label} is stunned, and can train again next turn.")
    if not 1 <= order.count <= capacity(field, building, unit):
        raise Refusal(_limit(field, building, unit.role))
    models = [model for squad in field.squads(seat) for model in squad.models]
    if len(models) + order.count > MOST_MODELS:
        raise Refusal(f"You have {len(models)} models, and {MOST_MODELS} is the limit.")
    if unit.role == "HQ":
        leaders = sum(field.unit_type(seat, model.unit).role == "HQ" for model in models)
        if leaders + order.count > MOST_HQ:
            raise Refusal(f"You may have only {MOST_HQ} HQ models alive.")
    price = price_of(field, seat, unit, order.mining and order.count == 1) * order.count
    spending.require(field, seat, price, f"{order.count} × {unit.name}")
    size = field.kit_for(seat, unit.name).size
    # Placing one base takes away at most this many anchors.
    crowded_out = (2 * size - 1) ** 2
    if placement.free_spots(field, building, size, order.mining).bit_count() <= crowded_out * (
        order.count - 1
    ):
        trial = Field(field.setup, field.world.copy())
        for _ in range(order.count):
            trial.mark(
                placement.place_model(
                    trial, trial.own_building(seat, building.id), unit, order.mining
                ),
                "fresh",
            )
    return price


def train(field: Field, seat: int, order: Train) -> None:
    price = check(field, seat, order) // order.count
    building, unit = field.own_building(seat, order.building), field.unit_type(seat, order.unit)
    field.world.players[seat].had_free_miner |= price == 0
    for _ in range(order.count):
        field.mark(placement.place_model(field, building, unit, order.mining), "fresh")
        building.made.append(unit.role)
        spending.pay(field, Spent(seat, "miner" if order.mining else "model", unit.name, price))


def most_trainable(field: Field, building: Building, unit: UnitType, is_miner: bool) -> int:
    for number in range(capacity(field, building, unit), 0, -1):
        with suppress(Refusal):
            check(field, building.seat, Train(building.id, unit.name, number, is_miner))
            return number
    return 0


def trainable(field: Field, building: Building, name: str, is_miner: bool) -> UnitType:
    unit = field.unit_type(building.seat, name)
    if unit.role not in field.building_type(building).makes:
        raise Refusal(f"{building.label} does not train {unit.role} such as {unit.name}.")
    if is_miner and not unit.can_mine:
        raise Refusal(f"Only Troops infantry can be miners, and {unit.name} is not that.")
    spending.require_ages(field, building.seat, unit.ages, unit.name)
    return unit
