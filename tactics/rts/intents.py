"""From the labels, squares and names that a player gives, to orders."""

from collections.abc import Callable

from rules import names
from rules.errors import BadInput, Refusal, Remedy
from rules.rts import lattice, orders
from rules.rts.economy import construction, offers, training
from rules.rts.economy.offers import Trainee
from rules.rts.field import Field, middle
from rules.rts.geometry import SQUARE, Shape, closest, gap, square_of
from rules.rts.map import layout, places
from rules.rts.orders import Assign, Planned
from rules.rts.state import Building, Mine, Squad, Unit
from rules.rts.units.plurals import plural
from tactics.rts.income import best_miner

ARMY = "all"
"""In place of a squad's label: every squad of fighters that is not in a building."""
NOTHING = "none"

Intent = Callable[[Field, int, str, str], list[Planned]]
"""Takes the seat, then who is to do it, then what with or where."""


def fighters(field: Field, seat: int) -> list[Squad]:
    return [s for s in field.squads(seat) if not s.models[0].mining and s.inside is None]


def unit_at(field: Field, label: str) -> Unit:
    thing = places.thing_at(field, label)
    if isinstance(thing, Mine):
        raise Refusal(f"{thing.label} is a mine. Name a squad or a building.")
    return thing


def subjects(field: Field, seat: int, who: str) -> list[int]:
    if names.fold(who) != ARMY:
        named = (unit_at(field, label) for label in dict.fromkeys(who.split(",")))
        return list(dict.fromkeys(field.own(seat, unit.id).id for unit in named))
    if army := fighters(field, seat):
        return [squad.id for squad in army]
    raise Refusal("You have no squads of fighters yet.", Remedy("train"))


def _assign(field: Field, seat: int, who: str, task: orders.Task) -> list[Planned]:
    return [Assign(unit_id, task) for unit_id in subjects(field, seat, who)]


def move(field: Field, seat: int, who: str, place: str) -> list[Planned]:
    point = places.point_at(field, place)
    return _assign(field, seat, who, orders.GoTo(point.x, point.y))


def enemy_at(field: Field, seat: int, target: str) -> Unit:
    """By its label, or by its square."""
    if places.labelled(field, target):
        return unit_at(field, target)
    point = places.point_at(field, target)
    there = [e for e in field.enemies(seat) if square_of(middle(e)) == square_of(point)]
    if not there:
        raise Refusal(f"There is no enemy in {square_of(point)}. Name one by its label on the map.")
    return min(there, key=lambda enemy: gap(middle(enemy), point))


def attack(
    field: Field, seat: int, who: str, target: str, charge: bool | None = None
) -> list[Planned]:
    return _assign(field, seat, who, orders.AttackTarget(enemy_at(field, seat, target).id, charge))


def challenge(field: Field, seat: int, who: str, target: str) -> list[Planned]:
    return [Assign(unit_at(field, who).id, orders.Challenge(unit_at(field, target).id))]


def mine(field: Field, seat: int, who: str, place: str) -> list[Planned]:
    near = places.point_at(field, place or who.split(",")[0])
    return _assign(field, seat, who, orders.Work(closest(field.world.mines, near).id))


def hold(field: Field, seat: int, who: str, _: str) -> list[Planned]:
    return _assign(field, seat, who, orders.Hold())


def hold_fire(field: Field, seat: int, who: str, _: str) -> list[Planned]:
    """`hold` or `attack` lets the building fire again."""
    return [orders.HoldFire(building) for building in subjects(field, seat, who)]


def garrison(
    field: Field, seat: int, who: str, building: str, sergeant: bool | None = None
) -> list[Planned]:
    """`sergeant` says whether he goes in. With None, that depends on where he stands."""
    shelter = unit_at(field, building).id
    if sergeant is None:
        return _assign(field, seat, who, orders.Enter(shelter))
    return [orders.Garrison(squad, shelter, sergeant) for squad in subjects(field, seat, who)]


def merge(field: Field, seat: int, who: str, host: str) -> list[Planned]:
    return _assign(field, seat, who, orders.Join(unit_at(field, host).id))


def use(field: Field, seat: int, who: str, label: str) -> list[Planned]:
    """Whatever a squad does with that thing: work it, enter it or join it."""
    thing = places.thing_at(field, label)
    verb = mine if isinstance(thing, Mine) else garrison if isinstance(thing, Building) else merge
    return verb(field, seat, who, label)


def split(field: Field, seat: int, who: str, number: str) -> list[Planned]:
    if not (number.strip().isdecimal() and len(number) < 9):
        raise BadInput("Say how many models leave as a number, such as 5.")
    return [orders.Split(unit_at(field, who).id, int(number))]


def pass_points(field: Field, seat: int, ally: str, points: str) -> list[Planned]:
    """`ally` is a seat's number."""
    if not all(text.strip().isdecimal() and len(text) < 9 for text in (ally, points)):
        raise BadInput("Say how many points to pass as a number, such as 100.")
    return [orders.PassPoints(int(ally), int(points))]


def build(field: Field, seat: int, place: str, kind: str) -> list[Planned]:
    near = places.point_at(field, place) if place else None
    return [construction.propose(field, seat, field.codex.building(kind).key, near)]


def research(field: Field, seat: int, _: str, age: str) -> list[Planned]:
    known = orders.Research(2), orders.Research(3), orders.Research(4)
    return [names.find(age, known, lambda order: str(order.age), "age")]


def develop(field: Field, seat: int, place: str, what: str) -> list[Planned]:
    return (research if what.isdecimal() else build)(field, seat, place, what)


def trainee(field: Field, seat: int, text: str) -> Trainee:
    """From text such as "Ork Boy", "ork boy miner" or "miner"."""
    fighters_first = sorted(offers.trainees(field, seat), key=lambda kind: kind.mining)
    kinds = {kind.name: kind for kind in fighters_first}
    kinds["miner"] = Trainee(best_miner(field, seat).name, True)
    plurals = {names.fold(many): name for name in kinds for many in (f"{name}s", plural(name))}
    return kinds[plurals.get(names.fold(text)) or names.find(text, kinds, str, "unit of yours")]


def train(field: Field, seat: int, where: str, what: str, count: int = 0) -> list[Planned]:
    """`count` 0 is as many as can be made and paid for."""
    name, is_miner = trainee(field, seat, what)
    unit = field.unit_type(seat, name)
    building = maker(field, seat, where, name)
    count = count or training.most_trainable(field, building, unit, is_miner) or 1
    return [orders.Train(building.id, name, count, is_miner)]


def repeat(field: Field, seat: int, where: str, what: str) -> list[Planned]:
    if what == NOTHING:
        return [orders.Repeat(unit_at(field, where).id)]
    name, is_miner = trainee(field, seat, what)
    return [orders.Repeat(maker(field, seat, where, name).id, name, is_miner)]


def rally(field: Field, seat: int, where: str, place: str) -> list[Planned]:
    building, thing = unit_at(field, where).id, places.labelled(field, place)
    if names.fold(place) == NOTHING:
        return [orders.Rally(building)]
    if isinstance(thing, Mine):
        return [orders.Rally(building, orders.Work(thing.id))]
    if isinstance(thing, Squad) and thing.seat == seat:
        return [orders.Rally(building, orders.Join(thing.id))]
    point = places.point_at(field, place)
    return [orders.Rally(building, orders.GoTo(point.x, point.y))]


def upgrade(field: Field, seat: int, who: str, what: str) -> list[Planned]:
    offered = offers.equipment(field, seat, unit_at(field, who).id)
    offer = names.find(what, offered, lambda each: each.key, "upgrade for that squad")
    if offer.order is None:
        raise Refusal(offer.obstacle)
    return [offer.order]


def mine_site(field: Field, place: str) -> orders.PlaceMine:
    point, sites = places.point_at(field, place), layout.mine_sites(field)
    spot = Shape(*lattice.nearest(sites, 6, point))
    if gap(spot, point) > SQUARE // 2:
        raise Refusal(f"There is no room for a mine there. The nearest is in {square_of(spot)}.")
    return orders.PlaceMine(spot.x, spot.y)


def maker(field: Field, seat: int, where: str, unit: str) -> Building:
    if where:
        return field.own_building(seat, unit_at(field, where).id)
    return training.maker(field, seat, field.unit_type(seat, unit))
