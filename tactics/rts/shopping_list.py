"""Autopilot: working through a player's list of purchases, and noticing what needs a person."""

from rules import names
from rules.errors import Refusal
from rules.rts import game
from rules.rts.economy import construction, spending, training
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, bounds, gap
from rules.rts.orders import Planned, Repeat, Research, Train
from rules.rts.state import Squad

MINERS = "miners"
"""The wish to keep training miners until the mines by one's dumps are full."""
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


def with_wish(field: Field, seat: int, wishes: list[str], text: str) -> list[str]:
    """The list with one more wish, and before it whatever that needs and the list lacks."""
    wish = names.find(text, [*known_wishes(field, seat), *_RESEARCH], str, "age, building or unit")
    kind = next((kind for kind in field.codex.buildings if kind.key == wish), None)
    needed: list[str] = []
    if research := _RESEARCH.get(wish):
        needed = [_WISH_FOR_AGE[age] for age in spending.ages_needed(field, seat, (research.age,))]
        return wishes + [age for age in needed if age not in wishes]
    if kind and not any(_WISH_FOR_AGE[age] in wishes for age in kind.ages):
        needed = [_WISH_FOR_AGE[age] for age in spending.ages_needed(field, seat, kind.ages)]
    elif not kind and wish != MINERS:
        role = field.unit_type(seat, wish).role
        maker = next(kind.key for kind in field.codex.buildings if role in kind.makes)
        if maker not in wishes and all(b.kind != maker for b in field.buildings(seat)):
            wishes = with_wish(field, seat, wishes, maker)
    return wishes + [age for age in needed if age not in wishes] + [wish]


def purchases(field: Field, seat: int, wishes: list[str]) -> tuple[list[Planned], list[str]]:
    """This turn's orders and the wishes left. Raises Refusal if the next can never be met."""
    orders: list[Planned] = []
    for done, wish in enumerate(wishes):
        try:
            granted = _orders_for(field, seat, wish)
        except Refusal:
            if orders or _only_needs_time(field, seat, wish):
                return orders, wishes[done:]
            raise
        for order in granted:
            game.carry_out(field, seat, order)
        orders += granted
    return orders, []


def threats(field: Field, seat: int) -> list[int]:
    """The enemy fighters that are close to anything of the seat's."""
    own = [bounds(bodies(unit)) for unit in field.units.values() if unit.seat == seat]
    enemies = (e for e in field.enemies(seat) if isinstance(e, Squad) and not e.models[0].mining)
    circles = ((enemy.id, bounds(enemy.models)) for enemy in enemies)
    return [enemy for enemy, circle in circles if any(gap(circle, mine) <= NEAR for mine in own)]


def _orders_for(field: Field, seat: int, wish: str) -> list[Planned]:
    if wish == MINERS:
        units = field.codex.units_of(field.faction(seat).name)
        best = max((unit for unit in units if unit.can_mine), key=lambda unit: unit.points)
        return [Repeat(training.maker(field, seat, best).id, best.name, True)]
    if research := _RESEARCH.get(wish):
        if research.age in field.world.players[seat].ages:
            return []
        spending.check_research(field, seat, research)
        return [research]
    if any(kind.key == wish for kind in field.codex.buildings):
        return [construction.propose(field, seat, field.codex.building(wish).key)]
    order = Train(training.maker(field, seat, field.unit_type(seat, wish)).id, wish)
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
