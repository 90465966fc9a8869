"""How each ready-made fighter scores in its class when both sides play `best`."""

from itertools import combinations
from statistics import mean

from benchmarks.measure import at_least, at_most, note
from rules.duel.state import Terms
from rules.fighters.assembly import ready_made
from rules.fighters.weights import CLASSES
from tactics.duel.odds.solution import solve


def run() -> None:
    averages = []
    for weight in CLASSES:
        fighters = [fighter for fighter in ready_made() if fighter.weight == weight]
        scores = {}
        # In the arena the opening roll decides who starts, so the seats do not matter.
        for first, second in combinations(fighters, 2):
            score = solve(Terms((first, second))).opening().score
            scores[first, second], scores[second, first] = score, 1 - score
        for fighter in fighters:
            against = [f"{scores[fighter, o]:.0%}" if o is not fighter else "–" for o in fighters]
            averages.append(mean(score for (own, _), score in scores.items() if own is fighter))
            note(
                f"| {weight.title()} | {fighter.name} | {averages[-1]:.0%} | {', '.join(against)} |"
            )
    at_least("lowest score in a class", min(averages), 0.4)
    at_most("highest score in a class", max(averages), 0.6)
