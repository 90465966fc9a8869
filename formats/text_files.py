"""Reading the text files that people bring, however their editor saved them."""

import codecs
import re
import tomllib
from typing import Any

from rules.errors import BadInput

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        most = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise BadInput(f"That file is too large: {what} may be {most} at most.")


def as_text(data: bytes) -> str:
    marked = [name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)]
    if not marked and b"\0" in data[:2]:
        marked = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:  # The latter is Notepad's "ANSI".
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return re.sub(r"\r+\n?", "\n", text)
    raise BadInput("That is not a text file. Save it as plain text, in UTF-8.")


def read_toml(data: bytes) -> dict[str, Any]:
    # Phones and web pages slip in no-break spaces, which TOML does not count as spaces.
    text = as_text(data).replace("\u00a0", " ").rstrip("\x1a")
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
    hint = ' Use straight quotes ("), not curly ones.' * any(q in lines[number - 1] for q in "“”‘’")
    return f"The TOML is broken on line {number}: {reason[:100]}.{hint}"
