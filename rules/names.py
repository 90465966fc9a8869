"""Matching what people type to the names of things, and tidying the names they invent."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from rules.errors import BadInput

T = TypeVar("T")

NAME_LIMIT = 32
_JOINER = "\u200d"  # Holds emoji and some scripts together, so it may stay.
_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni|us[eu]|eu|one\b)[aeiou]|hono|hour|heir)|[FHLMNRSX][B-DF-HJ-NP-TV-Z]|8|1[18](?!\d)"
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, spacing or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(filter(str.isalnum, letters)).replace("armor", "armour")


def closest(text: str, names: Iterable[str], limit: int = 1, cutoff: int = 65) -> list[str]:
    matches = process.extract(
        text[:100],
        list(names),
        scorer=fuzz.WRatio,
        processor=fold,
        limit=limit,
        score_cutoff=cutoff,
    )
    return [name for name, _, _ in matches]


def find(text: str, things: Iterable[T], name_of: Callable[[T], str], what: str) -> T:
    """The thing called `text`; otherwise BadInput, with a suggestion."""
    by_name: dict[str, T] = {}
    for thing in things:
        by_name.setdefault(name_of(thing), thing)
    if text in by_name:
        return by_name[text]
    wanted = fold(text[:200])
    for name, thing in by_name.items():
        if wanted and fold(name) == wanted:
            return thing
    problem = f'There is no {what} called "{shorten(tidy(text), 40)}".'
    if guess := closest(text, by_name):
        problem += f' Did you mean "{guess[0]}"?'
    elif 0 < len(by_name) <= 12:
        problem += f" Choose from: {', '.join(by_name)}."
    raise BadInput(problem)


def tidy(text: str) -> str:
    """One line, with no control or direction-changing characters."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if line.isprintable():
        return line
    hidden = ("Cc", "Cf", "Cs")
    return "".join(c for c in line if c == _JOINER or unicodedata.category(c) not in hidden).strip()


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def spoken(key: str) -> str:
    """A key such as "thick-skull" as a name. It folds to the same, so it may be typed back."""
    return key.replace("-", " ").replace("_", " ").capitalize()


def with_article(words: str) -> str:
    """`words` after "a" or "an", going by their first sound as far as spelling shows it."""
    return f"an {words}" if _VOWEL_SOUND.match(words) else f"a {words}"


def tally(names: Iterable[str]) -> list[str]:
    """Each name once, in order of first mention, and a repeated one as "2 × Doombolt"."""
    return [name if times == 1 else f"{times} × {name}" for name, times in Counter(names).items()]
