"""What became of the plans: the order that they were played in, and the orders dropped."""

from collections.abc import Sequence

from cogs.ui.text import listed, plain
from render.rts import SIDE_MARKS
from rules.names import count, with_article
from rules.rts.events import Dropped, Impediment, RoundOrdered
from rules.rts.units.plurals import counted

_IMPEDIMENTS: dict[Impediment, str] = {
    "gone": "the unit that was given it is gone",
    "never-made": "it was for a unit that was never made",
    "target-gone": "its target is gone",
    "sheltered": "its target is in a building or a duel",
    "points": "there were too few points",
    "age": "its age was not researched",
    "site": "the ground was taken, or no miner was near",
    "stunned": "the building was stunned",
    "changed": "it could no longer be done",
}


def order_of_play(names: Sequence[str], ordered: RoundOrdered, with_dice: bool = False) -> str:
    seats = [names[seat] for seat in ordered.order]
    if with_dice:
        rolls = (", ".join(map(str, dice)) for dice in ordered.dice)
        seats = [f"{name} ({rolled})" for name, rolled in zip(seats, rolls, strict=True)]
    return f"🎲 Round {ordered.round}: {seats[0]} went first, then {listed(seats[1:])}"


def dropped(names: Sequence[str], order: Dropped) -> str:
    side = f"{SIDE_MARKS[order.seat]} **{names[order.seat]}**"
    return f"{side}'s order {_what_and_why(order)}"


def own_dropped(order: Dropped) -> str:
    return f"✗ Your order {_what_and_why(order)}"


def _what_and_why(order: Dropped) -> str:
    refund = f". Refunded: {count(order.points, 'point')}" if order.points else ""
    what = " ".join(filter(None, [plain(_errand(order)), "was dropped"]))
    return f"{what}: {_IMPEDIMENTS[order.impediment]}{refund}"


def _errand(order: Dropped) -> str:
    match order.errand:
        case "building":
            return f"to build {with_article(order.name)}"
        case "model":
            return f"to train {counted(order.number, order.name)}"
        case "miner":
            return f"to train {count(order.number, f'{order.name} miner')}"
        case "age":
            return f"to research {order.name}"
        case "upgrade":
            return f"to buy {order.name}"
        case "gift":
            return "to pass points"
    return f"to {order.who.name} ({order.who.label})" if order.who else ""
