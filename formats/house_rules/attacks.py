"""The parts of a pack that change how duels are fought: the read, and the standard attacks."""

from typing import Any

from msgspec import UNSET, UnsetType

from formats.house_rules.fields import FilePosition, overlay
from rules.duel.changes import BEATS, NO_CHANGES, AttackChange, Changes, Read
from rules.duel.recipes import Recipe
from rules.duel.repertoire import specials_with
from rules.duel.specials import SPECIALS, Special

_ONE_BLOW = ("attacks", "halve_attacks")
_IGNORED = {
    "decapitation": _ONE_BLOW,
    "fall-on": (*_ONE_BLOW, "strength", "blunted"),
    "ruins-of-the-spirit": (
        *(*_ONE_BLOW, "strength", "halve_strength", "blunted"),
        *("initiative", "strikes_last", "wound_penalty"),
    ),
    "parry": ("halve_attacks",),
    "quick-draw": ("halve_attacks",),
    "energy-surge": ("blunted",),
    "mind-thaw": ("initiative", "strikes_last"),
}
"""Effects on its user that a standard attack overrides, or has already."""


class ChangesReader:
    """Starts from the changes of the rules that the pack extends."""

    def __init__(self, inherited: Changes) -> None:
        self.read = inherited.read
        self.changed = {change.name: change for change in inherited.attacks}
        self.removed = list(inherited.removed)
        self._given: set[str] = set()

    def set_read(self, place: FilePosition, table: object) -> None:
        known = len(place.problems.found)
        self.read = overlay(place, Read, self.read or Read(), table)
        if self.read and not self.read.prize and len(place.problems.found) == known:
            place.note("Winning it would have no effect. Give it one, such as wounds = 1.")

    def change(self, place: FilePosition, usual: Special, fields: dict[str, Any]) -> None:
        if usual.key in self._given:
            place.note("It is given twice.")
            return
        self._given.add(usual.key)
        if usual.key in self.removed:
            place.note("It is also removed. Leave out one or the other.")
        old = self.changed.get(usual.name, AttackChange(usual.name))
        known = len(place.problems.found)
        change = self.changed[usual.name] = overlay(place, AttackChange, old, fields) or old
        if len(place.problems.found) == known:
            _check_effects(place, usual, change)
        if change.family != old.family and not self.read:
            _note_idle_family(place)

    def remove(self, place: FilePosition, usual: Special) -> None:
        if usual.kind == "plain":
            place.note("The plain attack cannot be removed: a missed deadline falls back on it.")
            return
        self.changed.pop(usual.name, None)
        self.removed.append(usual.key)

    def check_recipe(self, place: FilePosition, recipe: Recipe) -> None:
        if recipe.family and not self.read:
            _note_idle_family(place)

    def finish(self, place: FilePosition, recipes: tuple[Recipe, ...]) -> Changes | UnsetType:
        removed = tuple(key for key in SPECIALS if key in self.removed)
        changes = Changes(self.read, tuple(self.changed.values()), removed)
        if self.read and self.read.prize:
            specials = specials_with(recipes, changes).values()
            open_to_all = {each.family for each in specials if each.is_always_open}
            for family in (each for each in BEATS if each not in open_to_all):
                place.note(f"{family.title()} needs an attack that every fighter can always use.")
        return UNSET if changes == NO_CHANGES else changes


def _check_effects(place: FilePosition, usual: Special, change: AttackChange) -> None:
    if not (change.own.words or change.foe.words) and (change.replace or not change.family):
        place.note("It has no effect. Give it one, such as self = { strength = 1 }.")
    for effect in () if change.replace else _IGNORED.get(usual.key, ()):
        if getattr(change.own, effect):
            place.at("self").note(f"{effect} would have no effect on {usual.name}.")


def _note_idle_family(place: FilePosition) -> None:
    place.on("family").note("family would have no effect without a [read].")
