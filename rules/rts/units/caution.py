"""How hurt a squad may get before it falls back, through orders, mergers and splits (O3)."""

from rules.errors import Refusal
from rules.rts.field import Field
from rules.rts.orders import FallBackWhenHurt
from rules.rts.state import Caution, Squad

PERCENTS = (25, 50, 75)


def give(field: Field, seat: int, order: FallBackWhenHurt) -> None:
    squad = field.own_squad(seat, order.squad)
    if reason := refusal(squad, order.percent):
        raise Refusal(reason)
    squad.caution = Caution(order.percent, wounds_of(squad)) if order.percent else None


def refusal(squad: Squad, percent: int) -> str:
    if percent and percent not in PERCENTS:
        return "A squad can fall back at a quarter, half or three quarters lost, or never."
    if percent and not left_at(wounds_of(squad), percent):
        return (
            f"{squad.label} is too small: after that loss, none of it would be left to fall back."
        )
    return ""


def left_at(wounds: int, percent: int) -> int:
    return wounds * (100 - percent) // 100


def wounds_of(squad: Squad) -> int:
    return sum(model.wounds for model in squad.models)


def limit(squad: Squad) -> int:
    """It falls back with this many wounds left, or fewer. With 0 it never will."""
    return left_at(_counted_from(squad), squad.caution.percent) if squad.caution else 0


def is_hurt(squad: Squad) -> bool:
    return wounds_of(squad) <= limit(squad)


def count_afresh(squad: Squad) -> None:
    if squad.caution:
        squad.caution = Caution(squad.caution.percent, wounds_of(squad))


def note_growth(squad: Squad) -> None:
    """Models that were trained into it, or rose again, may have made it stronger than it was."""
    if squad.caution:
        squad.caution = Caution(squad.caution.percent, _counted_from(squad))


def pool(squad: Squad, host: Squad) -> None:
    """Before they merge. The host's order holds if both have one."""
    if kept := host.caution or squad.caution:
        host.caution = Caution(kept.percent, _counted_from(squad) + _counted_from(host))


def share(squad: Squad, party: Squad) -> None:
    """After a split. Each part is as hurt, for its size, as the whole was."""
    if whole := squad.caution:
        left = wounds_of(squad) + wounds_of(party)
        taken = whole.wounds * wounds_of(party) // left
        party.caution = Caution(whole.percent, taken)
        squad.caution = Caution(whole.percent, whole.wounds - taken)


def _counted_from(squad: Squad) -> int:
    return max(wounds_of(squad), squad.caution.wounds if squad.caution else 0)
