"""Letting a private battle plan play a seat, at a pace that could be a person's."""

import hashlib

from referee.game import Game
from referee.kinds.duel.challenges import notes_of
from referee.log import Entry
from referee.shapes import PlanInForce, PlanReport
from referee.timing.offers import require_playing
from rules.dice import HashDice
from rules.duel import game as duel
from rules.duel.events import RoundBegan
from tactics.duel import battle_plans
from tactics.duel.battle_plans import BattlePlan, Recall

QUICKEST, USUAL_EXTRA, DISTRACTED_EXTRA = 2, 8, 40
"""Seconds over a choice: the least, and what each of two dice may add. The second seldom does."""


def draft(game: Game, seat: int) -> BattlePlan:
    return notes_of(game).plans.get(seat) or battle_plans.default_plan(game.duel.terms, seat)


def is_in_force(game: Game, seat: int) -> bool:
    return seat in notes_of(game).following


def report(game: Game, seat: int) -> PlanReport | None:
    """Of the plan that is in force, or else of the last one that handed back."""
    notes = notes_of(game)
    return _so_far(game, seat) if seat in notes.following else notes.handed_back.get(seat)


def revise(game: Game, seat: int, plan: BattlePlan) -> None:
    require_playing(game, seat)
    notes_of(game).plans[seat], game.card_is_current = plan, True


def begin(game: Game, seat: int) -> None:
    """The player is here, so a choice that is due is made at once."""
    require_playing(game, seat)
    wounds = game.duel.position.sides[seat].wounds
    notes_of(game).following[seat] = PlanInForce(wounds, ready_at=game.now)
    game.card_is_current = True


def stop(game: Game, seat: int) -> None:
    notes_of(game).following.pop(seat, None)
    notes_of(game).handed_back.pop(seat, None)
    game.card_is_current = True


def ready_at(game: Game, seat: int) -> float | None:
    """When the seat's plan will choose. With no person to keep it from, that is now."""
    following = notes_of(game).following
    if seat not in following:
        return None
    return following[seat].ready_at if 1 - seat not in {*following, *game.computers} else game.now


def play(game: Game, seat: int) -> None:
    view = duel.view(game.duel, seat)
    game.play(seat, battle_plans.choose(draft(game, seat), view, seat, game.computer_dice()))


def take_note(game: Game, entry: Entry) -> None:
    """After anything public, each plan either hands back to its player or starts to think."""
    following = notes_of(game).following
    for seat, state in list(following.items()) if entry.events else ():
        state.rounds += sum(isinstance(event, RoundBegan) for event in entry.events)
        wounds = game.duel.position.sides[seat].wounds
        if battle_plans.is_recalled(plan := draft(game, seat), state.wounds, wounds, state.rounds):
            notes_of(game).handed_back[seat] = _so_far(game, seat, plan.recall)
            del following[seat]
        else:
            state.ready_at = game.now + _thinking_time(game, seat)


def _so_far(game: Game, seat: int, recall: Recall | None = None) -> PlanReport:
    state, wounds = notes_of(game).following[seat], game.duel.position.sides[seat].wounds
    return PlanReport(state.rounds, max(0, state.wounds - wounds), recall)


def _thinking_time(game: Game, seat: int) -> float:
    dice = HashDice(hashlib.sha256(b"pace" + game.secret).digest(), f"{seat}:{game.log.length}")
    distraction = dice.roll(DISTRACTED_EXTRA) if dice.roll() == 1 else 0
    return QUICKEST + dice.roll(USUAL_EXTRA * 10) / 10 + distraction
