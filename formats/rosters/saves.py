"""The saves that an item or ability gives, from its description."""

import re
from typing import NamedTuple

from rules.combat.checks import NEVER

_ROLL = r"(?:\b([2-6])\+{1,2}|\+([2-6]))"
_ARMOUR = re.compile(rf"{_ROLL} ?armou?r save|(?:armou?r save|save characteristic) of {_ROLL}")
_INVULNERABLE = re.compile(rf"{_ROLL} ?invul|invul\w{{0,12}} save of {_ROLL}")
_GRANTS = re.compile(r"\b(confer|provide|grant|afford|give|gain|has\b|have\b)|^an? [2-6]|^[2-6]")
_CONDITIONS = re.compile(
    r"\b(against|if|when\w*|while|whilst|unless|until|within|only|once|not|no|may|can|cannot"
    r"|during|enemy|combat(?! shield)|melee|phase|turn|instead|increas\w*|improv\w*|re-?roll\w*"
    r"|friendly|example)\b"
)
_AFTERTHOUGHT = re.compile(r"; |, (?:and|which|increasing|rising|improving)\b| and, ")
_BARE_ROLL = re.compile(r"([2-6])\+{1,2}\.?")
_TITLE = re.compile(r"invulnerable save(?:\W{1,3}([2-6])\+(?!\+?\*))?")


class Protection(NamedTuple):
    armour: int = NEVER
    invulnerable: int = NEVER

    def best(self, other: "Protection") -> "Protection":
        return Protection(
            min(self.armour, other.armour), min(self.invulnerable, other.invulnerable)
        )


def stated(name: str, description: str) -> Protection:
    """Those that it gives outright. One with any condition does not count."""
    text = description.lower()
    saves = Protection(_outright(text, "save", _ARMOUR), _outright(text, "invul", _INVULNERABLE))
    if title := _TITLE.match(name.lower()):
        if bare := _BARE_ROLL.fullmatch(text):
            return Protection(invulnerable=int(bare[1]))
        if title[1] and not _CONDITIONS.search(f"{name.lower()} {text}"):
            return saves.best(Protection(invulnerable=int(title[1])))
    return saves


def _outright(text: str, hint: str, pattern: re.Pattern[str]) -> int:
    for sentence in text.split(". ") if hint in text and "+" in text else ():
        if found := pattern.search(sentence):
            rest = _AFTERTHOUGHT.search(sentence, found.end())
            clause = sentence[: rest.start()] if rest else sentence
            if _GRANTS.search(clause) and not _CONDITIONS.search(clause):
                return int(next(filter(None, found.groups())))
    return NEVER
