"""Paying for things, ages (R19), passing points (T4), and how far off a purchase is."""

from rules.errors import Refusal, Remedy
from rules.names import count
from rules.rts.economy import mining
from rules.rts.events import PointsPassed, Spent
from rules.rts.field import Field
from rules.rts.orders import PassPoints, Research

AGES = (2, 3, 4)


def how_far(field: Field, seat: int, price: int) -> str:
    """Such as "400 points, you have 212, about 3 turns"."""
    player = field.world.players[seat]
    text = f"{price} points, you have {player.pool}"
    if player.pool >= price:
        return text
    income = max(mining.income_where_they_stand(field, seat), player.income)
    if not income:
        return f"{text}, and no miner of yours is at a mine"
    return f"{text}, about {count(-((player.pool - price) // income), 'turn')}"


def require(field: Field, seat: int, price: int, what: str) -> None:
    if field.world.players[seat].pool < price:
        raise Refusal(f"{what} costs {how_far(field, seat, price)}.")


def pay(field: Field, receipt: Spent) -> None:
    field.world.players[receipt.seat].pool -= receipt.points
    field.world.receipts.append(receipt)


def pass_points(field: Field, seat: int, order: PassPoints) -> None:
    players = field.world.players
    if order.to not in field.standing_allies(seat):
        raise Refusal("Points can be passed only to an ally who is still in the campaign.")
    if order.points < 1:
        raise Refusal("Pass at least 1 point.")
    if order.points > players[seat].pool:
        raise Refusal(f"You have only {count(players[seat].pool, 'point')} to pass.")
    players[seat].pool -= order.points
    players[order.to].pool += order.points
    field.world.receipts.append(PointsPassed(seat, order.to, order.points))


def ages_needed(field: Field, seat: int, any_of: tuple[int, ...]) -> list[int]:
    """What must still be researched to be in one of those ages."""
    owned = field.world.players[seat].ages
    if not any_of or any(age in owned for age in any_of):
        return []
    return [age for age in (AGES if any_of[0] == 4 else any_of[:1]) if age not in owned]


def require_ages(field: Field, seat: int, any_of: tuple[int, ...], what: str) -> None:
    if ages := ages_needed(field, seat, any_of):
        price = sum(map(field.codex.economy.age_price, ages))
        *others, last = map(str, ages)
        needed = f"ages {', '.join(others)} and {last}" if others else f"age {last}"
        if field.world.players[seat].pool < price:
            remedy = f"research costs {how_far(field, seat, price)}"
        else:
            remedy = f"research {'them' if others else 'it'} first, for {price} points"
        raise Refusal(f"{what} needs {needed}: {remedy}.", Remedy("research"))


def check_research(field: Field, seat: int, order: Research) -> int:
    needed = ages_needed(field, seat, (order.age,))
    if not needed:
        raise Refusal(f"You already have age {order.age}.")
    if needed != [order.age]:
        raise Refusal(f"Age 4 needs ages 2 and 3. Research age {needed[0]} first.")
    price = field.codex.economy.age_price(order.age)
    require(field, seat, price, f"Age {order.age}")
    return price


def research(field: Field, seat: int, order: Research) -> None:
    pay(field, Spent(seat, "age", f"age {order.age}", check_research(field, seat, order)))
    field.world.players[seat].ages.append(order.age)
