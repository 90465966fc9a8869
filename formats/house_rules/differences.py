"""What changes between two sets of rules, a line for each entry."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from rules import names
from rules.combat.checks import NEVER
from rules.duel.changes import Changes
from rules.duel.recipes import Recipe
from rules.duel.repertoire import specials_with
from rules.fighters.catalogue import Base, UpgradePrice, label_of
from rules.fighters.model import Build
from rules.fighters.summary import extra_label
from rules.ruleset import SECTIONS, Ruleset, standard


def differences(old: Ruleset, new: Ruleset) -> list[str]:
    lines = [f"Economy: {change}" for change in _changes(old.codex.economy, new.codex.economy)]
    skirmishes = old.codex.skirmish_rules, new.codex.skirmish_rules
    lines += [f"Skirmish: {change}" for change in _changes(*skirmishes)]
    for section in SECTIONS:
        before, after = (_by_label(rules, section) for rules in (old, new))
        for label, entry in after.items():
            if label not in before:
                lines.append(f"New in {section}, {label}: {_described(entry)}")
            elif entry != before[label]:
                changes = "; ".join(_changes(before[label], entry))
                lines.append(f"{section.title()}, {label}: {changes}")
        lines += [f"Gone from {section}: {label}" for label in before if label not in after]
    was, now = (tuple(map(label_of, rules.catalogue.banned)) for rules in (old, new))
    if was != now:
        lines.append(f"Banned: {_shown(was)} → {_shown(now)}")
    return [*_fighting(old.changed, new.changed), *lines]


def _fighting(old: Changes, new: Changes) -> Iterator[str]:
    """The read, and the standard attacks."""
    if old.read != new.read:
        yield f"The read: {new.read.summary}" if new.read else "The read is gone."
    before, after = specials_with((), old), specials_with((), new)
    for key, special in after.items():
        was = before.get(key)
        told = []
        if new.read and not (old.read and was and was.family == special.family):
            told.append(f"{special.family.title()}.")
        if not was or was.summary != special.summary:
            told.append(special.summary)
        if told:
            yield f"Attacks, {special.name}: {' '.join(told)}"
    yield from (f"Gone from attacks: {was.name}" for key, was in before.items() if key not in after)


def _by_label(rules: Ruleset, section: str) -> dict[str, Any]:
    if section == "buildings":  # A pack may rename one, and it is still the same building.
        usual = {kind.key: kind.name for kind in standard().codex.buildings}
        return {usual[kind.key]: kind for kind in rules.codex.buildings}
    label = "{0.name} ({0.faction})" if section == "units" else "{0.name}"
    return {label.format(entry): entry for entry in map(_readable, rules.entries(section))}


def _readable(entry: Any) -> Any:
    if isinstance(entry, UpgradePrice):
        return structs.replace(entry, name=label_of(entry.name))
    if isinstance(entry, Base):
        return structs.replace(entry, banned=tuple(map(label_of, entry.banned)))
    if not isinstance(entry, Build):
        return entry
    return structs.replace(
        entry,
        upgrades=tuple(map(label_of, entry.upgrades)),
        rules=tuple(map(extra_label, entry.rules)),
        rename={label_of(real): alias for real, alias in entry.rename.items()},
    )


def _changes(old: Struct, new: Struct) -> Iterator[str]:
    for field in structs.fields(new):
        was, now, name = (
            getattr(old, field.name),
            getattr(new, field.name),
            _words(field.encode_name),
        )
        if isinstance(was, Struct) and isinstance(now, Struct):
            yield from (f"{name} {change}" for change in _changes(was, now))
        elif was != now and name != "since":
            is_save = name in ("ap", "invulnerable", "armour") and not hasattr(new, "key")
            was, now = (None if is_save and each == NEVER else each for each in (was, now))
            sign = "%" if name in ("mining", "skirmish army") else ""
            yield f"{name} {_shown(was)}{sign} → {_shown(now)}{sign}"


def _described(entry: Struct) -> str:
    if isinstance(entry, Recipe):
        return f"{', '.join(filter(None, (entry.kind, entry.family)))}. {entry.summary}"
    values = ((f, getattr(entry, f.name)) for f in structs.fields(entry) if f.name != "name")
    return "; ".join(f"{_words(f.name)} {_shown(v)}" for f, v in values if v not in (f.default, {}))


def _words(field: str) -> str:
    return field.replace("_", " ")


def _shown(value: object) -> str:
    if isinstance(value, Struct):
        return f"{getattr(value, 'name', '')} ({_described(value)})".strip()
    if isinstance(value, dict):
        value = tuple(f"{key} {each}" for key, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(names.tally(map(_shown, value))) or "none"
    return "none" if value in (None, "") else str(value)
