"""One shape for what each version of BattleScribe, and each edition, writes differently."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice
from xml.etree.ElementTree import Element

from formats.rosters import saves
from formats.rosters.saves import Protection
from rules import names
from rules.combat.profile import LABELS

MOST_CHARACTERISTICS = 40
MOST_RULES = 40
"""That are read on one selection."""

_SYNONYMS = {
    **dict.fromkeys(("sv", "sav"), "save"),
    **dict.fromkeys(("move", "movement"), "m"),
    **dict.fromkeys(("strength", "str", "rs", "sm"), "s"),
    **dict.fromkeys(("abilities", "keywords", "specialrules"), "rules"),
    **dict.fromkeys(("remainingw", "remainingwounds", "woundsremaining"), "remaining"),
    "attacks": "a",
    "frontarmour": "front",
    "r": "range",
    "unittype": "type",
}


@dataclass(frozen=True)
class ProfileRow:
    """What BattleScribe calls a profile: of a model, a weapon or an item."""

    name: str
    values: dict[str, str]
    """By folded name. The profile's type is not used: catalogues spell it as they like."""

    @property
    def is_weapon(self) -> bool:
        return "ap" in self.values and "s" in self.values and "t" not in self.values

    @property
    def is_damage_table(self) -> bool:
        return "remaining" in self.values and "t" not in self.values

    @property
    def is_model(self) -> bool:
        has_profile = len(self.values.keys() & LABELS.keys()) >= 3 or "front" in self.values
        return has_profile and not (self.is_weapon or self.is_damage_table)

    @cached_property
    def saves(self) -> Protection:
        """The best that its descriptions give. A psychic power's lasts only a turn."""
        texts = () if "warpcharge" in self.values else self.values.values() or [""]
        return reduce(
            Protection.best, (saves.stated(self.name, text) for text in texts), Protection()
        )


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    custom_name: str
    """What its owner calls it."""
    kind: str
    number: int
    cost: str
    """As written. It covers all `number` of them, and none of the children."""
    categories: set[str]
    factions: list[str]
    rules: list[ProfileRow]
    models: list[ProfileRow]
    items: list[ProfileRow]
    children: list["Selection"]
    has_model: bool
    """Here or further down."""

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @cached_property
    def weapons(self) -> list[ProfileRow]:
        return [row for row in self.items if row.is_weapon]

    @cached_property
    def is_free(self) -> bool:
        """With all that is under it."""
        return not self.cost.strip("0.") and all(child.is_free for child in self.children)

    @cached_property
    def is_someone(self) -> bool:
        """A model or a unit, and not wargear that a catalogue has filed as one."""
        name = names.fold(self.name)
        is_weapon = any(names.fold(row.name) == name for row in self.weapons)
        return self.has_model or (self.kind in ("model", "unit") and not is_weapon)


def label(element: Element, attribute: str = "name") -> str:
    return names.shorten(names.tidy(element.get(attribute, "")[:300]), 80)


def under(element: Element) -> list[Selection]:
    return [_selection(each, slot) for each, slot in filed(element)]


def filed(element: Element, slot: str = "") -> Iterator[tuple[Element, str]]:
    """The selections of a force or a selection. Version 1.15 files a force's in categories."""
    yield from ((each, slot) for each in element.iterfind("selections/selection"))
    for category in element.iterfind("categories/category"):
        yield from filed(category, label(category))


def _selection(element: Element, slot: str) -> Selection:
    rows = [_row(each) for each in element.iterfind("profiles/profile")]
    models, children = [row for row in rows if row.is_model], under(element)
    costs = (
        cost.get("value", "")
        for cost in element.iterfind("costs/cost")
        if names.fold(label(cost)) in ("pts", "points", "pt")
    )
    number = element.get("number", "").strip()
    categories = [slot, *map(label, element.iterfind("categories/category"))]
    return Selection(
        name=label(element),
        custom_name=label(element, "customName"),
        kind=element.get("type", ""),
        number=int(number) if re.fullmatch(r"[1-9][0-9]{0,3}", number) else 1,
        cost=next(costs, element.get("points", "0")).strip(),
        categories={names.fold(category) for category in categories},
        factions=[category for category in categories if category.startswith("Faction")][:10],
        rules=[_rule(rule) for rule in islice(element.iterfind("rules/rule"), MOST_RULES)],
        models=models,
        items=[row for row in rows if not row.is_model],
        children=children,
        has_model=bool(models) or any(child.has_model for child in children),
    )


def _row(element: Element) -> ProfileRow:
    values: dict[str, str] = {}
    for each in islice(element.iterfind("characteristics/characteristic"), MOST_CHARACTERISTICS):
        key = names.fold(label(each))
        values.setdefault(_SYNONYMS.get(key, key), _line(each.get("value") or each.text))
    return ProfileRow(label(element), values)


def _rule(element: Element) -> ProfileRow:
    text = element.get("description") or element.findtext("description")
    return ProfileRow(label(element), {"description": _line(text)})


def _line(text: str | None) -> str:
    """Without the marks that New Recruit puts around keywords."""
    return names.tidy((text or "")[:2000].replace("^^", "").replace("**", ""))
