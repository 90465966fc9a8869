"""Cutting a bracket into blocks that fit a phone, and the blocks into pages."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.tournaments.model import Section
from rules.tournaments.overview import CompetitionView, ShownPairing, ShownRound

HEADING, PITCH = 40, 80
"""The heights of a block's heading, and of each pairing in its first round."""
_TALLEST_PAGE = 760
_MOST_ROWS = 8
# Rounds that halve can overlap. The losers' rounds do not all halve, so fewer fit.
_MOST_ROUNDS: dict[Section, int] = {"main": 4, "losers": 3, "final": 2}


class BracketBranch(NamedTuple):
    """A pairing, and those in its block whose winners come to it."""

    shown: ShownPairing
    feeders: tuple["BracketBranch", ...]

    @property
    def rows(self) -> int:
        return sum(feeder.rows for feeder in self.feeders) or 1

    def pairings(self) -> Iterator[ShownPairing]:
        for feeder in self.feeders:
            yield from feeder.pairings()
        yield self.shown


class BracketBlock(NamedTuple):
    rounds: Sequence[ShownRound]
    branches: Sequence[BracketBranch]

    @property
    def section(self) -> Section:
        return self.rounds[0].section

    @property
    def height(self) -> int:
        return HEADING + PITCH * sum(branch.rows for branch in self.branches)

    def pairings(self) -> list[ShownPairing]:
        return [shown for branch in self.branches for shown in branch.pairings()]


def pages(view: CompetitionView) -> list[list[BracketBlock]]:
    """The last 16 of the main bracket have a page to themselves, unless everything fits on one."""
    blocks = [block for rounds in _bands(view) for block in _blocks(rounds)]
    if sum(block.height for block in blocks) <= _TALLEST_PAGE:
        return [blocks]
    found: list[list[BracketBlock]] = []
    for _, alike in groupby(blocks, lambda block: block.section == "main"):
        found.append([])
        for block in alike:
            if sum(each.height for each in found[-1]) + block.height > _TALLEST_PAGE:
                found.append([])
            found[-1].append(block)
    return found


def _bands(view: CompetitionView) -> Iterator[Sequence[ShownRound]]:
    """Runs of rounds that fit side by side, counted back from each section's last."""
    for section, grouped in groupby(view.rounds, lambda each: each.section):
        rounds, most = list(grouped), _MOST_ROUNDS[section]
        for end in reversed(range(len(rounds), 0, -most)):
            yield rounds[max(0, end - most) : end]


def _blocks(rounds: Sequence[ShownRound]) -> Iterator[BracketBlock]:
    by_number = {shown.number: shown for each in rounds for shown in each.pairings}

    def branch(shown: ShownPairing) -> BracketBranch:
        is_rematch = shown.pairing.section == "final" and not shown.feeds
        numbers = [shown.number - 1] if is_rematch else [feed.pairing for feed in shown.feeds]
        return BracketBranch(shown, tuple(branch(by_number[n]) for n in numbers if n in by_number))

    branches = [each for each in map(branch, rounds[-1].pairings) if not _is_all_byes(each)]
    at_once = _MOST_ROWS // branches[0].rows if branches else 1
    for start in range(0, len(branches), at_once):
        yield BracketBlock(rounds, branches[start : start + at_once])


def _is_all_byes(branch: BracketBranch) -> bool:
    """Then it can be left out: whoever is in it is also in a later round."""
    decisions = (shown.pairing.decision for shown in branch.pairings())
    return all(decision and decision.how == "bye" for decision in decisions)
