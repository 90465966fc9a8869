"""A weapon built from its own profile in the roster (F13)."""

import re
from typing import NamedTuple

from formats.rosters import values, weapon_keywords
from formats.rosters.editions import Edition
from formats.rosters.selections import ProfileRow
from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import Profile
from rules.combat.weapons import Weapon, WeaponType, split_keyword
from rules.errors import BadInput
from rules.fighters import keywords
from rules.fighters.custom import HIGHEST, ITEM_NAME_LIMIT, MOST_KEYWORDS

MOST_SHOTS = 4

_AP_OF_MODIFIER = {0: NEVER, 1: 4, 2: 3}
_GUN = re.compile(
    r"\b(pistol|assault|assult|heavy|rapid ?fire|salvo|ordnance|grenade|dakka|destroyer)\b"
    r" ?((?:[0-9]?d[36](?:\+[0-9])?|[0-9]{1,2})\b)?"
)
_RAPID_FIRE = re.compile(r"rapid fire (\S+?)(?:,|$)")
_GRENADE = re.compile(r"grenades?\b(?! (launcher|harness|gauntlet))|bombs?\b", re.IGNORECASE)
_UNWIELDY = re.compile(r"(fist|hammer|klaw)s?\b", re.IGNORECASE)
_SHOWN = {"a": "A", "fp": "FP", "im": "IM", "am": "AM", "s": "S", "ap": "AP", "d": "D"}


class Built(NamedTuple):
    weapon: Weapon
    left_out: list[str]
    """Of its special rules."""


def is_melee(row: ProfileRow) -> bool:
    kind, reach = row.values.get("type", "").lower(), row.values.get("range", "").lower()
    if "melee" in kind or reach == "melee":
        return True
    has_no_range = values.compact(reach) in values.BLANKS
    return has_no_range and not _GUN.search(kind) and row.values.keys().isdisjoint({"fp", "bs"})


def is_grenade(name: str) -> bool:
    return bool(_GRENADE.search(name))


def name_of(row: ProfileRow) -> str:
    return row.name.lstrip("➤>* ") or "Weapon"


def as_read(row: ProfileRow) -> str:
    """Its figures, in the roster's own terms."""
    gun = _GUN.search(row.values.get("type", "").lower())
    figures = [
        f"{label}{' ' if text[0].isalpha() else ''}{names.shorten(text, 8)}"
        for key, label in _SHOWN.items()
        if (text := row.values.get(key, "")) not in (*values.BLANKS, label[0])
    ]
    return ", ".join([gun[0].strip().title(), *figures] if gun else figures)


def build(row: ProfileRow, name: str, wielder: Profile, edition: Edition) -> Built:
    """Raises BadInput, with the reason, if it could never wound."""
    texts = tuple(row.values.get(key, "") for key in ("type", "rules"))
    melee = is_melee(row)
    if row.values.get("range", "").lower() in ("template", "hellstorm"):
        texts += ("Template",)
    known, left_out = weapon_keywords.read(
        texts, "melee weapon" if melee else "gun or power", edition
    )
    strength = _strength(row.values["s"], wielder, melee and edition is Edition.TENTH)
    kind, shots = _rate_of_fire(row)
    hands = 1 if kind in ("Melee", "Pistol") else 2
    if "twohanded" in names.fold(" ".join(texts)):
        hands = 2
    if is_grenade(name) or "Extra blow" in known:
        hands = 0
    if melee:
        known += tuple(_handling(row, strength, wielder, edition))
    distinct = list({split_keyword(keyword)[0]: keyword for keyword in known}.values())
    weapon = Weapon(
        _fitted(name),
        kind,
        strength,
        _ap(row.values["ap"], edition),
        shots,
        hands,
        keywords=tuple(distinct[-MOST_KEYWORDS:]),
    )
    if not keywords.can_wound(weapon):
        raise BadInput(f"its Strength is {values.quoted(row.values['s'])}")
    return Built(weapon, list(dict.fromkeys([*left_out, *distinct[:-MOST_KEYWORDS]])))


def _fitted(name: str) -> str:
    """The end is kept, since that is what tells a weapon's modes apart."""
    half = ITEM_NAME_LIMIT // 2
    return name if len(name) <= ITEM_NAME_LIMIT else f"{name[: half - 1]}…{name[-half:]}"


def _strength(text: str, wielder: Profile, as_bonus: bool) -> str:
    """Of a pair such as +1/User, the first."""
    text = values.compact(text).lower().partition("/")[0].rstrip("*")
    text = re.sub(r"^(asuser|user|s)(?=[-+x]|$)", "", text)
    if text in ("", "+0", "x1"):
        return "User"
    if text in ("x2", "2x"):
        return "x2"
    if text == "d":  # A Destroyer weapon.
        return str(HIGHEST)
    total = values.amount(text.lstrip("+-x").removesuffix("x"))
    if not total:
        return "X"
    if text.startswith("+"):
        return f"+{min(total, HIGHEST - 1)}"
    if text.startswith("-"):
        total = max(1, wielder.s - total)
    elif "x" in text:
        total *= wielder.s
    total = min(total, HIGHEST)
    if as_bonus and total >= wielder.s:
        return f"+{total - wielder.s}" if total > wielder.s else "User"
    return str(total)


def ap_of_modifier(size: int) -> int:
    """From a later edition's AP, without its minus sign."""
    return _AP_OF_MODIFIER.get(size, 2)


def _ap(text: str, edition: Edition) -> int:
    found = values.number(values.compact(text).lstrip("-").partition("/")[0])
    if found is None:
        return NEVER
    return ap_of_modifier(found) if edition.uses_rolls else min(found or NEVER, NEVER)


def _rate_of_fire(row: ProfileRow) -> tuple[WeaponType, int]:
    """Duels are fought at close range, where our Rapid Fire is always two shots."""
    if is_melee(row):
        return "Melee", 1
    if "type" in row.values:
        found = _GUN.search(row.values["type"].lower())
        words = found[1] if found else ""
        shots = values.amount(found[2] or "") or 1 if found else 1
        shots *= 2 if words.startswith("rapid") else 1
    else:
        words = row.values.get("rules", "").lower()
        more = _RAPID_FIRE.search(words)
        shots = values.amount(row.values.get("fp") or row.values.get("a", "")) or 1
        shots += values.amount(more[1]) or 0 if more else 0
    if "pistol" in words:
        return "Pistol", min(shots, MOST_SHOTS)
    if "rapid" in words and shots == 2:
        return "Rapid Fire", 1
    is_heavy = re.search("heavy|ordnance|destroyer", words)
    return "Heavy" if is_heavy else "Assault", min(shots, MOST_SHOTS)


def _handling(row: ProfileRow, strength: str, wielder: Profile, edition: Edition) -> list[str]:
    """What a melee weapon does to its wielder's Initiative and Attacks."""
    if edition.uses_rolls:
        return ["Unwieldy"] if strength == "x2" or _UNWIELDY.search(row.name) else []
    # Whoever plants a grenade makes one attack.
    attacks = row.values.get("am", "1" if is_grenade(row.name) else "")
    changes = {
        ("Swift", "Slow"): _change(row.values.get("im", ""), wielder.i),
        ("Extra attacks", "Fewer attacks"): _change(attacks, wielder.a),
    }
    return [
        f"{more if change > 0 else fewer} {min(abs(change), HIGHEST - 1)}"
        for (more, fewer), change in changes.items()
        if change
    ]


def _change(modifier: str, own: int) -> int:
    """A signed number adds, a bare one replaces, and a letter does nothing."""
    modifier = values.compact(modifier)
    size = values.amount(modifier.lstrip("+-x"))
    if size is None:
        return 0
    return {"+": size, "-": -size, "x": own * (size - 1)}.get(modifier[0], size - own)
