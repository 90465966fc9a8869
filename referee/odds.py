"""The odds of games being played. Nothing waits for them: a game is told when they arrive."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial

from referee.errors import StorageError
from referee.game import Game, Solved
from referee.storage import Storage
from referee.workers.solver import SolverQueue
from rules.duel.events import Settled
from tactics.duel.odds.review import Review, review
from tactics.duel.odds.solution import Solution

_FEWEST_DECISIONS_TO_REVIEW = 3


class Odds:
    def __init__(self, storage: Storage, solver: SolverQueue) -> None:
        self._storage, self._solver = storage, solver
        self.on_arrival: Callable[[int, str], None] = lambda guild_id, game_id: None

    def solved(self, game: Game) -> Solved:
        terms = game.kind.terms_to_solve(game)
        return self._solver.solution(terms) if terms else None

    def solution(self, game: Game) -> Solution | None:
        solved = self.solved(game)
        return solved if isinstance(solved, Solution) else None

    def review(self, game: Game) -> Review | None:
        found = self._solver.known(_review_key(game))
        return found if isinstance(found, Review) else None

    async def ask_for(self, game: Game) -> None:
        """Starts on whatever the game has a use for next: its solution, and at its end a review."""
        terms = game.kind.terms_to_solve(game)
        if terms is None:
            return
        solved, tell = (
            self._solver.solution(terms),
            partial(self.on_arrival, game.guild_id, game.id),
        )
        if solved is None:
            self._solver.ask_for_solution(game.guild_id, terms, game.id, tell)
        elif isinstance(solved, Solution) and self._lacks_review(game):
            with suppress(StorageError):  # The game is saved, and a review is only an extra.
                entries = await self._storage.entries(game)
                steps = [e for entry in entries for e in entry.events if isinstance(e, Settled)]
                key = _review_key(game)
                self._solver.ask(game.guild_id, key, game.id, tell, review, solved, steps)

    def _lacks_review(self, game: Game) -> bool:
        if not (game.played and game.played.result):
            return False
        is_long_enough = game.played.decision >= _FEWEST_DECISIONS_TO_REVIEW
        return is_long_enough and self._solver.known(_review_key(game)) is None


def _review_key(game: Game) -> Hashable:
    return "review", game.guild_id, game.id
