"""What the referee needs to know of duels."""

from functools import lru_cache

from msgspec.structs import replace

from referee.game import Fielded, Game, Kind, SeatedDuel, Solved
from referee.kinds.duel import challenges, matches, plans
from referee.kinds.duel.challenges import notes_of
from referee.lobbies import DuelLobby
from referee.log import Entry
from referee.shapes import DuelNotes
from rules.duel import game as duel
from rules.duel.events import Event, Settled
from rules.duel.state import SEATS, FightOn, Order, Terms
from tactics.duel import policies
from tactics.duel.odds.solution import Solution

RECENT_EVENTS = 40


class DuelKind(Kind):
    name = "duel"
    rules = duel
    setup_type, order_type, notes_type = Terms, Order, DuelNotes
    how_to_start = "/duel challenge"
    stand_in = "greedy"

    def awaited_in_lobby(self, game: Game) -> tuple[int, ...]:
        lobby = game.lobby
        return tuple(challenges.awaited(game, lobby)) if isinstance(lobby, DuelLobby) else ()

    def leave_lobby(self, game: Game, seat: int) -> None:
        challenges.call_off(game, seat)

    def ladder(self, game: Game) -> str | None:
        terms = game.duel.terms
        first, second = terms.fighters
        is_unapproved = first.needs_approval or second.needs_approval
        if is_unapproved and not game.fixture:  # A tournament's organiser approves its own.
            return None
        if not (terms.in_arena and first.weight and first.weight == second.weight):
            return None
        return f"balanced-{first.weight}" if notes_of(game).rules == "balanced" else first.weight

    def fielded(self, game: Game, seat: int) -> Fielded:
        fighters, result = game.duel.terms.fighters, game.duel.result
        victim = fighters[1 - seat] if result and 1 - seat in result.slain else None
        return Fielded(fighters[seat].name, fighters[seat], victim)

    def plays_itself(self, game: Game, seat: int) -> bool:
        ready_at = plans.ready_at(game, seat)
        return seat in game.computers or (ready_at is not None and ready_at <= game.now)

    def plays_itself_at(self, game: Game, seat: int) -> float | None:
        return plans.ready_at(game, seat)

    def sequel(self, game: Game) -> Game | None:
        return matches.next_duel(game)

    def play_for(self, game: Game, seat: int, solved: Solved) -> None:
        if (level := game.computers.get(seat)) is None:
            plans.play(game, seat)
            return
        if level == "best" and isinstance(solved, Solution):
            policy = policies.at_best(solved)
        else:
            policy = policies.by_habit(policies.habit_named(level) or policies.greedily)
        notes_of(game).was_hurried = level == "best" and not isinstance(solved, Solution)
        game.play(seat, policy(duel.view(game.duel, seat), seat, game.computer_dice()))

    def movers(self, game: Game) -> set[int]:
        """A choice that was made earlier, or by fighting on, counts when it is revealed."""
        steps = (e for entry in game.new_entries for e in entry.events if isinstance(e, Settled))
        revealed = {seat for step in steps for seat in SEATS if step.choices[seat]}
        return super().movers(game) | revealed

    def share(self, game: Game) -> None:
        if game.played:
            game.played = replace(game.duel, terms=_shared(game.duel.terms))

    def take_note(self, game: Game, entry: Entry) -> None:
        plans.take_note(game, entry)
        notes = notes_of(game)
        notes.is_seen |= entry.seat not in game.computers
        latest = entry.events[-RECENT_EVENTS:]
        if told := tuple(e for e in latest if isinstance(e, Event) and not isinstance(e, Settled)):
            notes.recent = told if notes.is_seen else (notes.recent + told)[-RECENT_EVENTS:]
            notes.is_seen = False

    def forget_seat(self, game: Game, seat: int) -> None:
        for secrets in (notes_of(game).plans, notes_of(game).following):
            secrets.pop(seat, None)
        if game.duel.picks[seat] or game.duel.fighting_on[seat]:
            game.play(seat, FightOn(False))

    def terms_to_solve(self, game: Game) -> Terms | None:
        if game.closure:
            return None
        if isinstance(game.lobby, DuelLobby):
            return challenges.terms_of(game.lobby)
        return game.duel.terms

    def waits_for_solution(self, game: Game, seat: int) -> bool:
        return game.computers.get(seat) == "best"

    def duel_in(self, game: Game, seat: int | None) -> SeatedDuel:
        return SeatedDuel(duel.view(game.duel, seat), seat, SEATS, notes_of(game).hints)


@lru_cache(maxsize=512)
def _shared(terms: Terms) -> Terms:
    """The rules' caches keep their terms, and know the very same ones without comparing them."""
    return terms


DUEL = DuelKind()
