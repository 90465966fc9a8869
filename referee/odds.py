"""The odds of games being played. Nothing waits for them: a game is told when they arrive."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial

from referee.errors import StorageError
from referee.game import OVER, Game, Solved
from referee.storage import Storage
from referee.timing import computers
from referee.workers.jobs import Urgency
from referee.workers.solver import SolverQueue
from referee.workers.solving import Hindsight, look_back
from rules.duel.events import Settled
from rules.duel.state import Terms
from rules.errors import Refusal
from tactics.duel.odds.solution import Solution

_FEWEST_DECISIONS_TO_REVIEW = 3


class Odds:
    def __init__(self, storage: Storage, solver: SolverQueue) -> None:
        self._storage, self._solver = storage, solver
        self.on_arrival: Callable[[int, str], None] = lambda guild_id, game_id: None
        self.is_strained: Callable[[], bool] = lambda: False
        """While it is, only solves that block a game are begun."""
        self.is_allowed: Callable[[], bool] = lambda: True
        """Whether there is room for odds that a later press could ask for again."""

    def solved(self, game: Game) -> Solved:
        terms = game.kind.terms_to_solve(game)
        return self._solver.solution(terms) if terms else None

    def solution(self, game: Game) -> Solution | None:
        solved = self.solved(game)
        return solved if isinstance(solved, Solution) else None

    def for_a_move(self, game: Game) -> Solved:
        """None only if the solution is on its way, and the computer still has time to wait."""
        terms, solved = game.kind.terms_to_solve(game), self.solved(game)
        if solved is not None or terms is None or not _blocks(game):
            return solved
        is_coming = self._ask_for_solution(game, terms, Urgency.BLOCKS_A_GAME)
        if is_coming and not computers.is_out_of_time(game):
            return None
        return Refusal("The odds were not ready in time.")

    def hindsight(self, game: Game) -> Hindsight | None:
        found = self._solver.known(_review_key(game))
        return found if isinstance(found, Hindsight) else None

    async def ask_for(self, game: Game) -> None:
        """Starts on whatever the game has a use for next: its solution, and at its end a review."""
        terms, is_over = game.kind.terms_to_solve(game), game.status in OVER
        if terms is None or (is_over and not self._lacks_review(game)):
            return
        solved = self._solver.solution(terms)
        if solved is None and _blocks(game):
            self._ask_for_solution(game, terms, Urgency.BLOCKS_A_GAME)
        elif not is_over:
            if solved is None and self.is_allowed():
                self._ask_for_solution(game, terms, Urgency.EXTRA)
        elif self.is_strained():  # No press will come to ask again, so the card is come back to.
            self.on_arrival(game.guild_id, game.id)
        elif solved is None:
            self._ask_for_solution(game, terms, Urgency.EXTRA)
        elif isinstance(solved, Solution):
            await self._ask_for_review(game, solved)

    def _ask_for_solution(self, game: Game, terms: Terms, urgency: Urgency) -> bool:
        who, tell = (game.guild_id, game.id), partial(self.on_arrival, game.guild_id, game.id)
        return self._solver.ask_for_solution(game.guild_id, terms, who, tell, urgency)

    async def _ask_for_review(self, game: Game, solution: Solution) -> None:
        key, tell = _review_key(game), partial(self.on_arrival, game.guild_id, game.id)
        if self._solver.would_start(game.guild_id, key):
            with suppress(StorageError):  # The game is saved, and a review is only an extra.
                entries = await self._storage.entries(game)
                steps = [e for entry in entries for e in entry.events if isinstance(e, Settled)]
                self._solver.ask(game.guild_id, key, game.id, tell, look_back, solution, steps)

    def _lacks_review(self, game: Game) -> bool:
        if not (game.played and game.played.result):
            return False
        is_long_enough = game.played.decision >= _FEWEST_DECISIONS_TO_REVIEW
        return is_long_enough and self._solver.known(_review_key(game)) is None


def _blocks(game: Game) -> bool:
    """Whether a computer needs the solution to play, now or as soon as the game starts."""
    needs_it = any(game.kind.waits_for_solution(game, seat) for seat in game.computers)
    return needs_it and game.status not in OVER


def _review_key(game: Game) -> Hashable:
    return "review", game.guild_id, game.id
