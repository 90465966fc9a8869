"""One step's exact distribution, against many rolls of the same step."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace
from scipy.stats import binom

from rules.combat.weapons import Weapon
from rules.duel import game
from rules.duel.events import Settled
from rules.duel.keywords import ON_ATTACK, ON_ROUND
from rules.duel.specials import SPECIALS
from rules.duel.state import SEATS, Cast, Move, Shoot
from rules.fighters.catalogue import EXTRA_RULES
from tactics.duel.odds.hints import expected_wounds, transitions_for
from tactics.duel.odds.transitions import Transitions
from tests.rules.duel.bouts import Bout
from tests.tactics.duel.armed import CANNON, CLAW, PISTOL, SWORD, QuickDice, armed, machine
from tests.tactics.duel.checks import spread_of

ROLLS = 700
NUMBERED = {"Poisoned": "Poisoned 2", "Save cap": "Save cap 6"}
KEYWORDS = sorted(
    NUMBERED.get(name, name)
    for name in {*ON_ATTACK.by_keyword, *ON_ROUND.by_keyword, "Extra blow"} - {*EXTRA_RULES}
)
SHOOTING_ONLY = ("Gets Hot", "Mind duel", "Template", "Twin-linked")


def outcome(position):
    first, second = (side.wounds for side in position.sides)
    return position if first and second else 0 if first else 1 if second else 2


def rolled(duel, pair, dice):
    """The positions that the orders settle in, first to last."""
    if all(pair):
        duel = replace(duel, picks=(None, pair[1]))
    seat = 0 if pair[0] else 1
    events = game.apply(duel, seat, pair[seat], dice)[1]
    return [event.position for event in events if isinstance(event, Settled)]


def assert_agrees(bout, *pair):
    spread, dice = spread_of(Transitions(bout.duel.terms), bout.duel.position, pair), QuickDice(1)
    seen = Counter(outcome(rolled(bout.duel, pair, dice)[0]) for _ in range(ROLLS))
    assert sum(spread.values()) == pytest.approx(1, abs=1e-12)
    assert [key for key in seen if not spread.get(key)] == []
    # Single outcomes can be too rare to show a bias, so "at least n wounds left" is tried too.
    groups = [[key] for key in spread] + [
        [k for k in spread if k == s or (not isinstance(k, int) and k.sides[s].wounds >= n)]
        for s in SEATS
        for n in range(1, 6)
    ]
    counts = np.array([sum(seen[key] for key in group) for group in groups])
    shares = np.array([sum(spread[key] for key in group) for group in groups]).clip(0, 1)
    tails = np.minimum(binom.cdf(counts, ROLLS, shares), binom.sf(counts - 1, ROLLS, shares))
    assert tails.min() > 1e-5, groups[tails.argmin()]


@pytest.mark.parametrize("attack", SPECIALS)
def test_each_special_attack(attack):
    kind = SPECIALS[attack].kind
    blade = replace(SWORD, keywords=("Master-crafted",))
    gun = replace(PISTOL, keywords=("Gets Hot",))
    me = machine(CLAW) if attack == "fall-on" else armed(blade, gun, psyker=True, ws=5)
    bout = Bout(
        me,
        armed(SWORD, PISTOL, ward=3 if attack == "plain" else 7),
        "honour" if me.hull else "epic",
        "charge" if kind == "charge" else "engaged",
        wounds=(2, 1 if kind == "final" else 3),
    )
    assert_agrees(bout, bout.strike(0, attack), bout.strike(1, "plain"))


@pytest.mark.parametrize(
    ("first", "second"),
    [("taunt", "taunt"), ("point-blank", "point-blank-burst"), ("jump", "mind-thaw")],
)
def test_two_choices_that_both_roll_first(first, second):
    me = armed(SWORD, replace(PISTOL, keywords=("Gets Hot",)), psyker=True, traits=("Flight",))
    bout = Bout(me, replace(me, traits=("fist",)), "epic", wounds=(2, 1))
    assert_agrees(bout, bout.strike(0, first), bout.strike(1, second))


@pytest.mark.parametrize("keyword", [k for k in KEYWORDS if k not in SHOOTING_ONLY])
def test_each_keyword_in_melee(keyword):
    blade = Weapon("Blade", strength="+3" if keyword == "Stun" else "User", keywords=(keyword,))
    bout = Bout(armed(blade, a=4), armed(SWORD, t=5, ld=5, armour=5), "epic", "charge")
    assert_agrees(bout, bout.strike(0, "plain"), bout.strike(1, "plain"))


@pytest.mark.parametrize("keyword", [*SHOOTING_ONLY, "Rending", "Gauss", "No invulnerable"])
def test_each_keyword_on_a_gun(keyword):
    gun = Weapon("Gun", "Assault", "4", shots=3, keywords=(keyword,))
    bout = Bout(armed(gun), armed(PISTOL, ward=3), "arena", "apart", wounds=(2, 3))
    assert_agrees(bout, Shoot(0), None)


@pytest.mark.parametrize("rule", EXTRA_RULES)
def test_each_extra_rule(rule):
    me = armed(replace(SWORD, strength="+3"), PISTOL, extras=[rule])
    foe = armed(replace(CLAW, keywords=("Stun",)), extras=[rule], a=2)
    phase = "engaged" if rule == "slippery" else "received"
    bout = Bout(me, foe, "epic", phase, wounds=(1 if rule == "last-stand" else 4, 4))
    attack = {"slippery": "jump", "marksman": "quick-draw", "fleet": "point-blank"}
    assert_agrees(bout, bout.strike(0, attack.get(rule, "plain")), bout.strike(1, "plain"))


def test_two_powers_in_one_turn():
    bolt = Weapon("Bolt", "Psychic", "5", 3, shots=2)
    stare = Weapon("Stare", "Psychic", "X", keywords=("Mind duel",))
    me = armed(bolt, stare, psyker=True)
    assert_agrees(Bout(me, armed(PISTOL), "epic", "apart", wounds=(1, 4)), Cast((0, 1)), None)


@pytest.mark.parametrize("wounds", [(3, 3), (1, 2)])
@pytest.mark.parametrize("attack", ["plain", "point-blank"])
def test_walkers(wounds, attack):
    conditions = frozenset(), frozenset(["immobilised"] * (wounds[0] == 1))
    bout = Bout(machine(CLAW, CANNON), machine(CLAW, CLAW), wounds=wounds, conditions=conditions)
    assert_agrees(bout, bout.strike(0, attack), bout.strike(1, "plain"))


@pytest.mark.parametrize(
    ("phase", "choice"),
    [("engaged", "parry"), ("apart", Shoot(1)), ("apart", Move("charge")), ("charged", Shoot(1))],
)
def test_a_hint_gives_the_mean_wounds_up_to_the_end_of_a_charge(phase, choice):
    me, foe = armed(CLAW, CANNON, a=6, i=5), armed(SWORD, PISTOL)
    bout = Bout(me, foe, "epic", phase, wounds=(3, 2))
    choice = bout.strike(0, choice) if phase == "engaged" else choice
    dice, lost = QuickDice(2), []
    for _ in range(ROLLS):
        pair = choice, (bout.legal(1) or [None])[0]
        duel = replace(bout.duel, position=rolled(bout.duel, pair, dice)[0])
        while duel.position.phase in ("charged", "charge", "received") and not isinstance(
            outcome(duel.position), int
        ):
            pair = [(game.legal(duel, seat) or [None])[0] for seat in SEATS]
            duel = replace(duel, position=rolled(duel, pair, dice)[0])
        lost.append([2 - duel.position.sides[1].wounds, 3 - duel.position.sides[0].wounds])
    hint = expected_wounds(Transitions(bout.duel.terms), bout.duel.position, 0, choice)
    errors = abs(np.mean(lost, axis=0) - hint)
    assert (errors <= 4 * np.std(lost, axis=0) / ROLLS**0.5 + 1e-9).all(), errors


@pytest.mark.parametrize("trait", sorted({*ON_ROUND.by_keyword, *EXTRA_RULES}))
def test_a_positions_essence_has_the_same_round(trait):
    me = armed(SWORD, traits=(trait,))
    bout = Bout(me, me, "epic", "charge", wounds=(1, 4))
    steps, pair = Transitions(bout.duel.terms), (bout.strike(0, "plain"), bout.strike(1, "plain"))
    for fought in (False, True):
        position = replace(bout.duel.position, fought=fought)
        assert steps.ends(position, pair) == pytest.approx(steps.of(position, pair).ends)


@pytest.mark.parametrize("weapons", [1, 2, 3, 5])
def test_a_hint_between_walkers_need_not_know_which_weapon_is_lost(weapons):
    bout = Bout(machine(*[CLAW] * weapons, a=4), machine(*[CLAW] * weapons), wounds=(3, 3))
    terms, choice = bout.duel.terms, (bout.duel.position, 0, bout.strike(0, "plain"))
    whole = expected_wounds(Transitions(terms), *choice)
    assert expected_wounds(transitions_for(terms), *choice) == pytest.approx(whole)
