"""What can be bought: its whole price, the pool after it, and what it is good for."""

from collections.abc import Iterable
from functools import partial

from cogs.reference import purposes
from cogs.ui.card import Option
from rules.names import with_article
from rules.rts.codex import SquadUpgrade, UnitType
from rules.rts.economy import construction, mining
from rules.rts.economy.offers import Offer, Trainee
from rules.rts.economy.training import is_open
from rules.rts.field import Field
from rules.rts.options import TurnOptions
from rules.rts.orders import Construct
from rules.rts.state import Building, Squad


def tag(field: Field, seat: int, price: int) -> str:
    return f"{price}, leaves {field.world.players[seat].pool - price}"


def purpose(field: Field, seat: int, trainee: Trainee) -> str:
    unit = field.unit_type(seat, trainee.unit)
    about = purposes.of_model(field.codex, unit, trainee.mining, mining.age_bonus(field, seat))
    if not is_open(field, seat, unit):
        return f"{purposes.needs(unit.ages)} · {about}"
    makers = [kind for kind in field.codex.buildings if unit.role in kind.makes]
    if any(field.building_type(each) in makers for each in field.buildings(seat)):
        return about
    return f"Needs {with_article(makers[0].name)} building · {about}"


def training(field: Field, seat: int, building: Building | None = None) -> list[Option]:
    """At any of the seat's buildings, or only what that one can train."""
    turn = TurnOptions(field, seat)
    offers = turn.models()
    kinds = turn.made_at(building) if building else list(offers)
    return _open_first(field, seat, ((offers[k], purpose(field, seat, k)) for k in kinds))


def queueing(field: Field, building: Building) -> list[Option]:
    seat, options = building.seat, []
    for kind in TurnOptions(field, seat).trainable_at(building):
        price = field.unit_type(seat, kind.unit).points
        options.append(Option(f"{kind.name} · {price} each", kind.name, purpose(field, seat, kind)))
    return options


def ages(field: Field, seat: int) -> list[Option]:
    return _open_first(field, seat, _ages(field, seat))


def development(field: Field, seat: int) -> list[Option]:
    buildings = [_building(field, seat, offer) for offer in TurnOptions(field, seat).buildings()]
    return _open_first(field, seat, _ages(field, seat) + buildings, says_why=True)


def upgrades(field: Field, squad: Squad) -> list[Option]:
    offers = TurnOptions(field, squad.seat).upgrades(squad)
    abouts = (purposes.of_upgrade(field.codex, *each) for each in upgrades_of(field, squad))
    return _open_first(field, squad.seat, zip(offers, abouts, strict=True))


def upgrades_of(field: Field, squad: Squad) -> list[tuple[UnitType, SquadUpgrade]]:
    """In the order of the squad's offers."""
    kinds = dict.fromkeys(model.unit for model in squad.models)
    units = (field.unit_type(squad.seat, kind) for kind in kinds)
    return [(unit, upgrade) for unit in units for upgrade in unit.upgrades]


def _ages(field: Field, seat: int) -> list[tuple[Offer, str]]:
    offers, owned = TurnOptions(field, seat).ages(), field.world.players[seat].ages
    about = partial(purposes.of_age, field.codex, field.faction(seat).name)
    return [(offer, about(int(offer.key), owned, field.setup.skirmish)) for offer in offers]


def _building(field: Field, seat: int, offer: Offer) -> tuple[Offer, str]:
    """Its builder gives up this turn's mining, which is part of the price (R7)."""
    about = purposes.of_building(field.codex.building(offer.key))
    if isinstance(offer.order, Construct):
        price, _, lost = construction.check(field, seat, offer.order)
        if lost:
            split = f"{price} + {lost} its builder won't mine"
            return offer._replace(price=price + lost), f"{about} · {split}"
    return offer, about


def _open_first(
    field: Field, seat: int, offers: Iterable[tuple[Offer, str]], says_why: bool = False
) -> list[Option]:
    """Those that cannot be bought yet go last. With `says_why`, they give the obstacle."""
    can_buy, locked = [], []
    for offer, about in offers:
        if offer.order:
            label = f"{offer.name} · {tag(field, seat, offer.price)}"
            can_buy.append(Option(label, offer.key, about))
        else:
            why = offer.obstacle if says_why else about
            locked.append(Option(f"🔒 {offer.name} · {offer.price}", offer.key, why))
    return can_buy + locked
