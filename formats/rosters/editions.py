"""Which edition a roster is for. Its profiles say so more surely than its name."""

import re
from collections import Counter
from enum import Enum

from formats.rosters.selections import ProfileRow
from rules.combat.profile import LABELS
from rules.errors import BadInput


class Edition(Enum):
    CLASSIC = "Warhammer 40,000 up to 7th edition, or the first Horus Heresy"
    HERESY_2 = "the Horus Heresy, 2nd edition"
    HERESY_3 = "the Horus Heresy, 3rd edition"
    EIGHTH = "Warhammer 40,000, 8th or 9th edition"
    TENTH = "Warhammer 40,000, 10th edition"

    @property
    def uses_rolls(self) -> bool:
        """Its skills are rolls such as 3+, its AP is a modifier, and it has no Initiative."""
        return self in (Edition.EIGHTH, Edition.TENTH)


_FORTY_K = r"40(,?000|k).*\b"
_EARLY_FORTY_K = _FORTY_K + r"[2-7](nd|rd|th)\b"
_NAMES = {
    Edition.TENTH: _FORTY_K + r"10th\b",
    Edition.EIGHTH: _FORTY_K + r"[89]th\b",
    Edition.HERESY_3: r"\bHH V3|Heresy.*(2025|3rd|3\.0)",
    Edition.HERESY_2: r"\bHH V2|Heresy.*(2022|2nd|2\.0)",
    Edition.CLASSIC: _EARLY_FORTY_K + "|^Warhammer 30,000",
}


def named(system: str) -> Edition | None:
    return next((each for each, name in _NAMES.items() if re.search(name, system, re.I)), None)


def of_roster(system: str, models: list[ProfileRow]) -> Edition:
    """Raises BadInput, with the game's name, if neither that nor any profile is known."""
    shapes = Counter(filter(None, map(_shape, models)))
    edition = shapes.most_common(1)[0][0] if shapes else named(system)
    if edition is None:
        raise BadInput(
            f"That roster is for {system or 'a game that it does not name'}, and its profiles are "
            "not like any that can be imported: Warhammer 40,000 up to 10th edition, and the "
            "Horus Heresy up to 3rd."
        )
    # The oldest editions had Movement too.
    is_early = edition is Edition.HERESY_2 and re.search(_EARLY_FORTY_K, system, re.I)
    return Edition.CLASSIC if is_early else edition


def _shape(row: ProfileRow) -> Edition | None:
    keys = row.values.keys()
    if keys >= LABELS.keys():
        if keys >= {"cl", "wp"}:
            return Edition.HERESY_3
        return Edition.HERESY_2 if "m" in keys else Edition.CLASSIC
    if keys >= {*LABELS, "save"} - {"i"} and row.values["ws"].endswith(("+", "*")):
        return Edition.EIGHTH
    if keys >= {"t", "w", "ld", "save"} and keys.isdisjoint({"ws", "s"}):
        return Edition.TENTH
    return None
