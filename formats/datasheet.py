"""A profile, a save and a weapon, as people copy them from a datasheet into a form.

Reading raises BadInput with every problem of spelling. The bounds are `rules.fighters.custom`'s.
"""

import re
import unicodedata
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple, get_args

from formats.rosters import weapon_keywords
from formats.rosters.editions import Edition
from formats.rosters.weapons import ap_of_modifier
from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS, Profile
from rules.combat.weapons import Weapon, WeaponType, split_keyword
from rules.errors import BadInput
from rules.fighters import keywords
from rules.fighters.custom import usual_hands

ORDER = " ".join(LABELS.values())

_NONE = ("", "-", "none", "no", "n/a")
_HANDS = {"No hands": 0, "One-handed": 1, "Two-handed": 2}
_GRIPS = {names.fold(text): hands for text, hands in _HANDS.items()}
_VALUE = re.compile(r"(?:([a-z]+)\s*[:=]?\s*)?([0-9]{1,3}|-)(\+?)(?![0-9])")
_FOOTNOTE = re.compile(r"\([0-9]+\)|\*")
_BETWEEN = re.compile(r"[\s,;/|.]*")


class WeaponRow(NamedTuple):
    """A weapon in words, a box of the form each."""

    name: str = ""
    type: str = ""
    strength: str = ""
    ap: str = ""
    keywords: str = ""

    @property
    def is_only_a_name(self) -> bool:
        return not "".join(self[1:]).strip()


def write_profile(profile: Profile) -> str:
    return " ".join(f"{label}{getattr(profile, key)}" for key, label in LABELS.items())


def read_profile(text: str) -> Profile:
    """Eight numbers in order, or each after its label in any order."""
    text = _FOOTNOTE.sub("", _plainly(text))
    found = _VALUE.findall(text)
    if not _BETWEEN.fullmatch(_VALUE.sub("", text)):
        raise BadInput(f"A profile is eight whole numbers, for {ORDER}: 5 5 4 4 3 5 3 10.")
    if len(found) == len(LABELS) + 1 and found[-1][2]:
        raise BadInput("The save has a box of its own. End the profile with Ld.")
    if any(plus for _, _, plus in found):
        raise BadInput(
            "This form takes the older style: numbers, not rolls such as 3+. To type a newer "
            "datasheet as it is printed, discard this and pick its edition in /fighter custom."
        )
    values = [0 if value == "-" else int(value) for _, value, _ in found]
    labels = [label for label, _, _ in found]
    if any(labels):
        return _by_label(labels, values)
    if len(values) != len(LABELS):
        raise BadInput(f"The profile has {names.count(len(values), 'number')}. It needs {ORDER}.")
    return Profile(*values)


def write_save(save: int) -> str:
    return f"{save}+" if save < NEVER else ""


def read_save(text: str, kind: str) -> int:
    save = _roll(_plainly(text).rstrip("+ "))
    if save is None:
        raise BadInput(f"The {kind} save is a roll such as 4+. Leave it empty for none.")
    return save


def write_weapon(weapon: Weapon) -> WeaponRow:
    is_usual = weapon.hands == usual_hands(weapon.type)
    grip = [words for words, hands in _HANDS.items() if hands == weapon.hands and not is_usual]
    return WeaponRow(
        weapon.name,
        weapon.type if weapon.shots == 1 else f"{weapon.type} {weapon.shots}",
        weapon.strength,
        str(weapon.ap) if weapon.ap < NEVER else "",
        ", ".join([*grip, *weapon.keywords]),
    )


def read_weapon(row: WeaponRow) -> Weapon:
    """A datasheet lists special rules after the type, so they may be in either box."""
    problems: list[str] = []
    kind: WeaponType = "Melee"
    shots = 1
    try:
        kind, shots = _type_and_shots(row.type.partition(",")[0])
    except BadInput as error:
        problems += error.problems
    strength = _plainly(row.strength).removeprefix("s").strip()
    if kind != "Melee" and not strength:
        problems.append("A gun or power needs a Strength, such as 4.")
    ap_text = _plainly(row.ap).removeprefix("ap").strip()
    ap = ap_of_modifier(-int(ap_text)) if re.fullmatch("0|-[1-6]", ap_text) else _roll(ap_text)
    if ap is None:
        problems.append(
            "AP is from 1 to 6, or a newer datasheet's 0 to -6. Leave it empty for none."
        )
    if problems or ap is None:
        raise BadInput(*problems)
    held = [_GRIPS[names.fold(word)] for word in _words(row) if names.fold(word) in _GRIPS]
    return Weapon(
        row.name,
        kind,
        "User" if strength in _NONE else strength,
        ap,
        shots,
        held[-1] if held else usual_hands(kind),
        keywords=tuple(filter(None, _rules(row, kind).values())),
    )


def rules_left_out(row: WeaponRow) -> list[str]:
    """Of a row that can be read, each with the keyword that it may be a slip for."""
    kind, _ = _type_and_shots(row.type.partition(",")[0])
    return [
        "".join([word, *(f' (did you mean "{each}"?)' for each in _slips(word))])
        for word, ours in _rules(row, kind).items()
        if not ours and names.fold(word) != names.fold(kind)
    ]


def _slips(word: str) -> list[str]:
    return get_close_matches(word.capitalize(), keywords.ALL, 1, cutoff=0.8)


def _words(row: WeaponRow) -> list[str]:
    texts = (*row.type.split(",")[1:], *row.keywords.split(","))
    return [word for each in texts if (word := names.tidy(each).strip("[] "))]


def _rules(row: WeaponRow, kind: WeaponType) -> dict[str, str]:
    """Each special rule, and the duel's keyword for it if there is one."""
    words = (w for w in _words(row) if names.fold(w) not in _GRIPS and _plainly(w) not in _NONE)
    return {word: _keyword(word, keywords.bearer_of(Weapon("", kind))) for word in words}


def _keyword(word: str, bearer: keywords.Bearer) -> str:
    """As an army list's is read. One of our own that is misused stays, to be told what is wrong."""
    with suppress(BadInput):
        return keywords.spelled(word, bearer)
    if known := weapon_keywords.read((word,), bearer, Edition.CLASSIC).known:
        return known[0]
    name, _ = split_keyword(word.removesuffix("+"))
    return word if names.fold(name) in map(names.fold, keywords.ALL) else ""


def _plainly(text: str) -> str:
    """Without what a phone's keyboard or a pasted table adds."""
    return re.sub("[–—−]", "-", unicodedata.normalize("NFKC", names.tidy(text))).lower()


def _roll(text: str) -> int | None:
    if text in _NONE:
        return NEVER
    return int(text) if re.fullmatch("[1-6]", text) else None


def _by_label(labels: list[str], values: list[int]) -> Profile:
    if sorted(labels) == sorted(LABELS):
        return Profile(**dict(zip(labels, values, strict=True)))
    if missing := [label for key, label in LABELS.items() if key not in labels]:
        raise BadInput(f"The profile has no {', '.join(missing)}. Label every number, or none.")
    raise BadInput(f"A profile has one each of {ORDER}, and nothing else.")


def _type_and_shots(text: str) -> tuple[WeaponType, int]:
    text = _plainly(text)
    if re.search(r"d[36]", text):
        raise BadInput("Shots are a fixed number. For a die, give its average: D6 is 3, D3 is 2.")
    words = text.rstrip("0123456789")
    shots = text.removeprefix(words)
    kind = names.find(words.strip() or "Melee", get_args(WeaponType), str, "weapon type")
    return kind, int(shots[:3] or 1)
