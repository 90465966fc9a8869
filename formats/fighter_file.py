"""The fighter file: a build as TOML."""

from collections.abc import Iterable
from typing import Any

import msgspec
import tomli_w

from formats import text_files
from rules import names
from rules.errors import BadInput
from rules.fighters.assembly import Appraisal, appraise
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Extra

SIZE_LIMIT = 64 * 1024
MOST_ENTRIES = 40


def write(build: Build) -> bytes:
    return tomli_w.dumps(msgspec.to_builtins(build)).encode()


def read(data: bytes, catalogue: Catalogue | None = None) -> Appraisal:
    """Raises BadInput if the file is not TOML; any other problem is in the appraisal."""
    text_files.check_size(len(data), SIZE_LIMIT, "a fighter file")
    return from_table(text_files.parse_toml(text_files.as_text(data)), catalogue)


def from_table(table: dict[str, Any], catalogue: Catalogue | None = None) -> Appraisal:
    reader = _FighterReader()
    fields = reader.fields(table, Build.__struct_fields__)
    renames = reader.table(fields.get("rename", {}), "rename")
    build = Build(
        name=reader.text(fields.get("name", ""), "name"),
        base=reader.text(fields.get("base", ""), "base"),
        wargear=reader.texts(fields.get("wargear", []), "wargear"),
        upgrades=reader.texts(fields.get("upgrades", []), "upgrades"),
        rules=tuple(map(reader.extra, reader.entries(fields.get("rules", []), "rules"))),
        rename={real: reader.text(alias, "rename") for real, alias in renames.items()},
        story=reader.text(fields.get("story", ""), "story"),
    )
    appraisal = appraise(build, catalogue)
    return appraisal._replace(problems=list(dict.fromkeys(reader.problems + appraisal.problems)))


class _FighterReader:
    """Takes what it can from each value, and notes what it cannot."""

    def __init__(self) -> None:
        self.problems: list[str] = []

    def fields(self, table: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in self.table(table, "The file").items():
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

    def entries(self, value: object, field: str) -> list[object]:
        entries = value if isinstance(value, list) else [value]
        if len(entries) > MOST_ENTRIES:
            self.problems.append(f"{field} has more than {MOST_ENTRIES} entries.")
        return entries[:MOST_ENTRIES]

    def texts(self, value: object, field: str) -> tuple[str, ...]:
        texts = (self.text(entry, f"Each entry of {field}") for entry in self.entries(value, field))
        return tuple(text for text in texts if text.strip())

    def extra(self, value: object) -> Extra:
        fields = (
            self.fields(value, Extra.__struct_fields__)
            if isinstance(value, dict)
            else {"key": value}
        )
        return Extra(
            *(self.text(fields.get(f, ""), f"A rule's {f}") for f in Extra.__struct_fields__)
        )
