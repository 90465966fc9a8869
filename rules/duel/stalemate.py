"""Telling when neither fighter can ever hurt the other (A14)."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from rules.duel import choices, melee, shooting
from rules.duel.keywords import stances
from rules.duel.plan import Plan, Verdict
from rules.duel.state import ONE_ROUND, SEATS, Phase, Position, Shoot, Side, Terms


def is_stalemate(terms: Terms, position: Position) -> bool:
    first, second = position.sides
    if _blades_bite(terms, first.lost, second.lost):
        return False
    return not _anyone_can_hurt(terms, position)


@lru_cache(maxsize=256)
def _blades_bite(terms: Terms, first_lost: tuple[int, ...], second_lost: tuple[int, ...]) -> bool:
    """Whether plain blows are enough, as they nearly always are."""
    sides = Side(2, 0, lost=first_lost), Side(2, 0, lost=second_lost)
    position = Position(sides, 0, "engaged", fought=True)
    first, second = (choices.strikes(me)[0] for me in stances(terms, position))
    return any(_hurts(melee.plan_round(terms, position, (first, second)), seat) for seat in SEATS)


def _anyone_can_hurt(terms: Terms, position: Position) -> bool:
    first, second = (side.losing(*ONE_ROUND, "stunned") for side in position.sides)
    rested = Position((first, second), position.turn, position.phase, fought=True)
    return any(_hurts(plan, seat) for seat in SEATS for plan in _plans(terms, rested, seat))


def _plans(terms: Terms, position: Position, seat: int) -> Iterator[Plan]:
    """Everything that the fighter could try, now or later, if its tests went well."""
    phases: list[Phase] = ["engaged"]
    if terms.in_arena or (position.phase == "charge" and position.turn == seat):
        phases.append("charge")
    for phase in phases:
        round_ = replace(position, turn=seat, phase=phase)
        me = stances(terms, round_)[seat]
        answer = choices.strikes(me.foe)[0]
        for strike in choices.strikes(me):
            yield melee.plan_round(terms, round_, (answer, strike) if seat else (strike, answer))
    if terms.in_arena:
        apart = replace(position, turn=seat, phase="apart")
        for shot in choices.shots(stances(terms, apart)[seat]):
            if isinstance(shot, Shoot):
                yield shooting.plan_shot(terms, apart, shot.gun)
            else:
                yield shooting.plan_power(terms, apart, shot.powers[0], Verdict())


def _hurts(plan: Plan, seat: int) -> bool:
    volleys = (volley for step in plan.steps for volley in step)
    return any(volley.seat == seat != volley.target and volley.can_wound for volley in volleys)
