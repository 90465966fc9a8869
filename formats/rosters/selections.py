"""One shape for what BattleScribe 1.15 and 2.x write differently."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from xml.etree.ElementTree import Element

from formats.rosters.values import stated_invulnerable
from rules import names
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS

MOST_CHARACTERISTICS = 40

_SYNONYMS = {"sv": "save", "move": "m", "movement": "m", "type": "unittype"}


@dataclass(frozen=True)
class ProfileRow:
    """What BattleScribe calls a profile: of a model, a weapon or an item."""

    name: str
    values: dict[str, str]
    """By folded name. The profile's type is not used: catalogues spell it as they like."""

    @property
    def is_model(self) -> bool:
        return len(self.values.keys() & LABELS.keys()) >= 3 or "front" in self.values

    @cached_property
    def invulnerable(self) -> int:
        """The best save that its descriptions give."""
        return min(map(stated_invulnerable, self.values.values()), default=NEVER)


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    kind: str
    number: int
    cost: str
    """As written. It covers all `number` of them, and none of the children."""
    categories: set[str]
    rules: list[str]
    models: list[ProfileRow]
    items: list[ProfileRow]
    children: list["Selection"]
    has_model: bool
    """Here or further down."""

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


def label(element: Element, attribute: str = "name") -> str:
    return names.shorten(names.tidy(element.get(attribute, "")[:300]), 80)


def under(element: Element, slot: str = "") -> list[Selection]:
    """The selections of a force or a selection. Version 1.15 files a force's in categories."""
    found = [_selection(each, slot) for each in element.iterfind("selections/selection")]
    for category in element.iterfind("categories/category"):
        found += under(category, label(category))
    return found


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
        kind=element.get("type", ""),
        number=int(number) if re.fullmatch(r"[1-9][0-9]{0,3}", number) else 1,
        cost=next(costs, element.get("points", "0")).strip(),
        categories={names.fold(category) for category in categories},
        rules=[label(rule) for rule in element.iterfind("rules/rule")],
        models=models,
        items=[row for row in rows if not row.is_model],
        children=children,
        has_model=bool(models) or any(child.has_model for child in children),
    )


def _row(element: Element) -> ProfileRow:
    values: dict[str, str] = {}
    for each in islice(element.iterfind("characteristics/characteristic"), MOST_CHARACTERISTICS):
        key, text = names.fold(label(each)), each.get("value") or each.text or ""
        values.setdefault(_SYNONYMS.get(key, key), " ".join(text[:2000].split()))
    return ProfileRow(label(element), values)
