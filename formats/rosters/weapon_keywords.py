"""Which of a weapon's special rules the duel knows (F13)."""

import re
from functools import lru_cache
from typing import NamedTuple

from formats.rosters import values
from formats.rosters.editions import Edition
from rules import names
from rules.errors import BadInput
from rules.fighters import keywords

_MOST_RULES = 20
_LONGEST_SHOWN = 48

_SEPARATOR = re.compile(r"[,;](?![^()]{0,30}\))|\.(?: |$)")
_OURS = {
    "mastercrafted": "Master-crafted",
    "twinlinked": "Twin-linked",
    "unwieldy": "Unwieldy",
    "gauss": "Gauss",
    "shred": "Shred",  # With a roll, it is the third Heresy's, which adds damage.
    "rending[2-6]?": "Rending",
    r"armourbane\w*|melta\d?": "Armourbane",
    "instantdeath": "Auto-kill",
    r"concussive\d?": "Stun",
    r"getshot|hazardous|overload\d?": "Gets Hot",
    "template|torrent": "Template",
    r"(?:large|massive)?blast\d*": "Blast",
    "fleshbane": "Poisoned 2",
    "poison(?:ed)?": "Poisoned 4",
    "(?:poison(?:ed)?|antiinfantry)([2-6])": "Poisoned {}",
    "reach([1-9])": "Swift {}",
    "extraattacks": "Extra blow",
}
_IN_PROSE = {
    r"\b([1-9]) additional attacks? with this weapon": "Extra attacks {}",
    r"automatically hits": "Template",
    r"re-?roll (?:the |all |any )?(?:failed )?wound rolls?(?! of)": "Shred",
    r"hit rolls? of 1\b.{0,80}\bbearer is (?:slain|destroyed)": "Gets Hot",
    r"always wounds on a (?:roll of )?([2-6])\+": "Poisoned {}",
}
_READ_ELSEWHERE = re.compile(
    r"melee|twohanded|(pistol|assault|assult|heavy|rapidfire|salvo|ordnance|grenade)(\d*d)?\d*"
)


class Keywords(NamedTuple):
    known: tuple[str, ...]
    left_out: tuple[str, ...]


@lru_cache(maxsize=1024)
def read(texts: tuple[str, ...], bearer: keywords.Bearer, edition: Edition) -> Keywords:
    """`texts` are lists of keywords, or in 8th and 9th edition, sentences."""
    known, left_out = [], []
    for text in texts:
        for rule in _rules(text, edition):
            if not _READ_ELSEWHERE.fullmatch(names.fold(rule)):
                try:
                    known.append(keywords.spelled(_ours(rule, edition), bearer))
                except BadInput:
                    left_out.append(names.shorten(rule, _LONGEST_SHOWN))
    return Keywords(tuple(known), tuple(left_out))


def _rules(text: str, edition: Edition) -> list[str]:
    pieces = text.split(". ") if edition is Edition.EIGHTH else _SEPARATOR.split(text)
    rules = (piece.strip(" .[]")[:300] for piece in pieces[:_MOST_RULES])
    return [rule for rule in rules if values.compact(rule) not in values.BLANKS]


def _ours(rule: str, edition: Edition) -> str:
    folded = names.fold(rule)
    if folded == "force" and edition is Edition.CLASSIC:  # Later it no longer kills outright.
        return "Auto-kill"
    for theirs, ours in _OURS.items():
        if found := re.fullmatch(theirs, folded):
            return ours.format(*found.groups())
    for theirs, ours in _IN_PROSE.items():
        if found := re.search(theirs, rule.lower()):
            return ours.format(*found.groups())
    raise BadInput("The duel has no such keyword.")
