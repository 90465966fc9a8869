"""A file that should hold a fighter: a fighter file, or a roster with characters in it."""

from formats import fighter_file, file_kinds
from formats.rosters import reader, unpack
from formats.rosters.model import Roster
from rules.fighters.assembly import Appraisal
from rules.fighters.catalogue import Catalogue


def expected(filename: str) -> tuple[int, str]:
    """The size limit and the kind of file, as far as its name shows them."""
    if filename.lower().endswith(".toml"):
        return fighter_file.SIZE_LIMIT, file_kinds.FIGHTER
    return unpack.SIZE_LIMIT, file_kinds.ROSTER


def read(filename: str, data: bytes, catalogue: Catalogue) -> Appraisal | Roster:
    """No TOML file begins as XML, JSON or a zip does, so the content can overrule the name."""
    is_roster = file_kinds.looks_like_roster(data) or unpack.is_text_export(data)
    if is_roster or filename.lower().endswith(unpack.SUFFIXES):
        return reader.read(data, catalogue)
    return fighter_file.read(data, catalogue)
