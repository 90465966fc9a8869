"""Dice drawn from a keyed hash, so that a game can be replayed and its rolls checked."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

_WORD = 2**32


class Dice(Protocol):
    def roll(self, sides: int = 6) -> int: ...


class HashDice:
    """Draw n is the first four bytes of HMAC-SHA256(secret, "<stream>:<n>")."""

    def __init__(self, secret: bytes, stream: str, drawn: int = 0) -> None:
        self._secret = secret
        self._prefix = stream.encode() + b":"
        self.drawn = drawn
        self.rolled: list[tuple[int, int]] = []
        """(sides, face) of every die that this object has rolled."""

    def roll(self, sides: int = 6) -> int:
        fair_below = _WORD - _WORD % sides  # Larger draws would favour the low faces.
        while True:
            digest = hmac.digest(self._secret, b"%b%d" % (self._prefix, self.drawn), "sha256")
            self.drawn += 1
            draw = int.from_bytes(digest[:4])
            if draw < fair_below:
                face = draw % sides + 1
                self.rolled.append((sides, face))
                return face


def commitment(secret: bytes) -> str:
    """What is published before the first roll, to pin the secret down without revealing it."""
    return hashlib.sha256(secret).hexdigest()


def seeded(seed: int | str, stream: str = "dice") -> HashDice:
    return HashDice(str(seed).encode(), stream)


def pick(dice: Dice, options: Sequence[T]) -> T:
    return options[0] if len(options) == 1 else options[dice.roll(len(options)) - 1]
