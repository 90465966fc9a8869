"""Why the referee could not do something."""

from rules.errors import Refusal
from store.database import StorageError

__all__ = ["Busy", "NewerGame", "NoSuchGame", "Overtaken", "StorageError"]


class NoSuchGame(Refusal):
    pass


class NewerGame(Refusal):
    """A later release saved the game, so this one must leave it as it is."""


class Overtaken(Refusal):
    """Another process saved the game first."""


class Busy(Refusal):
    """A queue of slow work is full."""
