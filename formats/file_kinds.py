"""Telling someone who has brought the wrong kind of file what it is."""

import re
from pathlib import PurePath

import filetype

from formats import text_files
from rules import names
from rules.errors import BadInput

FIGHTER = "a fighter file"
PACK = "a pack of house rules"
ROSTER = "a BattleScribe roster"
RECORD = "a game record"

_ZIP, _JSON, _XML, _WORD = "a ZIP archive", "JSON", "a web page or other XML", "a Word document"
_FORMS = {
    FIGHTER: "A fighter file is plain text, in TOML, and an army list is .ros, .rosz or .json.",
    PACK: "A pack is plain text, in TOML.",
    ROSTER: "Save the list as .ros, .rosz or .json.",
    RECORD: "A record is the JSON file of a finished game.",
}
_MAY_LOOK_LIKE = {ROSTER: (ROSTER, _ZIP, _XML, _JSON), RECORD: (_JSON,)}
_BY_EXTENSION = {
    **dict.fromkeys(("ros", "rosz"), ROSTER),
    **dict.fromkeys(("doc", "docx"), _WORD),
    **dict.fromkeys(("html", "xml"), _XML),
    "jpeg": "a JPG picture",
    "json": _JSON,
    "rtf": "a rich text (RTF) document",
    "zip": _ZIP,
}
_PADDING = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
"""Byte order marks, white space, and the empty half of a UTF-16 letter."""
_FENCE = re.compile(rb"\A```\w*\s+")
"""Of a Markdown code block, which is how a long paste reaches Discord."""


def wrong(found: str, wanted: str) -> BadInput:
    return BadInput(f"That is {found}, not {wanted}. {_FORMS[wanted]}")


def check(data: bytes, limit: int, wanted: str) -> None:
    """The kind comes before the size, since no smaller picture would do either."""
    if not data.strip(_PADDING):
        raise BadInput(f"That file is empty. {_FORMS[wanted]}")
    _refuse_other(_by_content(data), wanted)
    text_files.check_size(len(data), limit, wanted)


def check_unopened(filename: str, size: int, limit: int, wanted: str) -> None:
    """A file that is too large to fetch can be judged only by its name."""
    if size > limit:
        _refuse_other(_by_extension(PurePath(filename).suffix[1:].lower()), wanted)
    text_files.check_size(size, limit, wanted)


def looks_like_roster(data: bytes) -> bool:
    return _by_content(data) in _MAY_LOOK_LIKE[ROSTER]


def _refuse_other(found: str | None, wanted: str) -> None:
    if found and found not in _MAY_LOOK_LIKE.get(wanted, ()):
        raise wrong(found, wanted)


def _by_content(data: bytes) -> str | None:
    start = data.lstrip(_PADDING)[:1000].replace(b"\0", b"")
    start = _FENCE.sub(b"", start)
    if start.startswith(b"<"):
        return ROSTER if b"<roster" in start else _XML
    if re.match(rb"\{(?!\\rtf)|\[\s*\{", start):
        return _JSON
    extension = filetype.guess_extension(data)
    if extension == "zip" and b".ros" in start:
        return ROSTER
    return _by_extension(extension) if extension else None


def _by_extension(extension: str) -> str | None:
    if extension in _BY_EXTENSION:
        return _BY_EXTENSION[extension]
    if kind := filetype.get_type(ext=extension):
        nouns = {"image": "picture", "video": "video", "audio": "recording"}
        noun = nouns.get(kind.mime.partition("/")[0], "file")
        return names.with_article(f"{extension.upper()} {noun}")
    return None
