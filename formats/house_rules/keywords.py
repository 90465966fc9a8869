"""Which keywords do something where. One that would do nothing is a mistake in a pack."""

from collections.abc import Collection, Iterable

from formats.house_rules.fields import FilePosition
from rules import names
from rules.combat import map_keywords as campaign
from rules.combat.weapons import split_keyword
from rules.fighters import keywords as duel

_NUMBERED = duel.NUMBERED | {"Psyker": range(1, 5)}
_MAP_MELEE_ONLY = {"+1 A", "Specialist Weapon", "Two-handed", "Unwieldy"}
_MAP_SHOT_ONLY = {
    *("Barrage", "Blast", "Gets Hot", "Homing", "Ignores Cover"),
    *("Large Blast", "Melta", "Pinning", "Template", "Witchfire"),
}

USEFUL: dict[str, Collection[str]] = {
    "unit": campaign.ON_UNITS,
    "campaign gun": campaign.ON_ATTACK.by_keyword.keys() - _MAP_MELEE_ONLY,
    "campaign melee weapon": campaign.ON_ATTACK.by_keyword.keys() - _MAP_SHOT_ONLY,
    "base": set(duel.USEFUL["fighter"]) - {"Burns out"},
    "worn item": duel.USEFUL["fighter"],
    "duel melee weapon": duel.USEFUL["melee weapon"],
    "duel gun or power": duel.USEFUL["gun or power"],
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
