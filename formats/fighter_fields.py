"""The values in a fighter file, as people type them."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from rules import names
from rules.combat.checks import NEVER
from rules.errors import BadInput
from rules.fighters.model import Extra

Word = TypeVar("Word", bound=str)

MOST_ENTRIES = 40

_NONE = ("", "-", "–", "—", "none")


class FieldReader:
    """Takes what it can from each value, and notes what it cannot."""

    def __init__(self) -> None:
        self.problems: list[str] = []

    def fields(
        self, table: object, known: Iterable[str], field: str = "The file"
    ) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in self.table(table, field).items():
            try:
                name = names.find(key, known, str, "field")
            except BadInput as error:
                self.problems += error.problems
                continue
            if name in fields:
                self.problems.append(f"{name} is given twice.")
            fields[name] = value
        return fields

    def table(self, value: object, field: str) -> dict[str, Any]:
        if isinstance(value, dict) and len(value) <= MOST_ENTRIES:
            return value
        self.problems.append(f'{field} must be at most {MOST_ENTRIES} lines like key = "text".')
        return {}

    def text(self, value: object, field: str) -> str:
        if isinstance(value, str):
            return value
        self.problems.append(f"{field} must be text in quotes.")
        return ""

    def word(self, value: object, field: str, words: tuple[Word, ...]) -> Word:
        """One of `words`; the first if it is not."""
        try:
            return names.find(self.text(value, field) or words[0], words, str, field)
        except BadInput as error:
            self.problems += error.problems
            return words[0]

    def number(self, value: object, field: str, instead: int) -> int:
        if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value.strip()):
            return int(value)
        if isinstance(value, int) and not isinstance(value, bool):
            return value
        self.problems.append(f"{field} must be a whole number.")
        return instead

    def roll(self, value: object, field: str) -> int:
        """A save or an AP: 3, "3+", "4++", or "-" for none."""
        if isinstance(value, str):
            value = value.strip().lower().rstrip("+")
        return NEVER if value in _NONE else self.number(value, field, NEVER)

    def flag(self, value: object, field: str) -> bool:
        if not isinstance(value, bool):
            self.problems.append(f"{field} must be true or false, with no quotes.")
        return value is True

    def entries(self, value: object, field: str) -> list[object]:
        entries = value if isinstance(value, list) else [value]
        if len(entries) > MOST_ENTRIES:
            self.problems.append(f"{field} has more than {MOST_ENTRIES} entries.")
        return entries[:MOST_ENTRIES]

    def texts(self, value: object, field: str) -> tuple[str, ...]:
        texts = (self.text(entry, f"Each entry of {field}") for entry in self.entries(value, field))
        return tuple(text for text in texts if text.strip())

    def extras(self, value: object) -> tuple[Extra, ...]:
        return tuple(map(self._extra, self.entries(value, "rules")))

    def _extra(self, value: object) -> Extra:
        fields = (
            self.fields(value, Extra.__struct_fields__)
            if isinstance(value, dict)
            else {"key": value}
        )
        return Extra(
            *(self.text(fields.get(f, ""), f"A rule's {f}") for f in Extra.__struct_fields__)
        )
