"""The strongest build that can be found in each class, under the Balanced rules.

For every base, builds climb by a rough guess. The solver then scores the best of them in `arena`,
varies the leaders, and scores the winners in `epic`. A score is the mean against the class's
ready-made fighters, at best play.

`./run benchmarks "broken_builds=Canoness,Palatine"` searches only those bases, and solves each.
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from random import Random
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks import screening
from benchmarks.builds import allowed_extras, bare_builds, with_one_fewer, with_one_more, within
from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules.duel.state import Mode
from rules.fighters.assembly import assemble
from rules.fighters.model import Build, Extra, Weight
from rules.fighters.weights import CLASSES
from rules.ruleset import Ruleset
from tactics.duel.odds.solution import solve

SEED = 40_002
"""Prices were not tuned on it. After tuning on it, confirm with another."""
SHOOTING_WEIGHTS = (0.25, 0.9)
"""Each base climbs once with each, as a brawler and as a gunfighter."""
STEPS = 120
SOLVED = 14
"""In each class, so many of the best guesses go to the solver."""
VARIED, VARIATIONS = 2, 12
SOLVED_IN_EPIC = 2
_USUAL_EXTRAS = (Extra("hatred"), Extra("last-stand"))


class Found(NamedTuple):
    score: float
    build: Build


def run(*base_names: str) -> None:
    rules, best = balanced(), {"arena": 0.0, "epic": 0.0}
    only = [rules.catalogue.base(name).name for name in base_names]
    for weight in CLASSES:
        search = Search(rules, weight, Random(f"{SEED}:{weight}"), only)
        if not (arena := search.in_arena()):
            continue
        for found in arena[1:] if only else ():
            note(f"  {found.score:.0%} {described(found.build)}")
        for mode, found in (("arena", arena[0]), ("epic", search.in_epic(arena))):
            best[mode] = max(best[mode], found.score)
            note(f"{weight.title()}, {mode}: {found.score:.0%} {described(found.build)}")
    for mode, score in best.items():
        at_most(f"score of the best build found, in {mode}", score, 0.75)


def described(build: Build) -> str:
    taken = (*build.wargear, *build.upgrades, *(extra.key for extra in build.rules))
    return f"{build.base} with {', '.join(taken)}"


class Search:
    def __init__(
        self, rules: Ruleset, weight: Weight, random: Random, only: Collection[str] = ()
    ) -> None:
        """`only` names the bases to search, if not all."""
        self.rules, self.weight, self.random, self.only = rules, weight, random, only
        self.catalogue = rules.catalogue
        self.rivals = [fighter for fighter in rules.ready_made if fighter.weight == weight]
        self._guess = cache(lambda own, shooting: screening.guess(own, self.rivals, shooting))

    def in_arena(self) -> list[Found]:
        """The best of each base that reached the solver, best first."""
        guesses = _best_first([self.guessed(bare) for bare in self.starts()])
        guesses = guesses if self.only else guesses[:SOLVED]
        solved = _best_first([self.solved(found.build, "arena") for found in guesses])
        varied = [self._varied(found) for found in solved[:VARIED]]
        return _best_first(varied + solved[VARIED:])

    def in_epic(self, leaders: list[Found]) -> Found:
        return _best_first([self.solved(f.build, "epic") for f in leaders[:SOLVED_IN_EPIC]])[0]

    def starts(self) -> list[Build]:
        """Every bare base, and the class's own ready-made fighters."""
        lent = [self.catalogue.ready_made(rival.name) for rival in self.rivals]
        builds = bare_builds(self.weight, self.catalogue) + lent
        builds = [build for build in builds if not self.only or build.base in self.only]
        return [replace(build, rules=_USUAL_EXTRAS) for build in builds]

    def solved(self, build: Build, mode: Mode) -> Found:
        fighter = assemble(build, self.catalogue)
        bouts = (self.rules.terms((fighter, rival), mode) for rival in self.rivals)
        return Found(mean(solve(terms).opening().score for terms in bouts), build)

    def guessed(self, bare: Build) -> Found:
        """The better of a base's climbs, judged between their two styles."""
        tops = [self._climbed(bare, shooting) for shooting in SHOOTING_WEIGHTS]
        return _best_first([self._rated(top, mean(SHOOTING_WEIGHTS)) for top in tops])[0]

    def _rated(self, build: Build, shooting: float) -> Found:
        return Found(self._guess(assemble(build, self.catalogue), shooting), build)

    def _climbed(self, bare: Build, shooting: float) -> Build:
        def rate(build: Build) -> Found:
            return self._rated(build, shooting)

        best = self._filled(rate(bare), rate)
        for _ in range(STEPS):
            best = _best_first([best, rate(self._swapped(best.build))])[0]
        for _ in best.build.wargear:  # Whatever adds nothing is sold, to pay for something else.
            best = _best_first([*map(rate, with_one_fewer(best.build)), best])[0]
        return self._filled(best, rate).build

    def _filled(self, found: Found, rate: Callable[[Build], Found]) -> Found:
        """After buying whatever helps, in order of what it adds for its price."""
        spent = assemble(found.build, self.catalogue).points

        def worth(more: Found) -> float:
            price = assemble(more.build, self.catalogue).points - spent
            return (more.score - found.score) / (price + 5)

        start = found.build
        for more in sorted(map(rate, self._legal_additions(start)), key=worth, reverse=True):
            gear = more.build.wargear[len(start.wargear) :]
            upgrades = more.build.upgrades[len(start.upgrades) :]
            build = found.build
            build = replace(build, wargear=build.wargear + gear, upgrades=build.upgrades + upgrades)
            if within(build, self.weight, self.catalogue):
                found = _best_first([found, rate(build)])[0]
        return found

    def _legal_additions(self, build: Build) -> Iterator[Build]:
        more = with_one_more(build, self.catalogue)
        self.random.shuffle(more)
        return (each for each in more if within(each, self.weight, self.catalogue))

    def _swapped(self, build: Build) -> Build:
        """With one or two new purchases, and as many old ones dropped as it takes."""
        new = build
        for _ in range(self.random.randint(1, 2)):
            new = self.random.choice(with_one_more(new, self.catalogue) or [new])
        while not within(new, self.weight, self.catalogue):
            new = self.random.choice(with_one_fewer(new))
        return new

    def _varied(self, best: Found) -> Found:
        """The guess is blind to most extra rules and to charges, so the solver tries those."""
        for _ in range(VARIATIONS):
            build = best.build
            if self.random.random() < 1 / 3:
                build = self._swapped(build)
            else:
                free = [each for each in allowed_extras(self.catalogue) if each not in build.rules]
                build = replace(
                    build, rules=(self.random.choice(build.rules), self.random.choice(free))
                )
            if build != best.build and within(build, self.weight, self.catalogue):
                best = _best_first([best, self.solved(build, "arena")])[0]
        return best


def _best_first(found: list[Found]) -> list[Found]:
    """Of equals, the earlier comes first."""
    return sorted(found, key=lambda each: -each.score)
