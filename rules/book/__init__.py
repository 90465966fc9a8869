"""The rule book: Markdown chapters that read well on the web and can be searched by entry.

A chapter is any `.md` file here. It opens with `# Title`, and each `###` heading starts an entry
that runs to the next heading. Readers may be shown its line breaks, so a paragraph is one line.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from rules.names import closest, fold

_READING_ORDER = (
    "arena.md",
    "special-attacks.md",
    "fighters.md",
    "core.md",
    "arena-keywords.md",
    "balanced.md",
    "campaign.md",
    "battle.md",
    "campaign-keywords.md",
)
"""Any other chapters follow these, by file name."""
_HEADING = re.compile(r"^(#{1,3}) +(.+)$", re.MULTILINE)
_NUMBERED = re.compile(r"([A-Z]\d+) +(.+)")
_CAMPAIGN = " (campaign)"
"""Ends the title of a campaign keyword that duels have too."""
_QUERY_LIMIT = 100
_NEAR_SPELLING = 75


class Article(NamedTuple):
    id: str
    """Such as "A11"; empty for a keyword."""
    title: str
    chapter: str
    text: str

    @property
    def heading(self) -> str:
        return f"{self.id} {self.title}" if self.id else self.title


@cache
def entries() -> tuple[Article, ...]:
    """Every entry of every chapter, in reading order."""
    found = {file.name: file for file in files(__name__).iterdir() if file.name.endswith(".md")}
    order = dict.fromkeys([*_READING_ORDER, *sorted(found)])
    return tuple(entry for name in order for entry in _parse(found[name].read_text("utf-8")))


def search(query: str, limit: int | None = None) -> list[Article]:
    """The entries that match, best first. An empty query matches all, in reading order."""
    query = query.strip()[:_QUERY_LIMIT]
    if not query:
        matches = list(entries())
    elif wanted := fold(query):
        tiers = _named(wanted), _partly_named(wanted), _nearly_named(wanted), _mentioning(query)
        matches = list(dict.fromkeys(chain(*tiers)))
    else:
        matches = []
    return matches if limit is None else matches[: max(0, limit)]


def _parse(markdown: str) -> Iterator[Article]:
    chapter = ""
    parts = _HEADING.split(markdown)
    for marks, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if marks == "#":
            chapter = heading.strip()
        elif marks == "###":
            numbered = _NUMBERED.fullmatch(heading)
            number, title = numbered.groups() if numbered else ("", heading)
            yield Article(number, title.strip(), chapter, body.strip())


class _Indexed(NamedTuple):
    entry: Article
    titles: frozenset[str]
    """Folded. "WS (Weapon Skill)" also answers to "WS" and to "Weapon Skill"."""
    words: frozenset[str]


@cache
def _index() -> tuple[_Indexed, ...]:
    return tuple(
        _Indexed(
            entry,
            frozenset(filter(None, map(fold, [entry.title, *re.split(r"[(),]", entry.title)]))),
            frozenset(_words(f"{entry.heading} {entry.text}")),
        )
        for entry in entries()
    )


def _words(text: str) -> list[str]:
    """Folded. A hyphenated word counts both whole and in parts: "reroll" finds "re-roll"."""
    words = [*re.findall(r"\w+", text), *re.findall(r"\w+(?:-\w+)+", text)]
    return list(filter(None, map(fold, words)))


def _named(wanted: str) -> Iterator[Article]:
    for entry, titles, _ in _index():
        if wanted in titles or wanted in (fold(entry.id), fold(entry.heading)):
            yield entry
    # "Poisoned 4" is Poisoned, but "A99" is not "Attacks (A)".
    keyword = wanted.rstrip("0123456789")
    for entry in entries():
        if not entry.id and fold(entry.title.removesuffix(_CAMPAIGN)) == keyword:
            yield entry


def _partly_named(wanted: str) -> Iterator[Article]:
    for entry, titles, _ in _index():
        if any(name.startswith(wanted) for name in (*titles, fold(entry.heading))):
            yield entry
    yield from (entry for entry in entries() if wanted in fold(entry.title))


def _nearly_named(wanted: str) -> Iterator[Article]:
    # `closest` also rewards one name for lying inside another, which would make "AP" a near
    # spelling of any nonsense with those letters in it. So only like lengths are compared.
    candidates: dict[str, list[Article]] = {}
    for entry, titles, _ in _index():
        for title in sorted(titles):
            shorter, longer = sorted((len(title), len(wanted)))
            if longer < 1.5 * shorter:
                candidates.setdefault(title, []).append(entry)
    for title in closest(wanted, candidates, limit=5, cutoff=_NEAR_SPELLING):
        yield from candidates[title]


def _mentioning(query: str) -> Iterator[Article]:
    """Entries that hold every word; then those with words that begin so, as when still typing."""
    if wanted := _words(query):
        yield from (entry for entry, _, words in _index() if words.issuperset(wanted))
        for entry, _, words in _index():
            if all(any(word.startswith(start) for word in words) for start in wanted):
                yield entry
