"""Autopilot: working through a player's list of purchases, and noticing what needs a person."""

import re
from collections import Counter
from contextlib import suppress
from itertools import groupby

from rules import names
from rules.errors import BadInput, Refusal
from rules.rts import game
from rules.rts.economy import construction, queues, spending, training
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, bounds, gap
from rules.rts.orders import Planned, Repeat, Research, Train
from rules.rts.state import Building, Squad, Unit
from rules.rts.units.plurals import plural
from tactics.rts.away import looks_after_itself
from tactics.rts.income import best_miner

MINERS = "miners"
"""The wish to keep training miners until the mines by one's dumps are full."""
ONE_MINER = "miner"
MOST_OF_A_KIND = 50
_COUNTED = re.compile(r"\s*(?P<number>[0-9]+)\s*(?:×|x\b)?\s*(?P<name>[^0-9\s].*)", re.IGNORECASE)
NEAR = 18 * INCH
_RESEARCH = {"age 2": Research(2), "age 3": Research(3), "age 4": Research(4)}
"""Wishes are stored with their game, so these keys stay as they are."""
_WISH_FOR_AGE: dict[int, str] = {order.age: wish for wish, order in _RESEARCH.items()}


def known_wishes(field: Field, seat: int) -> dict[str, str]:
    """Each wish, with what it is called."""
    units = field.codex.units_of(field.faction(seat).name)
    owned = field.world.players[seat].ages
    return {
        MINERS: "Miners, until the mine is full",
        **{wish: f"Age {order.age}" for wish, order in _RESEARCH.items() if order.age not in owned},
        **{kind.key: f"{kind.name} building" for kind in field.codex.buildings},
        **{unit.name: unit.name for unit in units},
    }


def grouped(field: Field, seat: int, wishes: list[str]) -> list[str]:
    """What each run of like wishes is called, such as "5 × Terminator"."""
    called = known_wishes(field, seat) | {ONE_MINER: "Miner"}
    runs = ((called.get(wish, wish), len(list(run))) for wish, run in groupby(wishes))
    return [name if number == 1 else f"{number} × {name}" for name, number in runs]


def with_wish(field: Field, seat: int, wishes: list[str], text: str) -> list[str]:
    """The list with what `text` asks for, and before it whatever that needs and the list lacks."""
    wish, number = _read(field, seat, text)
    kind = next((kind for kind in field.codex.buildings if kind.key == wish), None)
    needed: list[str] = []
    if research := _RESEARCH.get(wish):
        needed = [_WISH_FOR_AGE[age] for age in spending.ages_needed(field, seat, (research.age,))]
        return wishes + [age for age in needed if age not in wishes]
    if kind and not any(_WISH_FOR_AGE[age] in wishes for age in kind.ages):
        needed = [_WISH_FOR_AGE[age] for age in spending.ages_needed(field, seat, kind.ages)]
    elif not kind and wish not in (MINERS, ONE_MINER):
        unit = field.unit_type(seat, wish)
        maker = next(kind.key for kind in field.codex.buildings if unit.role in kind.makes)
        if maker not in wishes and all(b.kind != maker for b in field.buildings(seat)):
            wishes = with_wish(field, seat, wishes, maker)
        if not any(_WISH_FOR_AGE[age] in wishes for age in unit.ages):
            needed = [_WISH_FOR_AGE[age] for age in spending.ages_needed(field, seat, unit.ages)]
    return wishes + [age for age in needed if age not in wishes] + [wish] * number


def purchases(field: Field, seat: int, wishes: list[str]) -> tuple[list[Planned], list[str]]:
    """This turn's orders and the wishes left. Raises Refusal if the next can never be met.

    Filling a mine takes many turns, so the rest of the list goes on with what that leaves over.
    """
    orders: list[Planned] = []
    ongoing: list[str] = []
    for done, wish in enumerate(wishes):
        if wish == MINERS:
            orders += _train_miners(field, seat)
            if _mine_fillers(field, seat):
                ongoing = [MINERS]
                if field.world.players[seat].pool < best_miner(field, seat).points:
                    return orders, ongoing + wishes[done + 1 :]
            continue
        try:
            granted = _orders_for(field, seat, wish)
        except Refusal:
            if orders or _only_needs_time(field, seat, wish):
                return orders, ongoing + wishes[done:]
            raise
        orders += _carried_out(field, seat, granted)
    return orders, ongoing


def threats(field: Field, seat: int) -> list[int]:
    """The enemy fighters that are close to anything of the seat's that needs a decision."""
    squads = (squad for squad in field.squads(seat) if not looks_after_itself(squad))
    units: list[Unit] = [*squads, *field.buildings(seat)]
    own = [bounds(bodies(unit)) for unit in units]
    enemies = (e for e in field.enemies(seat) if isinstance(e, Squad) and not e.models[0].mining)
    circles = ((enemy.id, bounds(enemy.models)) for enemy in enemies)
    return [enemy for enemy, circle in circles if any(gap(circle, mine) <= NEAR for mine in own)]


def _read(field: Field, seat: int, text: str) -> tuple[str, int]:
    """The wish and how many, from text such as "age 2", "boyz" or "5 terminators"."""
    spellings = _spellings(field, seat)
    counted = None if names.fold(text) in map(names.fold, spellings) else _COUNTED.match(text)
    name = counted["name"] if counted else text
    wish = spellings[names.find(name, spellings, str, "age, building or unit")]
    if counted is None:
        return wish, 1
    digits = counted["number"]
    if len(digits) > len(str(MOST_OF_A_KIND)) or not 1 <= int(digits) <= MOST_OF_A_KIND:
        raise BadInput(f"Ask for 1 to {MOST_OF_A_KIND} of a thing at a time.")
    return ONE_MINER if wish == MINERS else wish, int(digits)


def _spellings(field: Field, seat: int) -> dict[str, str]:
    """The wish for each thing that may be typed."""
    spellings = {wish: wish for wish in (*known_wishes(field, seat), *_RESEARCH)}
    nicknames = {ONE_MINER: MINERS}
    for kind in field.codex.buildings:
        nicknames |= {kind.name: kind.key, f"{kind.name} building": kind.key}
    units = [unit.name for unit in field.codex.units_of(field.faction(seat).name)]
    last_words = Counter(name.split()[-1] for name in units)
    nicknames |= {name.split()[-1]: name for name in units if last_words[name.split()[-1]] == 1}
    for name, wish in (nicknames | {name: name for name in units}).items():
        for spelling in (name, plural(name), f"{name}s"):
            spellings.setdefault(spelling, wish)
    return spellings


def _mine_fillers(field: Field, seat: int) -> list[Building]:
    """The buildings whose miners would still find room at their mine."""
    miner = best_miner(field, seat)
    return [
        building
        for building in field.buildings(seat, finished=True)
        if miner.role in field.building_type(building).makes
        and queues.has_work_for(field, building, miner)
    ]


def _train_miners(field: Field, seat: int) -> list[Planned]:
    """This turn's, ahead of later wishes, and a queue that will replace any that are lost."""
    miner, orders = best_miner(field, seat), []
    for building in _mine_fillers(field, seat):
        if (building.repeat, building.repeat_mining) != (miner.name, True):
            orders += _carried_out(field, seat, [Repeat(building.id, miner.name, True)])
        one_more = Train(building.id, miner.name, 1, True)
        with suppress(Refusal):
            while queues.has_work_for(field, building, miner):
                orders += _carried_out(field, seat, [one_more])
    return orders


def _carried_out(field: Field, seat: int, orders: list[Planned]) -> list[Planned]:
    for order in orders:
        game.carry_out(field, seat, order)
    return orders


def _orders_for(field: Field, seat: int, wish: str) -> list[Planned]:
    if research := _RESEARCH.get(wish):
        if research.age in field.world.players[seat].ages:
            return []
        spending.check_research(field, seat, research)
        return [research]
    if any(kind.key == wish for kind in field.codex.buildings):
        return [construction.propose(field, seat, field.codex.building(wish).key)]
    unit = best_miner(field, seat) if wish == ONE_MINER else field.unit_type(seat, wish)
    order = Train(training.maker(field, seat, unit).id, unit.name, 1, wish == ONE_MINER)
    training.check(field, seat, order)
    return [order]


def _only_needs_time(field: Field, seat: int, wish: str) -> bool:
    """Whether a rich player whose buildings were all ready and idle could have it."""
    later = Field(field.setup, field.world.copy())
    later.world.players[seat].pool += 10**6
    for building in later.buildings(seat):
        building.turns_left, building.made, building.marks = 0, [], {}
    try:
        _orders_for(later, seat, wish)
    except Refusal:
        return False
    return True
