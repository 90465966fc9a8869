"""The fighter file, in TOML. Format 1 holds a build, and format 2 a custom fighter."""

from typing import Any

import msgspec
import tomli_w

from formats import custom_fighter_file, file_kinds, text_files, toml_text
from formats.fighter_fields import FieldReader
from rules import names
from rules.errors import BadInput
from rules.fighters.assembly import Appraisal, appraise
from rules.fighters.catalogue import Catalogue, standard
from rules.fighters.model import Build, Fighter
from rules.ruleset import SECTIONS

SIZE_LIMIT = 64 * 1024


def write(fighter: Build | Fighter) -> bytes:
    """A build is written with no format number, so that every release reads it."""
    if isinstance(fighter, Build):
        return tomli_w.dumps(msgspec.to_builtins(fighter)).encode()
    return tomli_w.dumps(custom_fighter_file.to_table(fighter)).encode()


def read(data: bytes, catalogue: Catalogue | None = None) -> Appraisal:
    """Raises BadInput if the file is not a fighter's TOML; the appraisal has other problems.

    A custom fighter is marked `imported`, and may have yet to be placed in a class.
    """
    file_kinds.check(data, SIZE_LIMIT, file_kinds.FIGHTER)
    table = toml_text.parse(toml_text.unfenced(text_files.as_text(data)), file_kinds.FIGHTER)
    keys = set(map(names.fold, table))
    if not keys & {"base", "profile", "format"} and keys & {"economy", *SECTIONS}:
        raise BadInput(f"That is {file_kinds.PACK}, not {file_kinds.FIGHTER}.")
    return from_table(table, catalogue)


def from_table(table: dict[str, Any], catalogue: Catalogue | None = None) -> Appraisal:
    reader, catalogue = FieldReader(), catalogue or standard()
    folded = {names.fold(key): value for key, value in table.items()}
    number = reader.number(folded.get("format", 1), "format", 1)
    if not 1 <= number <= custom_fighter_file.FORMAT:
        raise BadInput("That fighter file is in a format that this version of the bot cannot read.")
    table = {key: value for key, value in table.items() if names.fold(key) != "format"}
    if number == custom_fighter_file.FORMAT or "profile" in folded:
        appraisal = custom_fighter_file.from_table(table, reader, catalogue)
    else:
        appraisal = appraise(_build(table, reader), catalogue)
    return appraisal._replace(problems=list(dict.fromkeys(reader.problems + appraisal.problems)))


def _build(table: dict[str, Any], reader: FieldReader) -> Build:
    fields = reader.fields(table, Build.__struct_fields__)
    renames = reader.table(fields.get("rename", {}), "rename")
    return Build(
        name=reader.text(fields.get("name", ""), "name"),
        base=reader.text(fields.get("base", ""), "base"),
        wargear=reader.texts(fields.get("wargear", []), "wargear"),
        upgrades=reader.texts(fields.get("upgrades", []), "upgrades"),
        rules=reader.extras(fields.get("rules", [])),
        rename={real: reader.text(alias, "rename") for real, alias in renames.items()},
        story=reader.text(fields.get("story", ""), "story"),
    )
