"""A bounded queue of work for another process, and a bounded cache of its answers."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

from cachetools import LRUCache, TTLCache

from referee.errors import Busy
from referee.workers.limited_process import LimitedProcess
from rules.errors import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_QUEUE = 16
MOST_FOR_A_GUILD = 4
"""Both are for each urgency, so that extras never keep out what is waited for."""
MOST_LISTENERS = 50
REST_AFTER_FAILURE = 300.0
"""Seconds before a guild's failed job is begun again, unless a person asks for it."""

_FAILED = "That could not be worked out just now. Try again in a minute."


class Urgency(IntEnum):
    BLOCKS_A_GAME = 0
    AWAITED = 1
    EXTRA = 2


@dataclass(eq=False)
class Job:
    guild_id: int
    key: Hashable
    work: Callable[..., object]
    arguments: tuple[object, ...]
    urgency: Urgency
    listeners: dict[Hashable, Callable[[], None]] = field(default_factory=dict)
    answer: Any = None
    """None if it failed."""
    context: contextvars.Context = field(default_factory=contextvars.copy_context)


class JobQueue:
    def __init__(self, name: str, cache_bytes: int) -> None:
        self._name = name
        self._process, self._reserve = LimitedProcess(name), LimitedProcess(f"{name}-reserve")
        self._in_use: set[LimitedProcess] = set()
        self._answers: LRUCache[Hashable, Any] = LRUCache(cache_bytes, _size)
        self._resting: TTLCache[Hashable, bool] = TTLCache(1000, REST_AFTER_FAILURE)
        self._jobs: dict[Hashable, Job] = {}
        self._waiting: list[Job] = []
        self.closed = False

    @property
    def queued(self) -> int:
        return len(self._jobs)

    def known(self, key: Hashable) -> Any:
        """None if it is not known yet; a Refusal if the work refused."""
        return self._answers.get(key)

    def would_start(self, guild_id: int, key: Hashable) -> bool:
        """Whether `ask` would begin new work, and so whether its arguments are worth reading."""
        is_new = key not in self._jobs and (guild_id, key) not in self._resting
        return is_new and self._has_room(guild_id, Urgency.EXTRA)

    def ask(
        self,
        guild_id: int,
        key: Hashable,
        who: Hashable,
        then: Callable[[], None],
        work: Callable[..., object],
        *arguments: object,
        urgency: Urgency = Urgency.EXTRA,
    ) -> bool:
        """Has `then` called once the work has ended. False if it will not be; nothing waits."""
        if key not in self._jobs and (guild_id, key) in self._resting:
            return False
        job = self._join(Job(guild_id, key, work, arguments, urgency))
        if job and len(job.listeners) < MOST_LISTENERS:
            job.listeners[who] = then
        return job is not None and who in job.listeners

    async def answer(
        self, guild_id: int, key: Hashable, work: Callable[..., T], *arguments: object
    ) -> T:
        """For someone who has been told to wait."""
        found: T | Refusal | None = self.known(key)
        if found is None:
            job, done = (
                self._join(Job(guild_id, key, work, arguments, Urgency.AWAITED)),
                asyncio.Event(),
            )
            if job is None:
                raise Busy("I have a lot to work out just now. Try again in a minute.")
            job.listeners[done] = done.set
            await done.wait()
            found = job.answer
        if found is None or isinstance(found, Refusal):
            raise Refusal(str(found or _FAILED))
        return found

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._process.close()
            self._reserve.close()
            for job in list(self._jobs.values()):
                self._finish(job, None)

    def _has_room(self, guild_id: int, urgency: Urgency) -> bool:
        guilds = [job.guild_id for job in self._jobs.values() if job.urgency == urgency]
        is_full = len(guilds) >= LONGEST_QUEUE or guilds.count(guild_id) >= MOST_FOR_A_GUILD
        return not (self.closed or is_full)

    def _join(self, wanted: Job) -> Job | None:
        """The job that will give what is wanted, or None if there is no room for one."""
        if job := self._jobs.get(wanted.key):
            if wanted.urgency < job.urgency:
                job.urgency = wanted.urgency
                self._start_next()
            return job
        if not self._has_room(wanted.guild_id, wanted.urgency):
            return None
        self._jobs[wanted.key] = wanted
        self._begin(wanted)
        return wanted

    def _begin(self, job: Job) -> None:
        self._waiting.append(job)
        self._start_next()

    def _start_next(self) -> None:
        while self._waiting:
            job = min(self._waiting, key=lambda each: each.urgency)
            usable = [self._process]
            if job.urgency == Urgency.BLOCKS_A_GAME:  # It never sits behind a long extra.
                usable.append(self._reserve)
            process = next((each for each in usable if each not in self._in_use), None)
            if process is None:
                return
            self._waiting.remove(job)
            self._in_use.add(process)
            running = process.submit(job.work, *job.arguments)
            self._after(job, running, partial(self._ended, job, process))

    def _ended(self, job: Job, process: LimitedProcess, future: Future[Any]) -> None:
        self._in_use.remove(process)
        self._start_next()
        if future.exception():
            self._conclude(job, future)
        else:
            self._worked_out(job, future.result())

    def _worked_out(self, job: Job, result: Any) -> None:
        self._finish(job, result)

    def _conclude(self, job: Job, future: Future[Any]) -> None:
        error = future.exception()
        if isinstance(error, Refusal):
            self._finish(job, Refusal(str(error)))  # Without its traceback, which would be kept.
        elif error:
            logger.error(
                "guild=%s a job for the %s failed", job.guild_id, self._name, exc_info=error
            )
            self._finish(job, None)
        else:
            self._finish(job, future.result())

    def _finish(self, job: Job, answer: object) -> None:
        job.answer = answer
        del self._jobs[job.key]
        if answer is not None and _size(answer) <= self._answers.maxsize:
            self._answers[job.key] = answer
        else:  # Or its listeners would ask again at once, for ever.
            self._resting[job.guild_id, job.key] = True
        for then in job.listeners.values():
            then()

    def _after(self, job: Job, future: Future[T], then: Callable[[Future[T]], None]) -> None:
        """Calls `then` on the event loop, unless the queue has closed meanwhile."""
        loop = asyncio.get_running_loop()

        def on_the_loop() -> None:
            if not self.closed:
                then(future)

        def hand_over(_: Future[T]) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(on_the_loop, context=job.context)

        future.add_done_callback(hand_over)


def _size(answer: object) -> int:
    if isinstance(answer, bytes):
        return len(answer)
    if isinstance(answer, list):
        return sum(map(_size, answer))
    return getattr(answer, "nbytes", 10_000)
