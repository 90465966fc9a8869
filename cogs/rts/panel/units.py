"""The panel's pages for one squad, one building, and all the fighters at once."""

from cogs.rts import choices, pictures, prices, words
from cogs.rts.panel.desk import TYPED_SQUARE, Desk
from cogs.rts.pictures import Picture
from cogs.ui.card import GOLD, Button, Card, Option, button
from cogs.ui.text import plain
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import squads
from tactics.rts import intents


def army_page(desk: Desk, shown: list[Picture]) -> Card:
    card = pictures.add(Card("### All your fighters", GOLD), shown)
    _add_marching_orders(desk, card, intents.ARMY, None)
    return card.buttons(desk.order_button("Hold", "hold", intents.ARMY), desk.page_button())


def squad_page(desk: Desk, squad: Squad, shown: list[Picture]) -> Card:
    field, label = desk.field, squad.label
    card = _headed(desk, squad, shown).text(f"-# {plain(words.equipment(field, squad))}")
    _add_marching_orders(desk, card, label, squad)
    rivals = choices.rivals(field, desk.seat, squad)
    card.menu(desk.order("challenge", label), "Challenge to a duel", rivals)
    uses, shelters = choices.uses(field, squad), choices.shelters(field, squad)
    if squads.sergeant_of(squad) and len(squad.models) > 1:
        card.menu(desk.order("use", label), "Mine or join", uses)
        card.menu(desk.order("garrison-with", label), "Garrison, with the sergeant", shelters)
        without = [option._replace(description="") for option in shelters]
        card.menu(desk.order("garrison-without", label), "Garrison, without the sergeant", without)
    else:
        card.menu(desk.order("use", label), "Mine, join or garrison", uses + shelters)
    if any(field.building_type(building).upgrades for building in field.buildings(desk.seat)):
        card.menu(desk.control("rts-armoury", label), "Upgrade", prices.upgrades(field, squad))
    return card.buttons(
        desk.order_button("Hold", "hold", label),
        desk.order_button("Split", "split", label) if len(squad.models) > 1 else None,
        *_looks(desk, squad),
    )


def building_page(desk: Desk, building: Building, shown: list[Picture]) -> Card:
    field, label, seat = desk.field, building.label, desk.seat
    card = _headed(desk, building, shown)
    if queue := prices.queueing(field, building):
        stop = [Option("Nothing", intents.NOTHING, "Stop the queue")] if building.repeat else []
        card.menu(desk.order("repeat", label), "Train every turn", stop + queue)
        now = prices.training(field, seat, building)
        card.menu(desk.control("rts-shop", label), "Train now", now)
        rallies = [TYPED_SQUARE, Option("Wait nearby", intents.NOTHING)]
        if "Troops" in field.building_type(building).makes:
            rallies += choices.mines(field)
        rallies += choices.own_squads(field, seat, with_army=False)
        card.menu(desk.order("rally", label), "Send new models to", rallies)
    if field.kit(building).arms:
        targets = choices.targets(field, seat, building)
        card.menu(desk.order("attack", label), "Aim its guns at", targets)
        is_free = not (building.target or building.holds_fire)
        card.buttons(
            None if is_free else desk.order_button("Fire at will", "hold", label),
            None if building.holds_fire else desk.order_button("Hold fire", "hold-fire", label),
        )
    return card.buttons(*_looks(desk, building))


def _headed(desk: Desk, unit: Unit, shown: list[Picture]) -> Card:
    card = pictures.add(Card(f"### {plain(words.title(desk.field, unit))}", GOLD), shown)
    orders = " · ".join(words.standing_orders(desk.field, unit))
    return card.text(words.condition(desk.field, unit), f"**{plain(orders)}**" if orders else "")


def _looks(desk: Desk, unit: Unit) -> list[Button]:
    return [
        button("Datasheet", desk.control("rts-unit", unit.id, 0)),
        button("Threats", desk.control("rts-threats", unit.id, 0)),
        desk.page_button(),
    ]


def _add_marching_orders(desk: Desk, card: Card, who: str, squad: Squad | None) -> None:
    field, seat = desk.field, desk.seat
    card.menu(desk.order("attack", who), "Attack", choices.targets(field, seat, squad))
    if squad is None or not field.kit(squad).is_vehicle:
        charges = choices.targets(field, seat, squad, charge=True)
        card.menu(desk.order("charge", who), "Attack, and always charge", charges)
    places = choices.landmarks(field, seat, [squad] if squad else intents.fighters(field, seat))
    card.menu(desk.order("move", who), "Move to", [TYPED_SQUARE, *places])
    card.buttons(button("Guard, keep distance or fall back", desk.control("rts-away", who)))
