"""A process for heavy work, where it cannot slow a press down."""

import multiprocessing
import os
import threading

from pebble import ProcessPool

_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")


def worker_process() -> ProcessPool:
    """It starts with its first job, and is replaced if it dies."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Read as the process imports numpy.
    # A fork would copy the bot's threads' locks and its open sockets.
    return ProcessPool(1, initializer=_settle_in, context=multiprocessing.get_context("spawn"))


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
