import msgspec
import pytest

from rules.duel import game
from rules.duel.state import Opening, Terms
from rules.errors import Refusal
from tests.rules.duel.bouts import Bout, dummy, fighter, scripted, walker


def opened(opening, a=None, b=None):
    bout = Bout(a or fighter(a=1, w=3), b or fighter(a=1, w=3))
    with scripted("") as dice:
        bout.duel, bout.events = game.start(bout.duel.terms.opened(opening), dice)
    return bout


@pytest.mark.parametrize(
    ("charger", "faces", "blows"),
    [(0, "111", (2, 1)), (1, "111", (1, 2)), (None, "11", (1, 1))],
)
def test_h10_either_fighter_or_neither_has_the_attack_for_charging(charger, faces, blows):
    volleys = opened(Opening(charger=charger)).round(faces).volleys
    assert f"A: {blows[0]} hit" in volleys
    assert f"B: {blows[1]} hit" in volleys


@pytest.mark.parametrize("charger", [0, 1, None])
def test_h10_only_the_charger_may_make_an_attack_that_needs_a_charge(charger):
    bout, usual = opened(Opening(charger=charger)), opened(Opening())
    needs_a_charge = set(usual.offered(0)) - set(usual.offered(1))
    assert needs_a_charge
    for seat in (0, 1):
        assert needs_a_charge.isdisjoint(bout.offered(seat)) == (seat != charger)


def test_h10_a_fighter_on_its_last_wound_falls_to_one_blow():
    bout = opened(Opening((1, 2), None), b=dummy(w=3))
    assert bout.wounds == (2, 1)
    assert bout.round("6 6").duel.result.winner == 0


@pytest.mark.parametrize(
    ("other", "mode", "lost", "why"),
    [
        (fighter(w=2), "honour", 2, "has 2 wounds, so cannot begin with 2 lost"),
        (walker(w=3), "honour", 4, "has 3 hull points"),
        (fighter(w=2), "honour", -1, "cannot begin with -1"),
        (fighter(w=2), "epic", 1, "Only an honour duel"),
    ],
)
def test_h10_nobody_begins_dead_and_the_arena_always_begins_afresh(other, mode, lost, why):
    with pytest.raises(Refusal, match=why):
        game.check(Terms((fighter(), other), mode).opened(Opening((0, lost))))


def test_the_usual_opening_is_not_stored_and_any_other_is():
    terms = Terms((fighter(), fighter()), "honour")
    assert b"opening" not in msgspec.json.encode(terms.opened(Opening()))
    unusual = terms.opened(Opening((0, 1), None))
    assert msgspec.json.decode(msgspec.json.encode(unusual), type=Terms) == unusual != terms
