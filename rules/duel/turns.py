"""How one position leads to the next, once any dice have fallen (A1-A10, F7-F9, H1)."""

from msgspec.structs import replace

from rules.combat.checks import Check
from rules.duel.plan import Plan
from rules.duel.stance import traits_of
from rules.duel.state import ONE_ROUND, Move, Phase, Position, Side, Sides, Terms, put
from rules.fighters.weights import CLASSES, WeightClass

ARENA_WOUNDS = 5
SHOTS = 9


def fresh_side(terms: Terms, seat: int) -> Side:
    if not terms.in_arena:
        return Side(terms.fighters[seat].profile.w, 0)
    traits = traits_of(terms, seat)
    side = Side(ARENA_WOUNDS, SHOTS + 3 * ("bandolier" in traits))
    return side.gaining("swooping") if "Flight" in traits else side


def opening(terms: Terms, first: int) -> Position:
    sides = fresh_side(terms, 0), fresh_side(terms, 1)
    if terms.in_arena:
        return Position(sides, first, "apart")
    charger = terms.opens_with.charger  # H10
    for seat, lost in enumerate(terms.opens_with.wounds_lost):
        sides = put(sides, seat, replace(sides[seat], wounds=sides[seat].wounds - lost))
    return Position(sides, 0, "engaged") if charger is None else Position(sides, charger, "charge")


def opening_rerolls(terms: Terms) -> tuple[bool, bool]:
    """Which seats may re-roll the die for first turn (F9)."""
    return "Flight" in traits_of(terms, 0), "Flight" in traits_of(terms, 1)


def jump_check(terms: Terms, seat: int) -> Check:
    return Check(4 if "slippery" in traits_of(terms, seat) else 5)


def charges_at_once(terms: Terms, position: Position) -> bool:
    """Whether the fighter on turn can charge and fight in this same turn (F7-F9)."""
    seat, weight = position.turn, _weight(terms, position.turn)
    return weight.may_charge_and_fight and (
        (weight.actions > 1 and not position.acted)
        or "Bike" in traits_of(terms, seat)
        or "swooping" in position.sides[seat].conditions
    )


def after_move(terms: Terms, position: Position, move: Move) -> Position:
    if move.action == "charge":
        if charges_at_once(terms, position):
            return Position(position.sides, position.turn, "charge", fought=position.fought)
        return _next_turn(_unstunned(position), "charged")
    if move.action == "receive":
        return _next_turn(position, "received")
    return _after_last_action(_unstunned(position))


def after_shooting(terms: Terms, position: Position, powers: tuple[int, ...] = ()) -> Position:
    if _weight(terms, position.turn).actions > 1 and not position.acted:
        return replace(position, acted=True, powers_used=powers)
    return _after_last_action(position)


def after_jump(position: Position) -> Position:
    first, second = (side.losing(*ONE_ROUND) for side in position.sides)
    return replace(position, sides=(first, second), phase="jumped", acted=True)


def before_round(position: Position) -> Sides:
    """The fighters without the conditions that this round uses up."""
    first, second = _unstunned(position).sides
    if not (first.conditions or second.conditions):
        return first, second
    return first.losing(*ONE_ROUND), second.losing(*ONE_ROUND)


def commit_to(plan: Plan, sides: Sides) -> Sides:
    """The fighters once they have paid for a plan, before its dice are rolled."""
    if plan.shots_spent == (0, 0) and not any(plan.gains):
        return sides
    first, second = (
        Side(side.wounds, side.shots - spent, side.conditions | gains, side.lost)
        for side, spent, gains in zip(sides, plan.shots_spent, plan.gains, strict=True)
    )
    return first, second


def after_round(position: Position, sides: Sides) -> Position:
    return _next_turn(Position(sides, position.turn, position.phase, fought=True), "engaged")


def _after_last_action(position: Position) -> Position:
    return _next_turn(position, "charge" if position.phase == "charged" else "apart")


def _next_turn(position: Position, phase: Phase) -> Position:
    seat = position.turn
    sides = put(position.sides, seat, position.sides[seat].losing("swooping"))
    return Position(sides, 1 - seat, phase, fought=position.fought)


def _unstunned(position: Position) -> Position:
    side = position.sides[position.turn]
    if "stunned" not in side.conditions:
        return position
    return replace(position, sides=put(position.sides, position.turn, side.losing("stunned")))


def _weight(terms: Terms, seat: int) -> WeightClass:
    return CLASSES[terms.fighters[seat].weight or "plasteel"]
