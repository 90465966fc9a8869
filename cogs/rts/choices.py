"""The units and places that menus and autocomplete offer."""

from collections.abc import Sequence

from cogs.rts import scoreboard, words
from cogs.ui.card import Option
from rules.rts.battle.retreats import is_home
from rules.rts.field import Field, bodies, middle
from rules.rts.geometry import INCH, gap, gap_between, square_of
from rules.rts.options import TurnOptions
from rules.rts.state import Building, Squad, Unit
from rules.rts.units import caution, garrisons
from tactics.rts import away, intents
from tactics.rts.forecast import is_ruled_out

_FORECASTS = 8
"""Each takes a millisecond or two, so only the nearest targets get one."""
_UNSURE = "may be out of reach"

_NEAREST = 18
"""So many targets are listed by distance alone, which leaves room on a page for home bases."""


def unit_option(field: Field, unit: Unit, seat: int | None) -> Option:
    is_known = seat is not None and not field.is_enemy(seat, unit.seat)
    doing = f"{words.doing(field, unit)} · now in " if isinstance(unit, Squad) and is_known else ""
    if seat is not None and is_known and unit.seat != seat:
        doing = f"ally's · {doing}"
    return Option(words.title(field, unit), unit.label, doing + words.condition(field, unit))


def own_squads(field: Field, seat: int, with_army: bool = True) -> list[Option]:
    own = sorted(field.squads(seat), key=lambda squad: (squad.models[0].mining, -len(squad.models)))
    army = intents.fighters(field, seat) if with_army else []
    everyone = Option(f"All {len(army)} squads of fighters", intents.ARMY, "One order for them all")
    options = [unit_option(field, squad, seat) for squad in own]
    return [everyone, *options] if len(army) > 1 else options


def forces(field: Field, side: int, viewer: int | None) -> list[Option]:
    """All that one side has on the map."""
    units: list[Unit] = [*field.buildings(side), *field.squads(side)]
    return [unit_option(field, unit, viewer) for unit in units]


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
    enemies[_NEAREST:] = sorted(
        enemies[_NEAREST:], key=lambda enemy: not _is_home_base(field, enemy)
    )
    options = []
    for number, enemy in enumerate(enemies):
        about = words.condition(field, enemy)
        if isinstance(attacker, Squad):
            is_quick = number < _FORECASTS or is_ruled_out(field, attacker, enemy)
            outlook = words.outlook(field, attacker, enemy, charge) if is_quick else _UNSURE
            about = f"{outlook} · {about}"
        options.append(
            Option(
                words.title(field, enemy),
                enemy.label,
                f'{max(0, far[enemy.id]) // INCH}" · {about}',
            )
        )
    return options


def _is_home_base(field: Field, unit: Unit) -> bool:
    return isinstance(unit, Building) and field.building_type(unit).home


def mines(field: Field, movers: Sequence[Squad] = ()) -> list[Option]:
    """The contested ones first."""
    return [
        Option(
            f"{mine.label} {'contested mine' if mine.contested else 'mine'}",
            mine.label,
            scoreboard.about_mine(field, mine, movers),
        )
        for mine in sorted(field.world.mines, key=lambda mine: not mine.contested)
    ]


def landmarks(field: Field, seat: int, movers: Sequence[Squad] = ()) -> list[Option]:
    buildings = sorted(
        field.world.buildings, key=lambda each: (field.is_enemy(seat, each.seat), each.seat != seat)
    )
    return mines(field, movers) + [unit_option(field, building, seat) for building in buildings]


def posts(field: Field, seat: int, squad: Squad | None) -> list[Option]:
    """What could be guarded: places, then friendly buildings, then squads, the nearest first."""
    origin = [middle(squad or field.buildings(seat)[0])]
    friends = TurnOptions(field, seat).friends_to_guard(squad)
    friends.sort(key=lambda each: (isinstance(each, Squad), gap_between(origin, bodies(each))))
    where = f"Where it stands, in {square_of(origin[0])}" if squad else "Where each stands"
    return [
        Option(where, away.HERE),
        *mines(field),
        *(unit_option(field, f, seat) for f in friends),
    ]


def quarries(field: Field, seat: int, squad: Squad | None) -> list[Option]:
    """What a squad that keeps its distance could follow."""
    staying = Option("From any enemy that comes", away.HERE, "It moves only to back away")
    hunted = (o._replace(label=f"Follow {o.label}") for o in targets(field, seat, squad, False))
    return [staying, *hunted]


def retreats(field: Field, seat: int, squad: Squad | None) -> list[Option]:
    """When the squad could fall back; with None, any of the fighters."""
    turn, subjects = TurnOptions(field, seat), [squad] if squad else intents.fighters(field, seat)
    options = []
    for percent in sorted({p for each in subjects for p in turn.percents_to_fall_back_at(each)}):
        left = caution.left_at(caution.wounds_of(squad), percent) if squad else 0
        about = f"Down to {words.strength(field, squad, left)}" if squad else ""
        options.append(Option(f"When it has lost {words.LOSSES[percent]}", str(percent), about))
    if any(each.caution for each in subjects):
        options.append(Option("Never", away.NEVER, "Keep to its order, however hurt"))
    if not all(is_home(field, each) for each in subjects):
        options.append(Option("Now", away.NOW, "In place of its present order"))
    return options


def uses(field: Field, squad: Squad) -> list[Option]:
    """The mines that it could work, and the squads that it could join."""
    here, turn = middle(squad), TurnOptions(field, squad.seat)
    mines = sorted(turn.mines_to_work(squad), key=lambda mine: gap(mine, here))
    options = [Option(f"Mine {mine.label}", mine.label, square_of(mine)) for mine in mines]
    hosts = sorted(turn.squads_to_join(squad), key=lambda host: gap(middle(host), here))
    for host in hosts:
        title = words.title(field, host)
        options.append(Option(f"Join {title}", host.label, square_of(middle(host))))
    return options


def shelters(field: Field, squad: Squad) -> list[Option]:
    """The buildings that it could enter."""
    options = []
    for building in TurnOptions(field, squad.seat).buildings_to_enter(squad):
        room = garrisons.room_inside(field, building, squad)
        staying = len(squad.models) - room
        about = f"Room for {room}: {staying} would stay outside" if staying > 0 else "Room for all"
        options.append(Option(f"Garrison {building.label}", building.label, about))
    return options


def rivals(field: Field, seat: int, squad: Squad | None) -> list[Option]:
    """Whom the squad could challenge."""
    enemies = TurnOptions(field, seat).squads_to_challenge(squad)
    return [unit_option(field, enemy, seat) for enemy in enemies]
