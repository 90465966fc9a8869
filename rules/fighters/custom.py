"""Custom fighters, which have a profile and weapons of their own in place of a build (F10).

One is a `Fighter` from the start. `checked` tidies it and holds it to the bounds, and
`tactics.duel.placement` then finds its class.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS
from rules.combat.weapons import Weapon, WeaponType, split_keyword
from rules.errors import BadInput
from rules.fighters import keywords
from rules.fighters.assembly import Appraisal, appraise_extras, text_problems, wield
from rules.fighters.catalogue import Item
from rules.fighters.model import Build, Fighter, Gear
from rules.fighters.weights import CLASSES

HIGHEST = 10
"""Of any characteristic."""
MOST_POINTS = 2000
MOST_DATASHEET_WOUNDS = 99
MOST_WEAPONS = 12
MOST_SHOTS = 12
MOST_POWERS, MOST_POWER_SHOTS = 6, 4
"""Powers are cast in pairs and never run out, so more would take minutes to place or solve."""
MOST_KEYWORDS = 6
"""On one weapon."""
MOST_GEAR = 12
ITEM_NAME_LIMIT = names.NAME_LIMIT + 8
NO_FACTION = "Unaligned"

_STRENGTH = re.compile(r"User|X|x2|\+[1-9]|[1-9]|10")
_STRENGTH_SPELLINGS = {"user": "User", "": "User", "+0": "User", "x": "X", "2x": "x2", "×2": "x2"}


def least(characteristic: str) -> int:
    """By its key in `LABELS`."""
    return int(characteristic in ("s", "t", "w"))


def usual_hands(kind: WeaponType) -> int:
    return {"Melee": 1, "Pistol": 1, "Psychic": 0}.get(kind, 2)


def fingerprint(thing: Fighter | Weapon) -> str:
    """Short enough for a control's id, and too long to find two things that share one."""
    return hashlib.blake2b(msgspec.json.encode(thing), digest_size=12).hexdigest()


def checked(fighter: Fighter) -> Fighter:
    """Raises BadInput with every problem."""
    _, tidied, problems, _ = appraise_custom(fighter)
    if problems or tidied is None:
        raise BadInput(*problems)
    return tidied


def unplaced(fighter: Fighter) -> Fighter:
    """Without its class, as it must be after any change to how it fights (F11)."""
    return replace(fighter, weight=None, placed=True)


def is_unchanged(fought: Fighter, now: Fighter) -> bool:
    """But for its approval, and extra rules that were struck out when it fought."""
    as_fought = replace(now, extras=fought.extras, approved=fought.approved)
    return set(fought.extras) <= set(now.extras) and as_fought == fought


def carrying(fighter: Fighter, items: Iterable[Item]) -> Fighter:
    """With things from the armoury as well, and all that they give."""
    for item in items:
        if item.attacks:
            fighter = replace(fighter, weapons=(*fighter.weapons, wield(item)))
        else:
            is_ward = "Burns out" in item.keywords
            fighter = replace(
                fighter,
                armour=min(fighter.armour, item.armour),
                invulnerable=min(fighter.invulnerable, NEVER if is_ward else item.invulnerable),
                ward=min(fighter.ward, item.invulnerable if is_ward else NEVER),
                traits=tuple(dict.fromkeys(fighter.traits + item.keywords)),
                gear=(*fighter.gear, Gear(item.name)),
            )
        fighter = replace(fighter, psyker=fighter.psyker or item.psykers_only)
    return fighter


def appraise_custom(fighter: Fighter) -> Appraisal:
    """The build holds only its words. With no class of its own, it is left to be placed."""
    extras, problems = appraise_extras(fighter.extras)
    name = names.tidy(fighter.name)
    fighter = replace(
        fighter if fighter.weight else unplaced(fighter),
        name=name,
        base=names.tidy(fighter.base) or name,
        faction=names.tidy(fighter.faction) or NO_FACTION,
        psyker=fighter.psyker or any(weapon.type == "Psychic" for weapon in fighter.weapons),
        weapons=tuple(_tidy_weapon(weapon, problems) for weapon in fighter.weapons),
        traits=_spelled(fighter.traits, "fighter", "", problems),
        extras=extras,
        gear=tuple(Gear(text) for gear in fighter.gear if (text := names.tidy(gear.name))),
        story=names.tidy(fighter.story),
        imported=True,
    )
    build = Build(fighter.name, fighter.base, rules=fighter.extras, story=fighter.story)
    problems += text_problems(build)
    problems += _name_problems(fighter)
    problems += _body_problems(fighter)
    problems += _count_problems(fighter)
    for weapon in fighter.weapons:
        problems += (_about(weapon) + problem for problem in _weapon_problems(weapon))
    return Appraisal(build, fighter, list(dict.fromkeys(problems)), [])


def _tidy_weapon(weapon: Weapon, problems: list[str]) -> Weapon:
    strength = "".join(weapon.strength.split()).lower()
    return Weapon(
        names.tidy(weapon.name),
        weapon.type,
        _STRENGTH_SPELLINGS.get(strength, strength),
        weapon.ap,
        weapon.shots,
        weapon.hands,
        keywords=_spelled(weapon.keywords, keywords.bearer_of(weapon), _about(weapon), problems),
    )


def _about(weapon: Weapon) -> str:
    return f"{names.shorten(names.tidy(weapon.name), ITEM_NAME_LIMIT) or 'A weapon'}: "


def _spelled(
    texts: Iterable[str], bearer: keywords.Bearer, about: str, problems: list[str]
) -> tuple[str, ...]:
    good: dict[str, str] = {}
    for text in texts:
        try:
            keyword = keywords.spelled(text, bearer)
        except BadInput as error:
            problems += (about + problem for problem in error.problems)
            continue
        name, _ = split_keyword(keyword)
        if good.setdefault(name, keyword) != keyword:
            problems.append(f"{about}{name} is given twice.")
    return tuple(good.values())


def _name_problems(fighter: Fighter) -> Iterator[str]:
    items = [*(weapon.name for weapon in fighter.weapons), *(gear.name for gear in fighter.gear)]
    for texts, limit in (
        ([fighter.base, fighter.faction], names.NAME_LIMIT),
        (items, ITEM_NAME_LIMIT),
    ):
        for text in texts:
            if len(text) > limit:
                start = names.shorten(text, 24)
                yield f'"{start}" has {len(text)} characters; {limit} is the limit.'


def _body_problems(fighter: Fighter) -> Iterator[str]:
    if fighter.hull or fighter.body == "walker":
        yield "A custom fighter is infantry or a monster, not a walker (F10)."
    for key, label in LABELS.items():
        if not least(key) <= getattr(fighter.profile, key) <= HIGHEST:
            yield f"{label} must be from {least(key)} to {HIGHEST} (F10)."
    saves = {"armour": fighter.armour, "invulnerable": fighter.invulnerable, "field": fighter.ward}
    for kind, save in saves.items():
        if not 2 <= save <= NEVER:
            yield f"The {kind} save must be from 2+ to 6+, or none (F10)."
    if not 0 <= fighter.datasheet_wounds <= MOST_DATASHEET_WOUNDS:
        yield f"A datasheet has at most {MOST_DATASHEET_WOUNDS} Wounds."
    if not 0 <= fighter.points <= MOST_POINTS:
        yield f"Points must be from 0 to {MOST_POINTS:,} (F10)."
    elif fighter.weight and fighter.weight != "titan" and not fighter.placed:
        weight = CLASSES[fighter.weight]
        if fighter.points > weight.most_points:
            yield f"A {weight.title} costs {weight.most_points} points at most (F6)."


def _count_problems(fighter: Fighter) -> Iterator[str]:
    if len(fighter.weapons) > MOST_WEAPONS:
        yield f"It has {len(fighter.weapons)} weapons; {MOST_WEAPONS} is the limit (F10)."
    if (powers := sum(weapon.type == "Psychic" for weapon in fighter.weapons)) > MOST_POWERS:
        yield f"It has {powers} psychic powers; {MOST_POWERS} is the limit (F10)."
    if len(fighter.gear) > MOST_GEAR:
        yield f"It has {len(fighter.gear)} pieces of gear; {MOST_GEAR} is the limit (F10)."
    if {"Bike", "Flight"} <= set(fighter.traits):
        yield "Bike and Flight: a fighter has one of them at most (F9)."


def _weapon_problems(weapon: Weapon) -> Iterator[str]:
    if not weapon.name:
        yield "It needs a name."
    if not _STRENGTH.fullmatch(weapon.strength):
        yield f"Strength must be User, x2, +1 to +9, or a number from 1 to {HIGHEST} (F10)."
    elif not keywords.can_wound(weapon):
        yield "Strength X wounds only through a keyword, such as Poisoned 4."
    if not 1 <= weapon.ap <= NEVER:
        yield "AP must be from 1 to 6, or none (F10)."
    most_shots = MOST_POWER_SHOTS if weapon.type == "Psychic" else MOST_SHOTS
    if weapon.type == "Melee" and weapon.shots != 1:
        yield "A melee weapon has no shots. If it is a gun, give its type."
    elif not 1 <= weapon.shots <= most_shots:
        yield f"Shots must be from 1 to {most_shots} (F10)."
    if not 0 <= weapon.hands <= 2:
        yield "It takes 0, 1 or 2 hands."
    if len(weapon.keywords) > MOST_KEYWORDS:
        yield f"It has {len(weapon.keywords)} keywords; {MOST_KEYWORDS} is the limit (F10)."
