"""A process for heavy work, where it cannot slow a press down."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from pebble import ProcessPool

T = TypeVar("T")

_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")


def worker_process() -> ProcessPool:
    """It starts with its first job, and is replaced if it dies."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Read as the process imports numpy.
    # A fork would copy the bot's threads' locks and its open sockets.
    return ProcessPool(1, initializer=_settle_in, context=multiprocessing.get_context("spawn"))


def within_memory(most: int, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """For the process to run. Past that many bytes, the work raises MemoryError."""
    if sys.platform == "linux":  # Other systems do not enforce this limit.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, hard))
    return work(*arguments)


def _settle_in() -> None:
    for name in _SECRETS:
        os.environ.pop(name, None)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
