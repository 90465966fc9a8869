"""Policies play as the exact odds say that they do, and see no secrets."""

from collections import Counter

import pytest

from rules.dice import seeded
from rules.duel import game
from rules.duel.state import Terms
from tactics.duel import policies
from tactics.duel.odds.solution import solve
from tests.rules.duel.bouts import Bout
from tests.tactics.duel.armed import CLAW, PISTOL, SWORD, QuickDice, armed, machine

GAMES = 300
PAIR = armed(SWORD, PISTOL, w=2), armed(CLAW, a=2, w=2)


@pytest.mark.parametrize(
    ("pair", "mode", "first", "second"),
    [
        (PAIR, "honour", "best", "random"),
        (PAIR, "honour", "greedy", "best"),
        (PAIR, "arena", "random", "greedy"),
        (PAIR, "arena", "best", "best"),
        (PAIR, "epic", "greedy", "random"),
        ((machine(CLAW, w=2), machine(CLAW, CLAW, w=2)), "honour", "random", "greedy"),
    ],
)
def test_whole_duels_end_as_the_odds_say(pair, mode, first, second):
    terms, dice, own_dice = Terms(pair, mode), QuickDice(1), QuickDice(2)
    players = policies.named(terms, first, second)
    winners = Counter(
        policies.play(terms, players, dice, own_dice)[0].result.winner for _ in range(GAMES)
    )
    odds = solve(terms, (policies.habit_named(first), policies.habit_named(second))).opening()
    for winner, chance in zip((0, 1, None), odds, strict=True):
        margin = 3.5 * (chance * (1 - chance) * GAMES) ** 0.5 + 1
        assert winners[winner] == pytest.approx(chance * GAMES, abs=margin)


@pytest.mark.parametrize("level", policies.LEVELS)
def test_a_choice_does_not_depend_on_the_opponents_secret_pick(level):
    duel = Bout(*PAIR, phase="charge").duel
    policy = policies.named(duel.terms, level, level)[1]

    def answers(duel):
        return [policy(game.view(duel, 1), 1, seeded(seed)) for seed in range(10)]

    for pick in game.legal(duel, 0):
        assert answers(game.apply(duel, 0, pick, seeded(0))[0]) == answers(duel)
