"""What a player could buy, judged by the same checks that judge the orders themselves."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rules.errors import Refusal
from rules.rts.codex import BuildingType
from rules.rts.economy import construction, spending, training, upgrades
from rules.rts.field import Field
from rules.rts.kit import building_price
from rules.rts.orders import Construct, Equip, Research, Train


class Offer(NamedTuple):
    key: str
    """Names it among the offers of its kind."""
    name: str
    price: int
    order: Construct | Train | Research | Equip | None
    """None if it cannot be bought now."""
    obstacle: str = ""


class Trainee(NamedTuple):
    """A kind of model that can be trained."""

    unit: str
    mining: bool

    @property
    def name(self) -> str:
        return f"{self.unit} miner" if self.mining else self.unit


def trainees(field: Field, seat: int) -> list[Trainee]:
    """Of the seat's faction, with the miners first."""
    units = field.codex.units_of(field.faction(seat).name)
    miners = [Trainee(unit.name, True) for unit in units if unit.can_mine]
    return miners + [Trainee(unit.name, False) for unit in units]


def _offer(
    key: str, name: str, price: int, make: Callable[[], Construct | Train | Research | Equip]
) -> Offer:
    try:
        return Offer(key, name, price, make())
    except Refusal as refusal:
        return Offer(key, name, price, None, str(refusal))


def building(field: Field, seat: int, kind: BuildingType) -> Offer:
    price = building_price(field.faction(seat), kind)
    return _offer(kind.key, kind.name, price, partial(construction.propose, field, seat, kind.key))


def model(field: Field, seat: int, trainee: Trainee) -> Offer:
    """As many as the best building can make and the pool can pay for."""
    unit, is_miner = field.unit_type(seat, trainee.unit), trainee.mining

    def make() -> Train:
        maker = training.maker(field, seat, unit)
        count = training.most_trainable(field, maker, unit, is_miner)
        order = Train(maker.id, unit.name, max(1, count), is_miner)
        training.check(field, seat, order)
        return order

    price = training.price_of(field, seat, unit, is_miner)
    return _offer(trainee.name, trainee.name, price, make)


def ages(field: Field, seat: int) -> list[Offer]:
    def make(order: Research) -> Research:
        spending.check_research(field, seat, order)
        return order

    return [
        _offer(str(o.age), f"Age {o.age}", field.codex.economy.age_price(o.age), partial(make, o))
        for o in (Research(2), Research(3), Research(4))
        if o.age not in field.world.players[seat].ages
    ]


def equipment(field: Field, seat: int, squad_id: int) -> Iterator[Offer]:
    def make(order: Equip) -> Equip:
        upgrades.check(field, seat, order)
        return order

    kinds = dict.fromkeys(model.unit for model in field.own_squad(seat, squad_id).models)
    for number, kind in enumerate(kinds):
        for upgrade in field.unit_type(seat, kind).upgrades:
            name = f"{upgrade.name} ({kind})" if number else upgrade.name
            yield _offer(
                name, name, upgrade.points, partial(make, Equip(squad_id, kind, upgrade.name))
            )
