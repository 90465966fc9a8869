"""A game's record as a file, within limits that keep a hostile one cheap to check."""

import gzip
import io
import zlib
from contextlib import suppress

import msgspec

from formats import file_kinds, text_files
from rules.errors import BadInput

MOST_MARKS = 4_000_000
"""Commas, colons and opening brackets, each of which may become an object in memory."""
LONGEST_KEY = 1000


class _DiceKeys(msgspec.Struct):
    """These are hashed again for every few dice."""

    secret: str = ""
    salt: str = ""


def unpacked(data: bytes, size_limit: int) -> bytes:
    """The JSON in a file, which may be gzipped."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(size_limit + 1)
        except (OSError, EOFError, zlib.error):
            raise BadInput("That is a damaged .gz file.") from None
    file_kinds.check(data, size_limit, file_kinds.RECORD)
    if sum(map(data.count, b",:[{")) > MOST_MARKS:
        raise BadInput(f"That record is too large: it has over {MOST_MARKS:,} parts.")
    data = text_files.as_text(data).encode()
    if not data.lstrip().startswith(b"{"):
        raise file_kinds.wrong("some other text", file_kinds.RECORD)
    with suppress(msgspec.DecodeError, RecursionError):  # Reading it in full will say why.
        keys = msgspec.json.decode(data, type=_DiceKeys)
        if max(len(keys.secret), len(keys.salt)) > LONGEST_KEY:
            raise BadInput(f"That record's secret or salt has over {LONGEST_KEY:,} characters.")
    return data
