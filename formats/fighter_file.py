"""The fighter file: a build as TOML."""

from collections.abc import Iterable
from typing import Any

import msgspec
import tomli_w

from formats import file_kinds, text_files, toml_text
from rules import names
from rules.errors import BadInput
from rules.fighters.assembly import Appraisal, appraise
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Extra
from rules.ruleset import SECTIONS

SIZE_LIMIT = 64 * 1024
MOST_ENTRIES = 40


def write(build: Build) -> bytes:
    return tomli_w.dumps(msgspec.to_builtins(build)).encode()


def read(data: bytes, catalogue: Catalogue | None = None) -> Appraisal:
    """Raises BadInput if the file is not a fighter's TOML; the appraisal has other problems."""
    file_kinds.check(data, SIZE_LIMIT, file_kinds.FIGHTER)
    table = toml_text.parse(toml_text.unfenced(text_files.as_text(data)), file_kinds.FIGHTER)
    keys = set(map(names.fold, table))
    if "base" not in keys and keys & {"economy", *SECTIONS}:
        raise BadInput(f"That is {file_kinds.PACK}, not {file_kinds.FIGHTER}.")
    return from_table(table, catalogue)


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
