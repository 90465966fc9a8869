"""TOML as people bring it: perhaps pasted from a chat, and perhaps made to be slow."""

import re
import tomllib
from collections import Counter
from typing import Any

from formats import file_kinds
from rules import names
from rules.errors import BadInput

MOST_KEY_PARTS = 16
"""tomllib's time and memory grow with the square of a dotted key's length."""

KeyPath = tuple[str | int, ...]
"""Folded keys and places in lists. A first place is left out, since `[a]` may stand for `[[a]]`."""

_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.?|[^\\"]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MOST_KEY_PARTS}}}")
_FENCE = re.compile(r"(?:```++|~~~++)(?:[ \t]*+\w++[ \t]*+$)?", re.MULTILINE)
_TOKEN = re.compile(
    r"^[ \t]*+(?P<opening>\[\[?)(?P<header>[^\[\]{}\n]++)\]\]?[ \t]*+$"
    r"|(?P<key>[^\s=,{}\[\]][^=,{}\[\]\n]*+)(?P<equals>=)?"
    r"|[{}\[\]\n]",
    re.MULTILINE,
)


def unfenced(text: str) -> str:
    """What is inside a Markdown code block, if there is one, on the lines where it was."""
    fences = list(_FENCE.finditer(_masked(text)))
    if len(fences) > 2:
        raise BadInput("That has more than one Markdown code block (```). Keep only one.")
    if not fences or not text[fences[0].end() :].strip():
        return text[: fences[0].start()] if fences else text
    start, end = fences[0].end(), fences[1].start() if fences[1:] else len(text)
    return "\n" * text.count("\n", 0, start) + text[start:end]


def parse(text: str, wanted: str) -> dict[str, Any]:
    text = _spaced(text).rstrip("\x1a")
    try:
        if long_key := _LONG_KEY.search(_masked(text)):
            line = text.count("\n", 0, long_key.start()) + 1
            raise BadInput(f"Line {line} has a key of more than {MOST_KEY_PARTS} dotted parts.")
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if "=" not in text:
            raise file_kinds.wrong('text with no lines like name = "…"', wanted) from None
        raise BadInput(_explain(str(error), text.split("\n"))) from None
    except (RecursionError, ValueError):
        raise BadInput("The file has a value that is too deep or too long to read.") from None


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line of each table and key in valid TOML, which tomllib does not report."""
    lines: dict[KeyPath, int] = {}
    lengths: Counter[KeyPath] = Counter()
    opened: list[tuple[str, KeyPath]] = [("{", ())]
    path: KeyPath = ()
    line = 1

    def last_of(array: KeyPath) -> KeyPath:
        return (*array, lengths[array] - 1) if lengths[array] > 1 else array

    for token in _TOKEN.finditer(_masked(_spaced(text))):
        bracket, parent = opened[-1]
        if token[0] == "\n":
            line += 1
        elif token["equals"] or (token["header"] and len(opened) == 1):
            path = parent if token["equals"] else ()
            for part in text[slice(*token.span("key" if token["equals"] else "header"))].split("."):
                path = (*last_of(path), names.fold(part))
                lines.setdefault(path, line)
            if token["header"]:
                lengths[path] += 1
                opened = [("{", last_of(path))]
                lines.setdefault(last_of(path), line)
        elif token[0] in ("{", "["):
            if bracket == "[":
                lengths[parent] += 1
                path = last_of(parent)
                lines.setdefault(path, line)
            opened.append((token[0], path))
        elif token[0] in ("}", "]") and len(opened) > 1:
            opened.pop()
    return lines


def _spaced(text: str) -> str:
    """Phones and web pages slip in no-break spaces, which TOML does not count as spaces."""
    return text.replace("\u00a0", " ")


def _masked(text: str) -> str:
    """With strings as letters and comments as spaces, so that only TOML's own marks are left."""

    def mask(found: re.Match[str]) -> str:
        return re.sub(r"[^\n]", " " if found[0].startswith("#") else "s", found[0])

    return _STRING_OR_COMMENT.sub(mask, text)


def _explain(error: str, lines: list[str]) -> str:
    reason, _, place = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = int(found[1]) if found else len("\n".join(lines).rstrip().split("\n"))
    has_curly_quotes = any(quote in lines[number - 1] for quote in "“”‘’")
    hint = ' Use straight quotes ("), not curly ones.' if has_curly_quotes else ""
    return f"The TOML is broken on line {number}: {reason[:100]}.{hint}"
