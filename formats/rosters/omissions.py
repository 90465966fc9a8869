"""The figures in a roster for which a duel has no use, so that none goes unmentioned."""

from collections.abc import Sequence

from formats.rosters import values, weapons
from formats.rosters.editions import Edition
from formats.rosters.selections import ProfileRow
from rules import names
from rules.fighters.custom import MOST_WEAPONS

_OF_A_MODEL = {"m": "Move", "oc": "OC", "cl": "Cool", "wp": "Willpower", "in": "Intelligence"}


def figures(model: ProfileRow, items: Sequence[ProfileRow], edition: Edition) -> tuple[str, ...]:
    arms = list({row.name: row for row in items if row.is_weapon}.values())[:MOST_WEAPONS]
    found = []
    damage = [
        f"{weapons.name_of(row)} {names.shorten(text, 8)}"
        for row in arms
        if values.compact(text := row.values.get("d", "")) not in (*values.BLANKS, "1")
    ]
    if damage:
        found.append(f"Damage ({', '.join(damage)}), as every wound costs one")
    if edition is Edition.TENTH and _have_skills_of_their_own(arms):
        found.append("each weapon's own skill and melee Attacks, as a fighter has one of each")
    found += [label for key, label in _OF_A_MODEL.items() if key in model.values]
    if edition is not Edition.CLASSIC and not all(map(weapons.is_melee, arms)):
        found.append("ranges")
    return tuple(found)


def _have_skills_of_their_own(arms: Sequence[ProfileRow]) -> bool:
    melee = {(row.values.get("ws"), row.values.get("a")) for row in arms if weapons.is_melee(row)}
    guns = {values.roll(row.values.get("bs", "")) for row in arms} - {None}
    return len(melee) > 1 or len(guns) > 1
