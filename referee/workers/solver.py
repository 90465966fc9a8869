"""The queue for odds. A duel is solved only if it is neither in memory nor on disk."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

from msgspec.structs import replace

from referee.workers.jobs import Job, JobQueue, Urgency
from referee.workers.solution_shelf import SolutionShelf
from referee.workers.solving import packed_solution
from rules.duel.state import Terms
from rules.errors import Refusal
from tactics.duel.odds.solution import Solution

CACHE_BYTES = 48 * 2**20


def anonymous(terms: Terms) -> Terms:
    """Names change no odds, so fighters that differ only in them share a solution."""
    first, second = (
        replace(fighter, name="", story="", gear=(), approved=False) for fighter in terms.fighters
    )
    return replace(terms, fighters=(first, second))


class SolverQueue(JobQueue):
    def __init__(self, folder: Path | None = None) -> None:
        """Solutions are kept in `folder`, if there is one."""
        super().__init__("solver", CACHE_BYTES)
        self._shelf = SolutionShelf(folder)
        self._disk = ThreadPoolExecutor(1, "solution-shelf")

    def solution(self, terms: Terms) -> Solution | Refusal | None:
        """None if it is not in memory."""
        answer: Solution | Refusal | None = self.known(anonymous(terms))
        return answer

    def ask_for_solution(
        self, guild_id: int, terms: Terms, who: Hashable, then: Callable[[], None], urgency: Urgency
    ) -> bool:
        key = anonymous(terms)
        return self.ask(guild_id, key, who, then, packed_solution, key, urgency=urgency)

    async def solve(self, guild_id: int, terms: Terms) -> Solution:
        key = anonymous(terms)
        return cast(Solution, await self.answer(guild_id, key, packed_solution, key))

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._disk.submit(self._shelf.close)
            self._disk.shutdown()

    def _begin(self, job: Job) -> None:
        if isinstance(job.key, Terms):
            self._after(job, self._disk.submit(self._fetch, job.key), partial(self._looked, job))
        else:
            super()._begin(job)

    def _looked(self, job: Job, found: Future[Solution | None]) -> None:
        if found.exception() or found.result() is None:
            super()._begin(job)
        else:
            self._conclude(job, found)

    def _worked_out(self, job: Job, result: Any) -> None:
        if isinstance(job.key, Terms):
            keeping = self._disk.submit(self._keep, job.key, result)
            self._after(job, keeping, partial(self._conclude, job))
        else:
            super()._worked_out(job, result)

    def _fetch(self, terms: Terms) -> Solution | None:
        if packed := self._shelf.get(terms):
            with suppress(ValueError):  # It is damaged, and will be replaced.
                return _unpacked(packed)
        return None

    def _keep(self, terms: Terms, packed: bytes) -> Solution:
        self._shelf.put(terms, packed)
        return _unpacked(packed)


def _unpacked(packed: bytes) -> Solution:
    solution = Solution.from_bytes(packed)
    solution.opening()  # The first look-up builds an index, which is too slow for the event loop.
    return solution
