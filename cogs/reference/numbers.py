"""Profiles, weapons and keywords as lines of Markdown, with the content's names escaped."""

import re
from collections.abc import Iterable
from functools import cache

from cogs.ui.text import plain
from rules import book
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS, Hull, Profile
from rules.combat.weapons import Weapon, split_keyword

DUEL_KEYWORDS, CAMPAIGN_KEYWORDS = "Duel keywords", "Campaign keywords"
_CITATION = re.compile(r" \([A-Z]\d+(, [A-Z]\d+)*\)")
_STRENGTHS = {"User": "own Strength", "x2": "double Strength", "X": ""}


def profile(numbers: Profile, hull: Hull | None = None) -> str:
    """A vehicle has no use for Toughness, and its Wounds are hull points."""
    values = {label: getattr(numbers, key) for key, label in LABELS.items()}
    if hull:
        values = {"HP" if k == "W" else k: v for k, v in values.items() if v and k != "T"}
    return " · ".join(f"{label} {value}" for label, value in values.items())


def saves(armour: int, invulnerable: int, hull: Hull | None = None) -> str:
    parts = []
    if hull:
        parts.append(f"Armour {hull.front} front, {hull.side} side, {hull.rear} rear")
    elif armour < NEVER:
        parts.append(f"{armour}+ armour save")
    if invulnerable < NEVER:
        parts.append(f"{invulnerable}+ invulnerable save")
    return " · ".join(parts) or "No save"


def weapon(arm: Weapon) -> str:
    """Its numbers, without its name."""
    kind: str = arm.type
    if arm.shots > 1 or arm.type in ("Assault", "Heavy"):
        kind = f"{arm.type} {arm.shots}"
    strength = _STRENGTHS.get(arm.strength, f"Strength {arm.strength}")
    reach = f'{arm.range}"' if arm.range else ""
    ap = f"AP {arm.ap}" if arm.ap < NEVER else ""
    return ", ".join(filter(None, [reach, kind, strength, ap, *arm.keywords]))


def weapon_line(arm: Weapon, number: int = 1) -> str:
    name = plain(arm.name) if number == 1 else f"{number} × {plain(arm.name)}"
    return f"- **{name}**: {weapon(arm)}"


def keyword_lines(keywords: Iterable[str], chapter: str) -> list[str]:
    """In small print."""
    return [f"-# {line}" for line in meanings(keywords, chapter)]


def meanings(keywords: Iterable[str], chapter: str) -> list[str]:
    """Each once, with what the chapter first says of it."""
    gists = _meanings(chapter)
    return [
        f"**{plain(keyword)}**: {gists.get(split_keyword(keyword)[0], '')}"
        for keyword in dict.fromkeys(keywords)
    ]


@cache
def _meanings(chapter: str) -> dict[str, str]:
    return {
        entry.title.removesuffix(book.CAMPAIGN): _gist(entry.text)
        for entry in book.entries()
        if entry.chapter == chapter
    }


def _gist(text: str) -> str:
    return _CITATION.sub("", text.partition("\n")[0]).replace("**", "")
