"""A worker process whose jobs have a limit of time and memory, and survive its crashes."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from referee.workers.process import within_memory, worker_process

logger = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_JOB = 120.0
"""Seconds. The first large solve after an installation also has to compile the solver."""
MOST_MEMORY = 768 * 2**20
MOST_TRIES = 3
_LONGEST_START = 30.0


class LimitedProcess:
    """It starts with its first job. A thread waits on it, so the event loop never does."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._lock = threading.Lock()
        self._pool: ProcessPool | None = None
        self._running: Future[Any] = Future()
        self._closed = False

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        return self._thread.submit(self._persist, work, arguments)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
            self._running.cancel()  # A stopped process would never answer.
        self._stop()

    def _persist(self, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        for _ in range(MOST_TRIES - 1):
            try:
                return self._try(work, arguments)
            except (ProcessExpired, BrokenExecutor) as crash:
                logger.warning("a worker process died, and its job is tried again: %r", crash)
        return self._try(work, arguments)

    def _try(self, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        if self._pool and not self._pool.active:  # Its process died between jobs.
            self._stop()
        with self._lock:
            if self._closed:
                raise CancelledError
            self._pool = self._pool or worker_process()
            job: Future[T] = self._pool.schedule(
                within_memory, [MOST_MEMORY, work, arguments], timeout=LONGEST_JOB
            )
            self._running = job
        try:
            return job.result(LONGEST_JOB + _LONGEST_START)
        except (ProcessExpired, BrokenExecutor, TimeoutError, MemoryError):
            self._stop()
            raise

    def _stop(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
