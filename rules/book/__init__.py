"""The rule book: Markdown chapters that read well on the web and can be searched by entry.

A chapter is any `.md` file here. It opens with `# Title`, and each `###` heading starts an entry
that runs to the next heading. Readers may be shown its line breaks, so a paragraph is one line.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import NamedTuple

from rules.names import closest, fold

_READING_ORDER = (
    "questions.md",
    "arena.md",
    "special-attacks.md",
    "fighters.md",
    "core.md",
    "arena-keywords.md",
    "balanced.md",
    "campaign.md",
    "battle.md",
    "skirmish.md",
    "turns.md",
    "away.md",
    "teams.md",
    "campaign-keywords.md",
)
"""Any other chapters follow these, by file name."""
_HEADING = re.compile(r"^(#{1,3}) +(.+)$", re.MULTILINE)
_NUMBERED = re.compile(r"([A-Z]\d+) +(.+)")
CAMPAIGN = " (campaign)"
"""Ends the title of a campaign keyword that duels have too."""
_QUERY_LIMIT = 100
_NEAR_SPELLING = 75
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the i my me we you it its this that is are am be do does did can cannot cant could "
        "should how what whats why when where which who to of for in on with and or not t s "
        "mean means work works get use more",
    )
)
"""Words that a question has whatever it asks about."""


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
    """In the chapters alone."""
    return _chapters().search(query, limit)


class _Indexed(NamedTuple):
    entry: Article
    heading: str
    titles: frozenset[str]
    """Folded. "WS (Weapon Skill)" also answers to "WS" and to "Weapon Skill"."""
    words: frozenset[str]
    asks: frozenset[str]
    """The stems of what its title asks about, if that is a question."""


class Index:
    """Articles that can be searched. Of equal matches, the earlier comes first."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self.articles = tuple(articles)
        self._rows = [
            _Indexed(
                entry,
                fold(entry.heading),
                _titles(entry.title),
                frozenset(_words(f"{entry.heading} {entry.text}")),
                frozenset(_stems(entry.title) if "?" in entry.title else ()),
            )
            for entry in self.articles
        ]

    def search(self, query: str, limit: int | None = None) -> list[Article]:
        """The articles that match, best first. An empty query matches all, in order."""
        query = query.strip()[:_QUERY_LIMIT]
        matches = list(dict.fromkeys(self._matches(query))) if query else list(self.articles)
        return matches if limit is None else matches[: max(0, limit)]

    def is_guess(self, query: str) -> bool:
        """Whether the best match is only spelt like the query, or only mentions it."""
        query = query.strip()[:_QUERY_LIMIT]
        best = next(self._matches(query), None)
        return best is not None and best not in self._matches(query, guessing=False)

    def _matches(self, query: str, guessing: bool = True) -> Iterator[Article]:
        yield from (entry for entry in self.articles if entry.heading == query)
        if not (wanted := fold(query)):
            return
        subject = " ".join(_subject(query)) or query
        yield from chain(self._named(wanted), self._named(fold(subject)))
        yield from self._asked(query, all_of_it=True)
        yield from self._named(fold(subject).removesuffix("s") or wanted)
        yield from self._partly_named(wanted)
        if guessing:
            yield from self._nearly_named(wanted)
        if fold(subject) != wanted:
            yield from self._partly_named(fold(subject))
            yield from self._asked(query, all_of_it=False)
            if guessing:
                yield from self._nearly_named(fold(subject))
        if guessing:
            yield from self._mentioning(subject)

    def _named(self, wanted: str) -> Iterator[Article]:
        for row in self._rows:
            if wanted in row.titles or wanted in (row.heading, row.entry.id.lower()):
                yield row.entry
        # "Poisoned 4" is Poisoned, but "A99" is not "Attacks (A)".
        keyword = wanted.rstrip("0123456789")
        for entry in self.articles:
            if not entry.id and fold(entry.title.removesuffix(CAMPAIGN)) == keyword:
                yield entry

    def _asked(self, query: str, all_of_it: bool) -> list[Article]:
        """The questions that have most of the query's subject in them."""
        stems = _stems(query)
        least = max(1, len(stems)) if all_of_it else 1
        shared = [(len(stems & row.asks), row.entry) for row in self._rows]
        return [entry for n, entry in sorted(shared, key=lambda pair: -pair[0]) if n >= least]

    def _partly_named(self, wanted: str) -> Iterator[Article]:
        for row in self._rows:
            if any(name.startswith(wanted) for name in (*row.titles, row.heading)):
                yield row.entry
        yield from (entry for entry in self.articles if wanted in fold(entry.title))

    def _nearly_named(self, wanted: str) -> Iterator[Article]:
        # `closest` also rewards one name for lying inside another, which would make "AP" a near
        # spelling of any nonsense with those letters in it. So only like lengths are compared.
        candidates: dict[str, list[Article]] = {}
        for row in self._rows:
            for title in sorted(row.titles):
                shorter, longer = sorted((len(title), len(wanted)))
                if longer < 1.5 * shorter:
                    candidates.setdefault(title, []).append(row.entry)
        for title in closest(wanted, candidates, limit=5, cutoff=_NEAR_SPELLING):
            yield from candidates[title]

    def _mentioning(self, query: str) -> Iterator[Article]:
        """Articles with every word; then those with words that begin so, as when still typing."""
        if wanted := _words(query):
            yield from (row.entry for row in self._rows if row.words.issuperset(wanted))
            for row in self._rows:
                if all(any(word.startswith(start) for word in row.words) for start in wanted):
                    yield row.entry


@cache
def _chapters() -> Index:
    return Index(entries())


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


def _titles(title: str) -> frozenset[str]:
    parts = [] if "?" in title else re.split(r"[(),]", title)
    return frozenset(filter(None, map(fold, [title, *parts])))


def _words(text: str) -> list[str]:
    """Folded. A hyphenated word counts both whole and in parts: "reroll" finds "re-roll"."""
    words = [*re.findall(r"\w+", text), *re.findall(r"\w+(?:-\w+)+", text)]
    return list(filter(None, map(fold, words)))


def _subject(question: str) -> list[str]:
    """ "What does Rending mean?" is about Rending."""
    words = filter(None, map(fold, re.findall(r"\w+", question)))
    return [word for word in words if word not in _FILLER]


def _stems(question: str) -> set[str]:
    return {re.sub(r"(?<=\w{3})(n?ing|s)$", "", word) for word in _subject(question)}
