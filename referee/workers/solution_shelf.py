"""Solved duels on disk. It is only a cache: if it cannot be used, they are solved again."""

import hashlib
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import diskcache
import msgspec
from diskcache.core import MODE_PICKLE

import rules
from rules.duel.state import Terms
from tactics.duel.odds import solution

logger = logging.getLogger(__name__)

MOST_BYTES = 256 * 2**20


class _NoPickles(diskcache.Disk):
    """Whoever can write to the folder must not be able to make the bot run code."""

    def fetch(self, mode: Any, filename: Any, value: Any, read: bool) -> Any:
        return None if mode == MODE_PICKLE else super().fetch(mode, filename, value, read)


class SolutionShelf:
    """It blocks, and serves one thread. With no folder it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._cache: diskcache.Cache | None = None
        self._has_warned = False

    def get(self, terms: Terms) -> bytes | None:
        found = None
        if self._folder:
            with self._harmlessly():
                found = self._opened().get(_key(terms))
        return found if isinstance(found, bytes) else None

    def put(self, terms: Terms, packed: bytes) -> None:
        if self._folder:
            with self._harmlessly():
                self._opened().set(_key(terms), packed)

    def close(self) -> None:
        if self._cache is not None:
            self._cache.close()
            self._cache = None

    def _opened(self) -> diskcache.Cache:
        if self._cache is None:
            self._cache = diskcache.Cache(
                str(self._folder),
                timeout=1,
                disk=_NoPickles,
                size_limit=MOST_BYTES,
                eviction_policy="least-recently-used",
            )
        return self._cache

    @contextmanager
    def _harmlessly(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, sqlite3.Error, diskcache.Timeout) as error:
            if not self._has_warned:
                logger.warning(
                    "Odds cannot be kept in %s (%r). Make it writable, or delete it if damaged.",
                    self._folder,
                    error,
                )
            self._has_warned = True
            self.close()


def _key(terms: Terms) -> str:
    whole = rules.VERSION, solution.SOLVER_VERSION, terms
    return hashlib.sha256(msgspec.json.encode(whole, order="deterministic")).hexdigest()
