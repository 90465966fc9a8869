"""Dice drawn from a keyed hash, so that a game can be replayed and its rolls checked."""

import hashlib
import hmac
import struct
from collections.abc import Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

_WORD = 2**32
_as_draws = struct.Struct(">8I").unpack


class Dice(Protocol):
    def roll(self, sides: int = 6) -> int: ...


class HashDice:
    """Block n is HMAC-SHA256(secret, "<stream>:<n>"), read as eight big-endian 32-bit draws."""

    def __init__(self, secret: bytes, stream: str, drawn: int = 0) -> None:
        self._secret = secret
        self._prefix = stream.encode() + b":"
        self._block: tuple[int, ...] = ()
        self.drawn = drawn
        self.rolled: list[tuple[int, int]] = []
        """(sides, face) of every die that this object has rolled."""

    def roll(self, sides: int = 6) -> int:
        fair_below = _WORD - _WORD % sides  # Larger draws would favour the low faces.
        while True:
            place = self.drawn % 8
            if place == 0 or not self._block:
                message = b"%b%d" % (self._prefix, self.drawn // 8)
                self._block = _as_draws(hmac.digest(self._secret, message, "sha256"))
            self.drawn += 1
            draw = self._block[place]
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
