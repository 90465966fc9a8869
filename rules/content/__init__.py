"""The game data, as TOML files that ship in the package."""

from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def text(filename: str) -> str:
    return files(__name__).joinpath(filename).read_text("utf-8")


def load(filename: str, shape: type[T]) -> T:
    return msgspec.toml.decode(text(filename), type=shape)
