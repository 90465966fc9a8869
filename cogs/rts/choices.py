"""What the panel's menus and the commands' autocomplete offer."""

from collections.abc import Iterable

from cogs.rts import words
from cogs.ui.card import Option
from rules.rts.economy import offers
from rules.rts.economy.offers import Offer
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import INCH, gap, gap_between, square_of
from rules.rts.orders import Construct, Train
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import champions, squads
from tactics.rts import intents

_FORECASTS = 8
"""Each takes a millisecond or two, so only the nearest targets get one."""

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
    if isinstance(offer.order, Construct):
        about = PURPOSES[offer.key]
    return Option(f"{offer.name} · {offer.price}", offer.key, about)


def _open_first(options: Iterable[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.label.startswith("🔒"))


def about_unit(field: Field, seat: int, key: str) -> str:
    name, is_miner = intents.trainee(field, seat, key)
    unit = field.unit_type(seat, name)
    if is_miner:
        return f"Mines about {unit.points / 2:g} a turn, and can place buildings"
    return f"{unit.role}: {', '.join(dict.fromkeys(unit.weapons)) or 'claws'}"


def training(field: Field, seat: int) -> list[Option]:
    offered = offers.models(field, seat)
    return _open_first(_priced(offer, about_unit(field, seat, offer.key)) for offer in offered)


def trainable_at(field: Field, building: Building) -> list[Option]:
    seat, makes = building.seat, field.building_type(building).makes
    units = [u for u in field.codex.units_of(field.faction(seat).name) if u.role in makes]
    keys = [(f"{u.name} miner", u) for u in units if u.can_mine] + [(u.name, u) for u in units]
    return [Option(f"{key} · {u.points}", key, about_unit(field, seat, key)) for key, u in keys]


def ages(field: Field, seat: int) -> list[Option]:
    return [_priced(offer, PURPOSES[offer.key]) for offer in offers.ages(field, seat)]


def development(field: Field, seat: int) -> list[Option]:
    buildings = [_priced(offer, "") for offer in offers.buildings(field, seat)]
    return _open_first(ages(field, seat) + buildings)


def upgrades(field: Field, squad: Squad) -> list[Option]:
    return _open_first(
        _priced(offer, "") for offer in offers.equipment(field, squad.seat, squad.id)
    )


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
    return [everyone] * (len(army) > 1) + [unit_option(field, squad, seat) for squad in own]


def own_buildings(field: Field, seat: int) -> list[Option]:
    return [unit_option(field, building, seat) for building in field.buildings(seat)]


def targets(
    field: Field, seat: int, attacker: Unit | None, charge: bool | None = None
) -> list[Option]:
    """Nearest first, but home bases are always among the first 25."""
    origin = [middle(attacker or field.buildings(seat)[0])]
    far = {enemy.id: gap_between(origin, bodies(enemy)) for enemy in field.enemies(seat)}
    enemies = sorted(field.enemies(seat), key=lambda enemy: far[enemy.id])
    enemies[18:] = sorted(enemies[18:], key=lambda e: not e.label.startswith("HQ"))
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


def landmarks(field: Field, seat: int) -> list[Option]:
    mines = [
        Option(f"{mine.label} mine", mine.label, square_of(mine)) for mine in field.world.mines
    ]
    buildings = sorted(field.world.buildings, key=lambda building: building.seat != seat)
    return mines + [unit_option(field, building, seat) for building in buildings]


def uses(field: Field, squad: Squad) -> list[Option]:
    """The mines that it could work, the buildings that it could enter, the squads to join."""
    here, seat = middle(squad), squad.seat
    mines = sorted(field.world.mines, key=lambda m: gap(m, here)) if squad.models[0].mining else []
    options = [Option(f"Mine {mine.label}", mine.label, square_of(mine)) for mine in mines]
    hosts = [host for host in field.squads(seat) if not squads.merge_refusal(field, squad, host)]
    hosts.sort(key=lambda host: gap(middle(host), here))
    options += [
        Option(f"Join {words.title(field, h)}", h.label, square_of(middle(h))) for h in hosts[:10]
    ]
    for building in (
        field.buildings(seat, finished=True) if field.all_have(squad, "Infantry") else ()
    ):
        if (room := squads.room_inside(field, building, squad)) > 0:
            options.append(Option(f"Garrison {building.label}", building.label, f"Room for {room}"))
    return options


def rivals(field: Field, seat: int, squad: Squad | None) -> list[Option]:
    """Whom the squad could challenge (H3, H4)."""
    if not champions.duels_left(field) or (squad and not champions.duellist(field, squad)):
        return []
    enemies = (
        e for e in field.enemies(seat) if isinstance(e, Squad) and champions.duellist(field, e)
    )
    return [unit_option(field, enemy, seat) for enemy in enemies]
