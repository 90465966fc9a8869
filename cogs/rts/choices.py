"""What the panel's menus and the commands' autocomplete offer."""

from collections.abc import Iterable

from cogs.rts import words
from cogs.ui.card import Option
from rules.rts.economy.offers import Offer, Trainee
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import INCH, gap, gap_between, square_of
from rules.rts.options import TurnOptions
from rules.rts.orders import Train
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import garrisons
from tactics.rts import intents

_FORECASTS = 8
"""Each takes a millisecond or two, so only the nearest targets get one."""

_NEAREST = 18
"""So many targets are listed by distance alone, which leaves room in a menu for home bases."""
_MOST_HOSTS = 10
PURPOSES = {
    "troops-hq": "Trains Troops and HQ, takes miners' loads, and is one more home base",
    "elites": "Trains Elites",
    "heavy-support": "Trains Heavy Support",
    "fast-attack": "Trains Fast Attack",
    "resource-dump": "Beside a far mine, it saves your miners the long haul",
    "upgrade-station": "Sells sergeants and better weapons",
    "2": "Opens elites and upgrade stations",
    "3": "Opens fast attack and upgrade stations",
    "4": "Opens heavy support",
}


def _priced(offer: Offer, about: str) -> Option:
    if offer.order is None:
        return Option(f"🔒 {offer.name} · {offer.price}", offer.key, offer.obstacle)
    if isinstance(offer.order, Train) and offer.order.count > 1:
        number = offer.order.count
        return Option(f"{number} × {offer.name} · {number * offer.price}", offer.key, about)
    return Option(f"{offer.name} · {offer.price}", offer.key, about)


def _open_first(offers: Iterable[tuple[Offer, str]]) -> list[Option]:
    """From offers and what to say about each. Those that cannot be bought yet go last."""
    in_order = sorted(offers, key=lambda pair: pair[0].order is None)
    return [_priced(offer, about) for offer, about in in_order]


def _about(field: Field, seat: int, trainee: Trainee) -> str:
    unit = field.unit_type(seat, trainee.unit)
    if trainee.mining:
        return f"Mines about {unit.points / 2:g} a turn, and can place buildings"
    return f"{unit.role}: {', '.join(dict.fromkeys(unit.weapons)) or 'claws'}"


def training(field: Field, seat: int) -> list[Option]:
    offers = TurnOptions(field, seat).models()
    return _open_first((offer, _about(field, seat, kind)) for kind, offer in offers.items())


def trainable_at(field: Field, building: Building) -> list[Option]:
    seat, options = building.seat, []
    for kind in TurnOptions(field, seat).trainable_at(building):
        price = field.unit_type(seat, kind.unit).points
        options.append(Option(f"{kind.name} · {price}", kind.name, _about(field, seat, kind)))
    return options


def ages(field: Field, seat: int) -> list[Option]:
    return [_priced(offer, PURPOSES[offer.key]) for offer in TurnOptions(field, seat).ages()]


def development(field: Field, seat: int) -> list[Option]:
    turn = TurnOptions(field, seat)
    return _open_first((offer, PURPOSES[offer.key]) for offer in turn.ages() + turn.buildings())


def upgrades(field: Field, squad: Squad) -> list[Option]:
    return _open_first((offer, "") for offer in TurnOptions(field, squad.seat).upgrades(squad))


def unit_option(field: Field, unit: Unit, seat: int) -> Option:
    doing = (
        f"{words.task(field, unit.task)} · "
        if isinstance(unit, Squad) and unit.seat == seat
        else ""
    )
    return Option(words.title(field, unit), unit.label, doing + words.condition(field, unit))


def own_squads(field: Field, seat: int, with_army: bool = True) -> list[Option]:
    own = sorted(field.squads(seat), key=lambda squad: (squad.models[0].mining, -len(squad.models)))
    army = intents.fighters(field, seat) if with_army else []
    everyone = Option(f"All {len(army)} squads of fighters", intents.ARMY, "One order for them all")
    options = [unit_option(field, squad, seat) for squad in own]
    return [everyone, *options] if len(army) > 1 else options


def own_buildings(field: Field, seat: int) -> list[Option]:
    return [unit_option(field, building, seat) for building in field.buildings(seat)]


def targets(
    field: Field, seat: int, attacker: Unit | None, charge: bool | None = None
) -> list[Option]:
    """Nearest first, but with distant home bases ahead of other distant things."""
    origin = [middle(attacker or field.buildings(seat)[0])]
    enemies = TurnOptions(field, seat).targets()
    far = {enemy.id: gap_between(origin, bodies(enemy)) for enemy in enemies}
    enemies.sort(key=lambda enemy: far[enemy.id])
    enemies[_NEAREST:] = sorted(enemies[_NEAREST:], key=lambda enemy: not _is_home(field, enemy))
    options = []
    for number, enemy in enumerate(enemies):
        about = words.condition(field, enemy)
        if isinstance(attacker, Squad) and number < _FORECASTS:
            about = f"{words.outlook(field, attacker, enemy, charge)} · {about}"
        options.append(
            Option(
                words.title(field, enemy),
                enemy.label,
                f'{max(0, far[enemy.id]) // INCH}" · {about}',
            )
        )
    return options


def _is_home(field: Field, unit: Unit) -> bool:
    return isinstance(unit, Building) and field.building_type(unit).home


def landmarks(field: Field, seat: int) -> list[Option]:
    mines = [
        Option(f"{mine.label} mine", mine.label, square_of(mine)) for mine in field.world.mines
    ]
    buildings = sorted(field.world.buildings, key=lambda building: building.seat != seat)
    return mines + [unit_option(field, building, seat) for building in buildings]


def uses(field: Field, squad: Squad) -> list[Option]:
    """The mines that it could work, the squads to join, the buildings that it could enter."""
    here, turn = middle(squad), TurnOptions(field, squad.seat)
    mines = sorted(turn.mines_to_work(squad), key=lambda mine: gap(mine, here))
    options = [Option(f"Mine {mine.label}", mine.label, square_of(mine)) for mine in mines]
    hosts = sorted(turn.squads_to_join(squad), key=lambda host: gap(middle(host), here))
    for host in hosts[:_MOST_HOSTS]:
        title = words.title(field, host)
        options.append(Option(f"Join {title}", host.label, square_of(middle(host))))
    for building in turn.buildings_to_enter(squad):
        room = garrisons.room_inside(field, building, squad)
        options.append(Option(f"Garrison {building.label}", building.label, f"Room for {room}"))
    return options


def rivals(field: Field, seat: int, squad: Squad | None) -> list[Option]:
    """Whom the squad could challenge."""
    enemies = TurnOptions(field, seat).squads_to_challenge(squad)
    return [unit_option(field, enemy, seat) for enemy in enemies]
