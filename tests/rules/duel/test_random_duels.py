"""Whatever the fighters and whatever they choose, a duel stays sound and comes to an end."""

from itertools import combinations_with_replacement

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from formats.house_rules.builtin import balanced
from rules.dice import pick, seeded
from rules.duel import game
from rules.duel.events import Ended
from rules.duel.state import MELEE_PHASES, MODES, SEATS, Duel, FightOn, Terms
from rules.fighters.assembly import appraise, assemble
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES
from rules.fighters.model import Build, Extra
from rules.ruleset import standard

EACH_RULESET = pytest.mark.parametrize(
    "rules", [standard(), balanced()], ids=["original", "balanced"]
)
DECODER = msgspec.json.Decoder(Duel)


def stored(duel):
    return DECODER.decode(msgspec.json.encode(duel))


def limits(terms):
    """The most wounds and shots of A, and then of B."""
    if not terms.in_arena:
        return [most for fighter in terms.fighters for most in (fighter.profile.w, 0)]
    spare = [3 * any(extra.key == "bandolier" for extra in f.extras) for f in terms.fighters]
    return [5, 9 + spare[0], 5, 9 + spare[1]]


def play_checked(terms, seed):
    """Plays at random, beside a twin that is stored and loaded again after every order."""
    dice, twin_dice, computer_dice = seeded(seed), seeded(seed), seeded(seed, "whim")
    duel, events = game.start(terms, dice)
    twin, _ = game.start(terms, twin_dice)
    before = limits(terms)
    for _ in range(4 * game.TURN_LIMIT):
        twin = stored(twin)
        assert twin == duel
        stocks = [left for side in duel.position.sides for left in (side.wounds, side.shots)]
        assert all(0 <= left <= most for left, most in zip(stocks, before, strict=True))
        before = stocks
        if duel.result:
            return check_ending(duel, events)

        assert all(side.wounds for side in duel.position.sides)
        waiting = game.waiting(duel)
        assert waiting
        assert all(len(set(game.legal(duel, seat))) > 1 for seat in waiting)
        seat = pick(computer_dice, waiting)
        fights_on = duel.position.phase in MELEE_PHASES and computer_dice.roll(12) == 1
        order = FightOn() if fights_on else pick(computer_dice, game.legal(duel, seat))
        duel, events = game.apply(duel, seat, order, dice)
        twin, twin_events = game.apply(twin, seat, order, twin_dice)
        assert twin_events == events
    return pytest.fail("The duel did not end.")


def check_ending(duel, events):
    alive = [seat for seat in SEATS if duel.position.sides[seat].wounds]
    reasons = [{"both-slain"}, {"slain"}, {"stalemate", "turn-limit"}][len(alive)]
    assert duel.result.reason in reasons
    assert duel.result.winner == (alive[0] if len(alive) == 1 else None)
    assert events[-1] == Ended(duel.result)
    assert duel.turns <= game.TURN_LIMIT
    assert game.waiting(duel) == ()


@EACH_RULESET
@pytest.mark.parametrize("mode", MODES)
def test_every_pair_of_ready_made_fighters(rules, mode):
    fighters = [f for f in rules.ready_made if mode == "honour" or f.body != "walker"]
    assert len(fighters) > 1
    for seed, pair in enumerate(combinations_with_replacement(fighters, 2)):
        play_checked(rules.terms(pair[:: 1 if seed % 2 else -1], mode), seed)


@st.composite
def fighters(draw, mode, catalogue):
    """Any legal build: a wish list, less each wish that would make it illegal."""
    bases = [base for base in catalogue.bases if mode == "honour" or base.body != "walker"]
    base = draw(st.sampled_from(bases))
    wishes = [("wargear", item.name) for item in catalogue.items if base.faction in item.factions]
    wishes += [("upgrades", key) for key in UPGRADES]
    extras = [key for key in EXTRA_RULES if key not in catalogue.banned]
    rules = draw(st.lists(st.sampled_from(extras), max_size=2, unique=True))
    build = Build("Anyone", base.name, rules=tuple(map(Extra, rules)))
    for field, wish in draw(st.lists(st.sampled_from(wishes), max_size=10)):
        richer = replace(build, **{field: (*getattr(build, field), wish)})
        if not appraise(richer, catalogue).problems:
            build = richer
    return assemble(build, catalogue)


@EACH_RULESET
@pytest.mark.parametrize("mode", MODES)
@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
@given(data=st.data(), stun=st.booleans(), seed=st.integers(0, 2**32))
def test_any_legal_build_against_any_other(rules, mode, data, stun, seed):
    pair = tuple(data.draw(fighters(mode, rules.catalogue)) for _ in SEATS)
    play_checked(Terms(pair, mode, stun, changes=rules.changes), seed)
