"""Small pieces of Discord text."""

import re
from collections.abc import Iterable, Sequence

from rules.names import shorten

_MARKUP = re.compile(r"[\\*_~`|\[\]<>#]")


def plain(text: str) -> str:
    """Someone's own words, made harmless: no Markdown, mention or link."""
    escaped = _MARKUP.sub(r"\\\g<0>", text) if _MARKUP.search(text) else text  # Far quicker.
    return escaped.replace("@", "@\u200b").replace("://", ":\u200b//")


def listed(words: Iterable[str]) -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def when(moment: float) -> str:
    """Shown to each reader as "in 3 hours", with their own local time behind it."""
    return f"<t:{int(moment)}:R>"


def paginate(blocks: Iterable[str], limit: int) -> list[str]:
    """Whole blocks, one to a line, in pages of at most `limit` characters."""
    pages: list[str] = []
    for block in blocks:
        if pages and len(pages[-1]) + 1 + len(block) <= limit:
            pages[-1] += "\n" + block
        else:
            pages.append(shorten(block, limit))
    return pages


def tail(blocks: Sequence[str], limit: int, omitted: str) -> str:
    """The last blocks that fit, under `omitted` if those are not all."""
    start, room = len(blocks), limit - len(omitted)
    while start and (room := room - len(blocks[start - 1]) - 1) >= 0:
        start -= 1
    return "\n".join([omitted, *blocks[start:]] if start else blocks)
