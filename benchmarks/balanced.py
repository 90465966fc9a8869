"""Whether Balanced duels are short, eventful and a mind game, when both sides play `best`.

Scores are the solver's. The rest comes from duels played on the solver's mixes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from random import Random
from statistics import mean

from benchmarks.builds import random_fighter
from benchmarks.measure import at_least, at_most, note
from formats.house_rules.builtin import balanced
from rules.dice import seeded
from rules.duel.events import Event, RoundBegan, Settled
from rules.duel.specials import SPECIALS
from rules.duel.state import Choice, Mode, Position, Strike, Terms
from rules.fighters.model import Fighter
from rules.fighters.weights import CLASSES
from rules.ruleset import Ruleset
from tactics.duel import policies
from tactics.duel.odds.solution import Solution, solve
from tactics.duel.summary import RoundCounts

DUELS_A_PAIR = 200
RANDOM_PAIRS_A_CLASS = 4
SEED = 2718
MIXED = 0.9
"""A choice is mixed if no one attack has a greater chance than this."""
FEWEST_CHANCES = 30
"""Rounds in which an attack was legal, below which a pair's rate is too rough to count."""

Pair = tuple[Fighter, Fighter]


@dataclass
class Figures:
    """Of one pair."""

    terms: Terms
    score: float
    is_exact: bool
    counts: RoundCounts = field(default_factory=RoundCounts)
    choices: int = 0
    mixed: int = 0
    legal: Counter[str] = field(default_factory=Counter)
    chosen: dict[str, float] = field(default_factory=dict)
    """Each attack's chances, summed over the choices in which it was legal."""


def run() -> None:
    rules = balanced()
    epic = measure_all(rules, ready_made_pairs(rules), "epic")
    blind = measure_all(rules, random_pairs(rules), "epic")
    honour = measure_all(rules, ready_made_pairs(rules, walkers=True), "honour")
    report("epic, ready-made", epic)
    report_scores(epic)
    report("epic, random builds", blind)
    report("honour, ready-made", honour)
    # Only a walker can Fall On, and walkers fight only in honour mode.
    report_use([*epic, *(each for each in honour if each.terms.fighters[0].hull)])


def ready_made_pairs(rules: Ruleset, walkers: bool = False) -> list[Pair]:
    pairs = combinations(rules.ready_made, 2)
    return [(a, b) for a, b in pairs if a.weight == b.weight and (a.weight or walkers)]


def random_pairs(rules: Ruleset) -> list[Pair]:
    random, catalogue = Random(SEED), rules.catalogue
    return [
        (random_fighter(weight, catalogue, random), random_fighter(weight, catalogue, random))
        for weight in CLASSES
        for _ in range(RANDOM_PAIRS_A_CLASS)
    ]


def measure_all(rules: Ruleset, pairs: Sequence[Pair], mode: Mode) -> list[Figures]:
    return [measure(solve(rules.terms(pair, mode))) for pair in pairs]


def measure(solution: Solution) -> Figures:
    figures = Figures(solution.terms, solution.opening().score, solution.is_exact)
    best = policies.at_best(solution)
    mixes_at = cache(lambda position: list(_mixes(solution, position)))
    for number in range(DUELS_A_PAIR):
        events: list[Event] = []
        dice, own_dice = seeded(SEED, f"dice:{number}"), seeded(SEED, f"own:{number}")
        policies.play(solution.terms, (best, best), dice, own_dice, events)
        figures.counts.add(events)
        for mix in (mix for position in _rounds(events) for mix in mixes_at(position)):
            figures.choices += 1
            figures.mixed += max(mix.values()) <= MIXED
            figures.legal.update(mix.keys())
            for attack, chance in mix.items():
                figures.chosen[attack] = figures.chosen.get(attack, 0) + chance
    return figures


def _rounds(events: Sequence[Event]) -> Iterator[Position]:
    """The position in which each round of melee began."""
    for event in events:
        if isinstance(event, Settled):
            position = event.position
        elif isinstance(event, RoundBegan):
            yield position


def _mixes(solution: Solution, position: Position) -> Iterator[dict[str, float]]:
    """For each fighter, the chance of each legal attack, with whatever weapon."""
    game = solution.game_at(position)
    for options, chances in zip(game.choices, game.mixes, strict=True):
        mix = dict.fromkeys(map(_attack, options), 0.0)
        for option, chance in zip(options, chances.tolist(), strict=True):
            mix[_attack(option)] += chance
        yield mix


def _attack(choice: Choice) -> str:
    assert isinstance(choice, Strike)
    return choice.attack.removesuffix("-burst")  # A way to fire Point Blank, not a sixteenth.


def report(title: str, pairs: Sequence[Figures]) -> None:
    lengths = [each.counts.mean_rounds for each in pairs]
    picks = sum((each.counts.picks for each in pairs), Counter[str]())
    picks["point-blank"] += picks.pop("point-blank-burst", 0)
    blank = sum(each.counts.blank for each in pairs) / sum(each.counts.rounds for each in pairs)
    mixed = sum(each.mixed for each in pairs) / sum(each.choices for each in pairs)
    note(f"{title}: {len(pairs)} pairs, {sum(each.is_exact for each in pairs)} solved exactly")
    at_most("rounds", mean(lengths), 8)
    at_most("share of rounds that are blank", blank, 0.33)
    at_least("share of choices that are mixed", mixed, 0.7)
    at_most("share of the commonest attack", max(picks.values()) / picks.total(), 0.4)
    worst = max(each.counts.blank_share for each in pairs)
    note(f"longest pair {max(lengths):.1f} rounds; blankest {worst:.0%}")
    note(", ".join(f"{key} {n / picks.total():.1%}" for key, n in picks.most_common()))


def report_scores(pairs: Sequence[Figures]) -> None:
    scores: dict[Fighter, list[float]] = {}
    for each in pairs:
        for fighter, score in zip(each.terms.fighters, (each.score, 1 - each.score), strict=True):
            scores.setdefault(fighter, []).append(score)
    note(", ".join(f"{fighter.name} {mean(own):.0%}" for fighter, own in scores.items()))
    at_least("lowest score in a class", min(map(mean, scores.values())), 0.4)
    at_most("highest score in a class", max(map(mean, scores.values())), 0.6)


def report_use(pairs: Sequence[Figures]) -> None:
    rates = {
        key: max(
            (p.chosen[key] / p.legal[key] for p in pairs if p.legal[key] >= FEWEST_CHANCES),
            default=0,
        )
        for key in SPECIALS
        if key not in ("plain", "point-blank-burst")
    }
    note("where legal, for the pair that likes it most:")
    note(", ".join(f"{key} {rate:.0%}" for key, rate in rates.items()))
    at_least("use of the least liked attack", min(rates.values()), 0.05)
