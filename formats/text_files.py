"""Reading the text files that people bring, however their editor saved them."""

from math import inf

import charset_normalizer

from rules.errors import BadInput

_NARROW = ["utf_8", "cp1252"]
"""What most editors save. The second is Notepad's "ANSI"."""
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
"""These put a zero byte in every ASCII letter. Almost any bytes would decode as them."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        most = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise BadInput(f"That file is too large: {what} may be {most} at most.")


def as_text(data: bytes) -> str:
    encodings = _WIDE if b"\0" in data else _NARROW
    # With no threshold, text is not refused for looking odd, as short accented text can.
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=inf).best()
    if match is None or "\0" in str(match):
        raise BadInput("That is not a text file. Save it as plain text, in UTF-8.")
    text = str(match).removeprefix("\ufeff")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
