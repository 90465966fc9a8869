"""Odds for the bot: a bounded queue of solves, and a bounded cache of their answers."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from referee.workers.process import worker_process
from rules.duel.state import Terms
from rules.errors import Refusal
from tactics.duel.odds.solution import Solution, solve_compactly

logger = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_QUEUE = 16
MOST_FOR_A_GUILD = 4
MOST_LISTENERS = 50
CACHE_BYTES = 48 * 2**20


@dataclass
class _Job:
    guild_id: int
    listeners: dict[Hashable, Callable[[], None]] = field(default_factory=dict)


def _size(answer: object) -> int:
    if isinstance(answer, bytes):
        return len(answer)
    if isinstance(answer, list):
        return sum(map(_size, answer))
    return answer.values.nbytes + 200 * len(answer.rows) if isinstance(answer, Solution) else 10_000


def anonymous(terms: Terms) -> Terms:
    """Names change no odds, so fighters that differ only in them share a solution."""
    first, second = (replace(fighter, name="", story="", gear=()) for fighter in terms.fighters)
    return replace(terms, fighters=(first, second))


class SolverQueue:
    def __init__(self) -> None:
        self._process = worker_process()
        self._answers: LRUCache[Hashable, Any] = LRUCache(CACHE_BYTES, _size)
        self._jobs: dict[Hashable, _Job] = {}
        self.closed = False

    @property
    def queued(self) -> int:
        return len(self._jobs)

    def solution(self, terms: Terms) -> Solution | Refusal | None:
        """None if it is not known yet; a Refusal if it never will be."""
        answer: Solution | Refusal | None = self._answers.get(anonymous(terms))
        return answer

    def known(self, key: Hashable) -> Any:
        return self._answers.get(key)

    def ask_for_solution(
        self, guild_id: int, terms: Terms, who: Hashable, then: Callable[[], None]
    ) -> bool:
        return self.ask(guild_id, anonymous(terms), who, then, solve_compactly, anonymous(terms))

    def ask(
        self,
        guild_id: int,
        key: Hashable,
        who: Hashable,
        then: Callable[[], None],
        work: Callable[..., object],
        *arguments: object,
    ) -> bool:
        """Has `then` called once `key` is known. False if the queue has no room; nothing waits."""
        if key not in self._jobs:
            own = sum(job.guild_id == guild_id for job in self._jobs.values())
            if self.closed or self.queued >= LONGEST_QUEUE or own >= MOST_FOR_A_GUILD:
                return False
            self._jobs[key] = _Job(guild_id)
            loop, context = asyncio.get_running_loop(), contextvars.copy_context()

            def hand_over(future: Future[object]) -> None:
                with suppress(RuntimeError):  # The loop has closed.
                    loop.call_soon_threadsafe(self._finish, key, future, context=context)

            self._process.schedule(work, list(arguments)).add_done_callback(hand_over)
        listeners = self._jobs[key].listeners
        if len(listeners) < MOST_LISTENERS:
            listeners[who] = then
        return who in listeners

    async def answer(
        self, guild_id: int, key: Hashable, work: Callable[..., T], *arguments: object
    ) -> T:
        """For someone who has asked for odds, and has been told to wait."""
        if key not in self._answers:
            done = asyncio.Event()
            if not self.ask(guild_id, key, done, done.set, work, *arguments):
                raise Refusal("I am working out a lot of odds just now. Try again in a minute.")
            await done.wait()
        found: T | Refusal = self._answers.get(key, Refusal("That could not be worked out."))
        if isinstance(found, Refusal):
            raise Refusal(str(found))
        return found

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._process.stop()  # type: ignore[no-untyped-call]
            self._process.join()
            for key in list(self._jobs):  # Their futures will never be answered.
                self._tell(self._jobs.pop(key))

    def _finish(self, key: Hashable, future: Future[object]) -> None:
        if self.closed:
            return
        job, error = self._jobs.pop(key), future.exception()
        if isinstance(error, Refusal):
            error = Refusal(str(error))  # Without its traceback, which the cache would keep.
        elif error:
            logger.error("guild=%s a solve failed", job.guild_id, exc_info=error)
            error = Refusal("The odds for these two could not be worked out.")
        with suppress(ValueError):  # Larger than the whole cache.
            self._answers[key] = error or future.result()
        self._tell(job)

    def _tell(self, job: _Job) -> None:
        for then in job.listeners.values():
            then()
