"""Finding the characters in a unit, and what belongs to each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from formats.rosters import values
from formats.rosters.editions import Edition
from formats.rosters.selections import ProfileRow, Selection
from rules import names

_CHARACTER = re.compile(r"\b(character|ch)\b", re.IGNORECASE)
_HERESY_3_CHARACTER = re.compile(r"\b(command|champion|sergeant|paragon)\b", re.IGNORECASE)


class Candidate(NamedTuple):
    name: str
    row: ProfileRow | None
    selection: Selection
    """The one that holds its cost and wargear."""
    unit: Selection | None
    """The one above that."""
    heads_unit: bool = False
    """The unit is this character, perhaps with attendants, so its price and wargear are too."""

    @property
    def squad(self) -> Selection | None:
        """The unit that it is one of, unless that is another character whom it attends."""
        if self.heads_unit or self.unit is None:
            return None
        is_character = _is_tagged(self.unit) or any(
            _CHARACTER.search(row.values.get("type", "")) for row in self.unit.models
        )
        return None if self.unit.models and is_character else self.unit

    @property
    def holders(self) -> list[Selection]:
        return [self.selection, self.unit] if self.unit and self.heads_unit else [self.selection]

    @property
    def custom_name(self) -> str:
        return next(filter(None, (holder.custom_name for holder in self.holders)), "")

    def parts(self) -> list[Selection]:
        """Its own selections, and all that is under them but for other models."""
        found = [self.selection, *belongings(self.selection, self.row)]
        if self.unit and self.heads_unit:
            found += [self.unit, *belongings(self.unit, None)]
        return found


def in_unit(unit: Selection, edition: Edition) -> Iterator[Candidate]:
    return _search(unit, None, None, edition)


def belongings(selection: Selection, row: ProfileRow | None) -> Iterator[Selection]:
    """Everything under it, but for other models: a retinue, a transport, another character."""
    for child in selection.children:
        if not child.is_someone or (row and _stands_for(child, row, selection)):
            yield child
            yield from belongings(child, row)


def _stands_for(child: Selection, row: ProfileRow, parent: Selection) -> bool:
    """A unit may hold the profile, and a model under it the wargear."""
    if child.has_model:
        return any(model is row for model in child.models)
    if child.kind != "model" or child.number > 1:
        return False
    theirs, ours = names.fold(child.name), names.fold(row.name)
    return theirs == ours or (
        _is_tagged(parent)
        and parent.kind != "model"
        and (_is_tagged(child) or ours.startswith(theirs) or theirs.startswith(ours))
    )


def _search(
    selection: Selection, parent: Selection | None, grandparent: Selection | None, edition: Edition
) -> Iterator[Candidate]:
    holder, above = selection, parent
    # A promotion may carry the profile of the model that it was bought for.
    if parent and parent.kind == "model" and selection.kind == "upgrade" and not parent.models:
        holder, above = parent, grandparent
    heads = bool(selection.models and above and _heads(holder, above, edition))
    is_tagged = _is_tagged(holder) or bool(heads and above and _is_tagged(above))
    for row in _characters(selection, holder, is_tagged, edition):
        name = row.name or holder.name or "Nameless"
        yield Candidate(_without_bracket(name), row, holder, above, heads)
    if not selection.has_model and _is_tagged(selection) and not (parent and _is_tagged(parent)):
        shares_profile = parent is not None and parent.models
        if not shares_profile and (parent is None or selection.kind == "model"):
            yield Candidate(selection.name or "Nameless", None, selection, parent)
    for child in selection.children:
        yield from _search(child, selection, parent, edition)


def _characters(
    selection: Selection, holder: Selection, is_tagged: bool, edition: Edition
) -> Iterator[ProfileRow]:
    if edition.uses_rolls:
        # Its other profiles are its attendants', or its own when it is hurt.
        if is_tagged and selection.models:
            yield max(selection.models, key=_wounds)
        return
    pattern = _HERESY_3_CHARACTER if edition is Edition.HERESY_3 else _CHARACTER
    is_alone = len(holder.models) <= 1 and holder.number == 1
    previous = None
    for row in selection.models:
        unit_type = row.values.get("type", "")
        is_leader = is_tagged or (not unit_type and "hq" in holder.categories)
        if row != previous and (pattern.search(unit_type) or (is_alone and is_leader)):
            yield row
        previous = row


def _heads(holder: Selection, unit: Selection, edition: Edition) -> bool:
    if unit.models or unit.number > 1 or holder.number > 1:
        return False
    if edition is Edition.CLASSIC and not _is_tagged(unit):
        return False
    models = [each for each in unit.children if each.is_someone and each.kind != "unit"]
    if edition.uses_rolls and _is_tagged(unit) and models:
        named = [each for each in models if _is_tagged(each)]
        if named:
            return named == [holder]
        return holder is max(models, key=lambda each: max(map(_wounds, each.models), default=0))
    return models == [holder]


def _wounds(row: ProfileRow) -> int:
    return values.number(row.values.get("w", "")) or 0


def _without_bracket(name: str) -> str:
    """Ninth edition names a profile after its row of the damage table: "Tyrant [1] (7+ wounds)"."""
    return re.sub(r" ?(\[[0-9]\]|\([0-9][^()]*wounds[^()]*\))", "", name, flags=re.I) or name


def _is_tagged(selection: Selection) -> bool:
    return not selection.categories.isdisjoint(("character", "independentcharacter"))
