"""Reading the text files that people bring, however their editor saved them."""

import re
import tomllib
from math import inf
from typing import Any

import charset_normalizer

from rules.errors import BadInput

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""What editors save. The last is Notepad's "ANSI"."""


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        most = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise BadInput(f"That file is too large: {what} may be {most} at most.")


def as_text(data: bytes) -> str:
    # With no threshold, text is not refused for looking odd, as short accented text can.
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best()
    if match is None or "\0" in str(match):
        raise BadInput("That is not a text file. Save it as plain text, in UTF-8.")
    return re.sub(r"\r+\n?", "\n", str(match).removeprefix("\ufeff"))


def parse_toml(text: str) -> dict[str, Any]:
    # Phones and web pages slip in no-break spaces, which TOML does not count as spaces.
    text = text.replace("\u00a0", " ").rstrip("\x1a")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(_explain(str(error), text.split("\n"))) from None
    except (RecursionError, ValueError):
        raise BadInput("The file has a value that is too deep or too long to read.") from None


def _explain(error: str, lines: list[str]) -> str:
    reason, _, place = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else len("\n".join(lines).rstrip().split("\n"))
    has_curly_quotes = any(quote in lines[number - 1] for quote in "“”‘’")
    hint = ' Use straight quotes ("), not curly ones.' if has_curly_quotes else ""
    return f"The TOML is broken on line {number}: {reason[:100]}.{hint}"
