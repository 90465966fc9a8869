"""Which keywords do something where. One that would do nothing is a mistake in a pack."""

from collections.abc import Collection, Iterable

from formats.house_rules.fields import FilePosition
from rules import names
from rules.combat import map_keywords as campaign
from rules.combat.weapons import split_keyword
from rules.duel import keywords as duel

_NUMBERED = {"Poisoned": range(2, 7), "Save cap": range(2, 7), "Psyker": range(1, 5)}
# Lower-case hooks are extra rules and marks, which are not written as keywords.
_DUEL_ATTACK = {name for name in duel.ON_ATTACK.by_keyword if not name.islower()}
_DUEL_MELEE_ONLY = {"Master-crafted", "Stun", "Unwieldy"}
_DUEL_SHOT_ONLY = {"Gets Hot", "Template"}
_EACH_ROUND = {"+1 A", "Enemy -1 A", "Rage"}
_MAP_MELEE_ONLY = {"+1 A", "Specialist Weapon", "Two-handed", "Unwieldy"}
_MAP_SHOT_ONLY = {
    *("Barrage", "Blast", "Gets Hot", "Homing", "Ignores Cover"),
    *("Large Blast", "Melta", "Pinning", "Template", "Witchfire"),
}

_WORN = _DUEL_ATTACK | _EACH_ROUND | {"Bike", "Fleet", "Flight"}
USEFUL: dict[str, Collection[str]] = {
    "unit": campaign.ON_UNITS,
    "campaign gun": campaign.ON_ATTACK.by_keyword.keys() - _MAP_MELEE_ONLY,
    "campaign melee weapon": campaign.ON_ATTACK.by_keyword.keys() - _MAP_SHOT_ONLY,
    "base": _WORN,
    "worn item": _WORN | {"Burns out"},
    "duel melee weapon": (_DUEL_ATTACK - _DUEL_SHOT_ONLY) | _EACH_ROUND | {"Extra blow"},
    "duel gun or power": (_DUEL_ATTACK - _DUEL_MELEE_ONLY) | {"Blast"},
}
_ALL = sorted({name for useful in USEFUL.values() for name in useful})


def checked(place: FilePosition, keywords: Iterable[str], bearer: str) -> tuple[str, ...]:
    """The good ones, properly spelled."""
    good = []
    place = place.at("keywords")
    for keyword in keywords:
        text, number = split_keyword(names.shorten(keyword, 50))
        if not (name := place.find(text, _ALL, "keyword")):
            continue
        numbers = _NUMBERED.get(name)
        if name not in USEFUL[bearer]:
            place.note(f"{name} would have no effect on a {bearer}.")
        elif numbers and number not in numbers:
            place.note(f'{name} needs a number from {numbers[0]} to {numbers[-1]}: "{name} 3".')
        elif number and not numbers:
            place.note(f"{name} takes no number.")
        else:
            good.append(f"{name} {number}" if number else name)
    return tuple(dict.fromkeys(good))
