"""From an uploaded file to an XML tree, within limits that keep a hostile file cheap."""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from formats import text_files
from rules.errors import BadInput

SIZE_LIMIT = 5 * 2**20
UNPACKED_LIMIT = 20 * 2**20
DEPTH_LIMIT = 64
MOST_ELEMENTS = 200_000
"""About twice as many as a real roster of the largest size would have."""

SUFFIXES = (".ros", ".rosz")
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
# The parser copies a namespace into every name that uses it.
_LONG_NAMESPACE = re.compile(r"""xmlns[^\s=]{0,200}+\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
_NOT_A_ROSTER = "That is not a BattleScribe roster. Save the list as a .ros or .rosz file."


def is_roster(filename: str, data: bytes) -> bool:
    """No TOML file begins as XML or a zip does, so the content can overrule the name."""
    return _is_xml(data) or data.startswith(_ZIP) or filename.lower().endswith(SUFFIXES)


def tree(data: bytes) -> Element:
    """The roster element, with no namespaces in its tags."""
    text_files.check_size(len(data), SIZE_LIMIT, "a roster")
    data = _unzip(data) if data.startswith(_ZIP) else data
    if not _is_xml(data):
        raise BadInput(_NOT_A_ROSTER)
    text = text_files.as_text(data).lstrip("\ufeff \t\n").rstrip("\x1a")
    if _LONG_NAMESPACE.search(text):
        raise BadInput(_NOT_A_ROSTER)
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


def _is_xml(data: bytes) -> bool:
    return data.lstrip(_BEFORE_TEXT).startswith(b"<")


def _unzip(data: bytes) -> bytes:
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
    entries = [e for e in entries if e.filename.lower().endswith(".ros")] or entries
    if len(entries) != 1:
        raise BadInput("A .rosz must hold exactly one roster.")
    [entry] = entries
    # zipfile never returns more than the declared size, so a false one gains nothing.
    text_files.check_size(entry.file_size, UNPACKED_LIMIT, "an unpacked roster")
    # With other methods, it unpacks without bound before it cuts to that size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadInput("That .rosz is packed in an unusual way. Attach the .ros inside it.")
    return entry


class _Builder(TreeBuilder):
    """Stops at a limit as soon as it is passed, not after the tree is built."""

    _depth = _elements = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self._depth += 1
        self._elements += 1
        if self._depth > DEPTH_LIMIT:
            raise BadInput(f"That roster is nested more than {DEPTH_LIMIT} levels deep.")
        if self._elements > MOST_ELEMENTS:
            raise BadInput(f"That roster is too large: it has over {MOST_ELEMENTS:,} elements.")
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])
