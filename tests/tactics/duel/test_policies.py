"""Policies play as the exact odds say that they do, and see no secrets."""

from collections import Counter

import pytest

from formats.house_rules.builtin import balanced
from rules.dice import seeded
from rules.duel import game
from rules.duel.read import family_of
from rules.duel.state import Terms
from tactics.duel import policies
from tactics.duel.odds.hints import expected_wounds, transitions_for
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
    assert_ends_as_the_odds_say(Terms(pair, mode), first, second)


@pytest.mark.parametrize(
    ("mode", "first", "second"), [("honour", "greedy", "best"), ("epic", "greedy", "parry")]
)
def test_whole_balanced_duels_end_as_the_odds_say(mode, first, second):
    assert_ends_as_the_odds_say(balanced().terms(PAIR, mode), first, second)


def greedy_families(bout, seat):
    terms, shares = bout.duel.terms, Counter()
    chances = policies.greedily(terms, bout.duel.position, seat)
    for strike, chance in zip(bout.legal(seat), chances, strict=True):
        shares[family_of(terms, strike)] += chance
    return +shares


@pytest.mark.parametrize("phase", ["charge", "engaged"])
def test_greedy_cannot_be_outguessed_in_the_read(phase):
    bout = Bout(*PAIR, "epic", phase, changes=balanced().changes)
    assert greedy_families(bout, 0) == pytest.approx(
        dict.fromkeys(("might", "trick", "guard"), 1 / 3)
    )


def test_greedy_outreads_a_foe_that_has_only_a_plain_attack():
    helpless = (frozenset(), frozenset(["exhausted"]))
    bout = Bout(*PAIR, changes=balanced().changes, conditions=helpless)
    assert greedy_families(bout, 0) == {"guard": 1}


def test_a_hint_leaves_the_read_out():
    def hint(bout):
        duel = bout.duel
        return expected_wounds(
            transitions_for(duel.terms), duel.position, 0, bout.strike(0, "parry")
        )

    assert hint(Bout(*PAIR, changes=balanced().changes)) == hint(Bout(*PAIR))


def assert_ends_as_the_odds_say(terms, first, second):
    dice, own_dice = QuickDice(1), QuickDice(2)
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
