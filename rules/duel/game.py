"""The way into a duel. It meets the protocol in `rules.game`."""

from msgspec import Struct
from msgspec.structs import replace

from rules.combat.rolls import roll_check
from rules.dice import Dice
from rules.duel import melee, read, roller, shooting, turns
from rules.duel.choices import Choices, choices
from rules.duel.events import Chosen, Ended, Event, JumpTried, Moved, Opened, RoundBegan, Settled
from rules.duel.plan import Plan
from rules.duel.stalemate import is_stalemate
from rules.duel.state import (
    MELEE_PHASES,
    SEATS,
    USUAL_OPENING,
    Cast,
    Choice,
    Duel,
    FightOn,
    Move,
    Order,
    Position,
    Resign,
    Result,
    Shoot,
    Strike,
    Terms,
    put,
)
from rules.errors import Refusal
from rules.game import Standings
from rules.names import count

TURN_LIMIT = 200


class DuelView(Struct, frozen=True):
    """A duel as one player, or a spectator, may see it."""

    terms: Terms
    position: Position
    turns: int
    decision: int
    result: Result | None
    choices: tuple[tuple[Choice, ...], tuple[Choice, ...]]
    waiting: tuple[int, ...]
    """The seats that have yet to choose, or must seem to, to keep a secret."""
    own_pick: Strike | None
    fighting_on: tuple[bool, bool]
    """False for anyone else wherever it would give a secret choice away."""


def check(terms: Terms) -> None:
    for fighter in terms.fighters:
        if fighter.body == "walker" and terms.in_arena:
            raise Refusal(f"{fighter.name} is a walker, and walkers fight only in honour mode.")
    if terms.opens_with == USUAL_OPENING:
        return
    if terms.mode != "honour":
        raise Refusal("Only an honour duel can begin with wounds lost or a choice of who charges.")
    for fighter, lost in zip(terms.fighters, terms.opens_with.wounds_lost, strict=True):
        if not 0 <= lost < (most := fighter.profile.w):
            raise Refusal(
                f"{fighter.name} has {count(most, 'hull point' if fighter.hull else 'wound')}, "
                f"so cannot begin with {lost} lost."
            )


def start(terms: Terms, dice: Dice) -> tuple[Duel, list[Event]]:
    check(terms)
    opened = [_roll_for_first_turn(terms, dice)] if terms.in_arena else []
    events: list[Event] = [*opened]
    position = turns.opening(terms, opened[0].first if opened else 0)
    events.append(Settled(0, (None, None), position))
    return _play_on(_judged(Duel(terms, position), events), dice, events), events


def legal(duel: Duel | DuelView, seat: int) -> tuple[Choice, ...]:
    """The seat's choices. Resigning, and `FightOn` in melee, are always open as well."""
    return () if duel.result else choices(duel.terms, duel.position)[seat]


def waiting(duel: Duel) -> tuple[int, ...]:
    if duel.result:
        return ()
    both = choices(duel.terms, duel.position)
    return tuple([seat for seat in SEATS if both[seat] and not _answer(duel, seat, both[seat])])


def playing(duel: Duel) -> tuple[int, ...]:
    return SEATS


def fallback(duel: Duel, seat: int) -> Order:
    """The plain choice, for an awaited seat that has missed its deadline."""
    return legal(duel, seat)[0]


def resignation() -> Order:
    return Resign()


def standings(duel: Duel) -> Standings:
    winner = duel.result.winner if duel.result else None
    return Standings.by_merit([seat == winner for seat in SEATS], teams=SEATS)


def apply(duel: Duel, seat: int, order: Order, dice: Dice) -> tuple[Duel, list[Event]]:
    """Plays the order, and then every turn in which nobody has anything to decide."""
    if duel.result:
        raise Refusal("This duel is over.")
    events: list[Event] = []
    if isinstance(order, Resign):
        return _ended(duel, Result(1 - seat, "resigned"), events), events
    if isinstance(order, FightOn):
        if order.on and duel.position.phase not in MELEE_PHASES:
            raise Refusal("Fight on is for melee, and the fighters are apart.")
        duel = _with_answer(duel, seat, None, order.on)
    elif order not in (options := legal(duel, seat)):
        raise Refusal("That is not one of your choices now." if options else "It is not your turn.")
    elif isinstance(order, Strike):
        duel = _with_answer(duel, seat, order, False)
    else:
        duel = _advanced(
            duel, put((None, None), seat, order), _act(duel, order, dice, events), events
        )
    return _play_on(duel, dice, events), events


def fight_round(duel: Duel, dice: Dice) -> tuple[Duel, list[Event]]:
    """One round of a battlefield duel, whose pace the campaign sets. Nobody may be `waiting`."""
    both = choices(duel.terms, duel.position)
    first, second = _answer(duel, 0, both[0]), _answer(duel, 1, both[1])
    assert isinstance(first, Strike)
    assert isinstance(second, Strike)
    events: list[Event] = []
    return _advanced(
        duel, (first, second), _fight(duel, (first, second), dice, events), events
    ), events


def view(duel: Duel, viewer: int | None) -> DuelView:
    secretive = duel.terms.has_specials
    first, second = (duel.fighting_on[s] and (s == viewer or not secretive) for s in SEATS)
    # To be ready before one could have been asked would show that the attack is a plain one.
    hidden = [s for s in SEATS if secretive and duel.unasked[s] and s != viewer]
    return DuelView(
        duel.terms,
        duel.position,
        duel.turns,
        duel.decision,
        duel.result,
        (legal(duel, 0), legal(duel, 1)),
        tuple(sorted({*waiting(duel), *hidden})),
        None if viewer is None else duel.picks[viewer],
        (first, second),
    )


def _roll_for_first_turn(terms: Terms, dice: Dice) -> Opened:
    """The higher die goes first. Ties roll again, and a loser with Flight may once (A2, F9)."""
    may_reroll = list(turns.opening_rerolls(terms))
    rolls = [(dice.roll(), dice.roll())]
    while True:
        faces = rolls[-1]
        loser = int(faces[1] < faces[0])
        if faces[0] == faces[1]:
            rolls.append((dice.roll(), dice.roll()))
        elif may_reroll[loser]:
            may_reroll[loser] = False
            rolls.append(put(faces, loser, dice.roll()))
        else:
            return Opened(tuple(rolls), 1 - loser)


def _with_answer(duel: Duel, seat: int, pick: Strike | None, fighting_on: bool) -> Duel:
    return replace(
        duel,
        picks=put(duel.picks, seat, pick),
        fighting_on=put(duel.fighting_on, seat, fighting_on),
        unasked=put(duel.unasked, seat, False),
    )


def _answer(duel: Duel, seat: int, options: Choices) -> Choice | None:
    """What the seat has chosen, or has no need to be asked."""
    if pick := duel.picks[seat]:
        return pick
    if len(options) == 1 or (options and duel.fighting_on[seat]):
        return options[0]
    return None


def _play_on(duel: Duel, dice: Dice, events: list[Event]) -> Duel:
    while not (duel.result or duel.terms.on_map):
        both = choices(duel.terms, duel.position)
        first, second = _answer(duel, 0, both[0]), _answer(duel, 1, both[1])
        action = second if duel.position.turn else first
        if isinstance(first, Strike) and isinstance(second, Strike):
            position = _fight(duel, (first, second), dice, events)
        elif action is None or isinstance(action, Strike):
            break
        else:
            position = _act(duel, action, dice, events)
        duel = _advanced(duel, (first, second), position, events)
    return duel


def _act(duel: Duel, action: Shoot | Cast | Move, dice: Dice, events: list[Event]) -> Position:
    terms, position = duel.terms, duel.position

    def rolled(plan: Plan) -> Position:
        sides = turns.commit_to(plan, position.sides)
        return replace(position, sides=roller.roll_plan(terms, plan, sides, dice, events))

    if isinstance(action, Move):
        stunned = "stunned" in position.sides[position.turn].conditions
        events.append(Moved(position.turn, "stunned" if stunned else action.action))
        return turns.after_move(terms, position, action)
    if isinstance(action, Shoot):
        return turns.after_shooting(terms, rolled(shooting.plan_shot(terms, position, action.gun)))
    for power in action.powers:
        if all(side.wounds for side in position.sides):
            test = shooting.power_test(terms, position, power)
            verdict = roller.roll_leadership(test, dice, events)
            position = rolled(shooting.plan_power(terms, position, power, verdict))
    return turns.after_shooting(terms, position, action.powers)


def _fight(duel: Duel, strikes: melee.Strikes, dice: Dice, events: list[Event]) -> Position:
    terms, position = duel.terms, duel.position
    if strikes[position.turn].jump:
        roll = roll_check(dice, "jump", turns.jump_check(terms, position.turn))
        events.append(JumpTried(position.turn, roll))
        if roll.passed:
            return turns.after_jump(position)
    outcome = read.outcome_of(terms, strikes)
    events.append(RoundBegan(duel.turns, position.turn, position.phase, strikes, outcome))
    tests = melee.tests_for(terms, position, strikes)
    verdicts = roller.roll_tests(tests, position.turn, dice, events)
    plan = melee.plan_round(terms, position, strikes, verdicts)
    sides = turns.commit_to(plan, turns.before_round(position))
    return turns.after_round(position, roller.roll_plan(terms, plan, sides, dice, events))


def _advanced(duel: Duel, chosen: Chosen, position: Position, events: list[Event]) -> Duel:
    events.append(Settled(duel.turns, chosen, position))
    old, new = duel.position.sides, position.sides
    unhurt = old[0].wounds == new[0].wounds and old[1].wounds == new[1].wounds
    fighting_on = duel.fighting_on if unhurt and position.phase == "engaged" else (False, False)
    new_turn = position.turn != duel.position.turn
    duel = Duel(
        duel.terms,
        position,
        duel.turns,
        duel.decision + 1,
        fighting_on=fighting_on,
        unasked=fighting_on,
    )
    duel = _judged(duel, events)
    if duel.result or not new_turn:
        return duel
    if duel.turns == TURN_LIMIT:
        return _ended(duel, Result(None, "turn-limit"), events)
    return replace(duel, turns=duel.turns + 1)


def _judged(duel: Duel, events: list[Event]) -> Duel:
    """The duel, ended if a fighter is slain or neither can win (A14)."""
    first, second = duel.position.sides
    if not (first.wounds or second.wounds):
        return _ended(duel, Result(None, "both-slain"), events)
    if not (first.wounds and second.wounds):
        return _ended(duel, Result(0 if first.wounds else 1, "slain"), events)
    if is_stalemate(duel.terms, duel.position):
        return _ended(duel, Result(None, "stalemate"), events)
    return duel


def _ended(duel: Duel, result: Result, events: list[Event]) -> Duel:
    events.append(Ended(result))
    return Duel(duel.terms, duel.position, duel.turns, duel.decision + 1, result=result)


View = DuelView  # Its earlier name, which programs may still import.
