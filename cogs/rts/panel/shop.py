"""The pages on which a player reads about a model or an upgrade, and chooses how many."""

from contextlib import suppress

from cogs.reference import campaign, purposes
from cogs.rts import prices
from cogs.rts.panel.desk import Desk
from cogs.ui.card import GOLD, PRIMARY, Button, Card, button
from cogs.ui.text import plain
from rules import names
from rules.errors import Refusal
from rules.rts.economy import mining, offers, training, upgrades
from rules.rts.economy.offers import Trainee
from rules.rts.field import Field
from rules.rts.orders import Equip, Train
from rules.rts.state import Building, Squad
from tactics.rts import intents

_MOST_AT_ONCE = 10


def training_page(desk: Desk, where: str, trainee: Trainee) -> Card:
    """`where` is a building's label, or "" for whichever is best."""
    field, seat = desk.field, desk.seat
    unit = field.unit_type(seat, trainee.unit)
    card = Card(f"### {plain(trainee.name)}", GOLD)
    bonus = mining.age_bonus(field, seat)
    card.text(*campaign.unit_lines(field.codex, unit, trainee.mining, bonus)).rule()
    back = desk.page_button(page=where)
    try:
        building = intents.maker(field, seat, where, unit.name)
        training.trainable(field, building, unit.name, trainee.mining)
    except Refusal as obstacle:
        return card.text(f"🔒 {plain(str(obstacle))}").buttons(back)
    # Names are too long for an id, and a game's list of trainees never changes.
    number = offers.trainees(field, seat).index(trainee)
    route = desk.control("rts-train", desk.view.step, where, building.label, number)
    try:
        costs = _training_costs(field, building, trainee)
        most = training.most_a_turn(field, building, unit.role)
        card.text(
            f"How many, at {building.label}? You have {_pool(desk)}.",
            f"-# It trains at most {most} {unit.role} a turn. **Train every turn** keeps it going.",
        )
        card.buttons(*(_buy(desk, f"{route}:{n}", n, cost) for n, cost in enumerate(costs, 1)))
    except Refusal as obstacle:
        card.text(f"🔒 {plain(str(obstacle))}")
    return card.buttons(button("Train every turn", f"{route}:0"), back)


def upgrade_page(desk: Desk, squad: Squad, key: str) -> Card:
    field = desk.field
    offered = list(offers.equipment(field, desk.seat, squad.id))
    offer = names.find(key, offered, lambda each: each.key, "upgrade for that squad")
    number = offered.index(offer)
    unit, upgrade = prices.upgrades_of(field, squad)[number]
    card = Card(f"### {plain(offer.name)}, for {squad.label}", GOLD)
    purpose = plain(purposes.of_upgrade(field.codex, unit, upgrade))
    card.text(purpose, *campaign.upgrade_lines(field.codex, upgrade)).rule()
    if isinstance(offer.order, Equip):
        route = desk.control("rts-equip", desk.view.step, squad.label, number)
        numbers = range(1, _most_upgrades(field, desk.seat, offer.order) + 1)
        card.text(f"How many? You have {_pool(desk)}.")
        card.buttons(*(_buy(desk, f"{route}:{n}", n, n * offer.price) for n in numbers))
    else:
        card.text(f"🔒 {names.count(offer.price, 'point')}. {plain(offer.obstacle)}")
    return card.buttons(desk.page_button(page=squad.label))


def _training_costs(field: Field, building: Building, trainee: Trainee) -> list[int]:
    """Of one, two and so on. Raises Refusal if not even one can be trained."""
    unit = field.unit_type(building.seat, trainee.unit)
    most = max(1, training.most_trainable(field, building, unit, trainee.mining))
    orders = (Train(building.id, unit.name, n, trainee.mining) for n in range(1, most + 1))
    return [training.check(field, building.seat, order) for order in orders]


def _most_upgrades(field: Field, seat: int, order: Equip) -> int:
    trial, bought = Field(field.setup, field.world.copy()), 0
    with suppress(Refusal):
        while bought < _MOST_AT_ONCE:
            upgrades.equip(trial, seat, order)
            bought += 1
    return bought


def _buy(desk: Desk, custom_id: str, number: int, price: int) -> Button:
    return button(f"{number} for {prices.tag(desk.field, desk.seat, price)}", custom_id, PRIMARY)


def _pool(desk: Desk) -> str:
    return f"**{names.count(desk.view.world.players[desk.seat].pool, 'point')}**"
