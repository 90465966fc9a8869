"""What a choice does straight away, if the opponent answers with a plain one."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from rules.duel import turns
from rules.duel.choices import choices
from rules.duel.state import MELEE_PHASES, SEATS, Choice, Position, Side, Terms, put
from tactics.duel.odds.exchanges import Scars
from tactics.duel.odds.transitions import Transitions

_CHARGE_UNDER_WAY = ("charged", "charge", "received")


class Wounds(NamedTuple):
    dealt: float
    taken: float

    @property
    def gain(self) -> float:
        """Rounded, so that choices that are alike tie."""
        return round(self.dealt - self.taken, 9)


@lru_cache(maxsize=4)
def transitions_for(terms: Terms) -> Transitions:
    """Good for hints alone: which weapon a walker loses is no matter if it cannot run out."""

    def ignored(seat: int) -> Scars:
        count = len(terms.fighters[seat].weapons)
        has_plenty = count >= turns.fresh_side(terms, seat).wounds
        return frozenset(), tuple(range(count)) if has_plenty else ()

    first, second = map(ignored, SEATS)
    return Transitions(terms, (first, second))


def expected_wounds(
    transitions: Transitions, position: Position, seat: int, choice: Choice
) -> Wounds:
    """A choice that leads into a charge is followed to the end of that round."""
    options = choices(transitions.terms, position)
    plain = options[0][0] if options[0] else None, options[1][0] if options[1] else None
    pair = put(plain, seat, choice)
    ends = transitions.ends(position, pair)
    a, b = (side.wounds for side in position.sides)
    # Losing an nth wound is the same event as dying with n, which `ends` has the chance of.
    lost = [
        float(ends[(1, 2), :a, b - 1].sum()),
        float(ends[(0, 2), a - 1, :b].sum()),
    ]
    if position.phase in MELEE_PHASES:
        return Wounds(lost[1 - seat], lost[seat])
    for (onward, spent), array in transitions.of(position, pair).goes_on.items():
        if onward.phase not in _CHARGE_UNDER_WAY:
            continue
        for harm in np.argwhere(array[:a, :b]).tolist():
            first, second = (
                Side(now.wounds - harm[s], now.shots - spent[s], then.conditions, then.lost)
                for s, (now, then) in enumerate(zip(position.sides, onward.sides, strict=True))
            )
            hurt, mover = replace(onward, sides=(first, second)), onward.turn
            later = expected_wounds(
                transitions, hurt, mover, choices(transitions.terms, hurt)[mover][0]
            )
            chance = float(array[harm[0], harm[1]])
            lost[mover] += chance * later.taken
            lost[1 - mover] += chance * later.dealt
    return Wounds(lost[1 - seat], lost[seat])
