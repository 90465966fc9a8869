"""From an uploaded file to a tree of elements, within limits that keep a hostile file cheap."""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from formats import file_kinds, text_files
from formats.rosters import json_tree
from rules.errors import BadInput

SIZE_LIMIT = 5 * 2**20
UNPACKED_LIMIT = 20 * 2**20
DEPTH_LIMIT = 64
MOST_ELEMENTS = 200_000
"""About twice as many as a real roster of the largest size would have."""
MOST_ATTRIBUTES = 1_000_000
MOST_IN_A_TAG = 100
MOST_NAMES = 1000
"""Of elements and attributes. The parser keeps several copies of each."""
MOST_ZIPPED_FILES = 1000

SUFFIXES = (".ros", ".rosz", ".json")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ENTRY = b"PK\x01\x02"
# The parser copies a namespace into every name that uses it.
_LONG_NAMESPACE = re.compile(r"""xmlns(?<=\sxmlns)[^\s=]*+\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
# It also reads a whole tag before anything can stop it.
_CROWDED_TAG = re.compile(
    rf"""<(?![!?])(?:[^<>"']*+(?:"[^<"]*+"|'[^<']*+')){{{MOST_IN_A_TAG + 1}}}"""
)
_NOT_A_ROSTER = "That is not a BattleScribe roster. Save the list as .ros, .rosz or .json."
_TOO_MANY_ELEMENTS = f"That roster is too large: it has over {MOST_ELEMENTS:,} elements."
_TOO_MANY_ATTRIBUTES = f"That roster is too large: it has over {MOST_ATTRIBUTES:,} attributes."
_CROWDED = f"That roster has an element with over {MOST_IN_A_TAG} attributes."
_TOO_DEEP = f"That roster is nested more than {DEPTH_LIMIT} levels deep."
_ONLY_NAMES = (
    "That is an army list as text, like the official app's export. It has names and points but no "
    "profiles, so there is nothing to fight with. Build the list in New Recruit or BattleScribe, "
    "and export it as .ros, .rosz or .json."
)
_PRICED_LINE = re.compile(rb"[0-9] ?(?:points|pts)[^\n()\[\]]{0,20}[)\]]", re.IGNORECASE)


def tree(data: bytes) -> Element:
    """The roster element, with no namespaces in its tags."""
    file_kinds.check(data, SIZE_LIMIT, file_kinds.ROSTER)
    if data.startswith(_ZIP):
        data = _unzip(data)
    if is_text_export(data):
        raise BadInput(_ONLY_NAMES)
    if data.startswith(_ZIP) or not file_kinds.looks_like_roster(data):
        raise BadInput(_NOT_A_ROSTER)
    text = text_files.as_text(data).lstrip("\ufeff \t\n").rstrip("\x1a")
    if text.startswith("```"):
        text = text.partition("\n")[2].strip().removesuffix("```")
    return _from_xml(text) if text.startswith("<") else _from_json(text)


def is_text_export(data: bytes) -> bool:
    """A list for people to read, with lines like "Captain (80 points)", and none like a = 1."""
    start = data[:4000].replace(b"\0", b"")
    is_plain = not (file_kinds.looks_like_roster(data) or re.search(rb"\w *=", start))
    return is_plain and bool(_PRICED_LINE.search(start))


def _from_json(text: str) -> Element:
    # Each of these may become an object in memory before the builder can count it.
    if text.count("{") + text.count("[") > 2 * MOST_ELEMENTS:
        raise BadInput(_TOO_MANY_ELEMENTS)
    if text.count(",") > MOST_ATTRIBUTES:
        raise BadInput(_TOO_MANY_ATTRIBUTES)
    try:
        return json_tree.parse(text, _Builder())
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None


def _from_xml(text: str) -> Element:
    _check_cost(text)
    parser = DefusedXMLParser(target=_Builder(), forbid_dtd=True)
    try:
        parser.feed(text)
        root: Element = parser.close()
    except DefusedXmlException:
        raise BadInput("A roster may not declare XML entities or a DOCTYPE.") from None
    except ParseError as error:
        raise BadInput(f"The roster's XML is broken: {error}. Save it again.") from None
    if root.tag != "roster":
        raise BadInput(_NOT_A_ROSTER)
    return root


def _check_cost(text: str) -> None:
    if text.count("<") > 2 * MOST_ELEMENTS + 1:
        raise BadInput(_TOO_MANY_ELEMENTS)
    if text.count("=") > MOST_ATTRIBUTES:
        raise BadInput(_TOO_MANY_ATTRIBUTES)
    if _CROWDED_TAG.search(text):
        raise BadInput(_CROWDED)
    if _LONG_NAMESPACE.search(text):
        raise BadInput(_NOT_A_ROSTER)


def _unzip(data: bytes) -> bytes:
    if data.count(_ZIP_ENTRY) > MOST_ZIPPED_FILES:
        raise BadInput(f"That ZIP archive has over {MOST_ZIPPED_FILES:,} files. Attach one roster.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entry = _roster_in(archive)
            with archive.open(entry) as file:
                unpacked = file.read(UNPACKED_LIMIT + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError):
        raise BadInput("That .rosz is damaged or has a password. Save it again.") from None
    return unpacked


def _roster_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    entries = [e for e in archive.infolist() if not re.search(r"^__MACOSX/|/$", e.filename)]
    entries = [e for e in entries if e.filename.lower().endswith((".ros", ".json"))] or entries
    if len(entries) != 1:
        raise BadInput("That is a ZIP archive, but a .rosz must hold exactly one roster.")
    [entry] = entries
    # zipfile never returns more than the declared size, so a false one gains nothing.
    text_files.check_size(entry.file_size, UNPACKED_LIMIT, "an unpacked roster")
    # With other methods, it unpacks without bound before it cuts to that size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("That .rosz is packed in an unusual way. Attach the .ros inside it.")
    return entry


class _Builder(TreeBuilder):
    """Stops at a limit as soon as it is passed, not after the tree is built."""

    def __init__(self) -> None:
        super().__init__()
        self._depth = self._elements = 0
        self._names: set[str] = set()

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self._depth += 1
        self._elements += 1
        if self._depth > DEPTH_LIMIT:
            raise BadInput(_TOO_DEEP)
        if self._elements > MOST_ELEMENTS:
            raise BadInput(_TOO_MANY_ELEMENTS)
        if len(attrs) > MOST_IN_A_TAG:
            raise BadInput(_CROWDED)
        self._names.update(attrs, [tag])
        if len(self._names) > MOST_NAMES:
            raise BadInput(_NOT_A_ROSTER)
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])
