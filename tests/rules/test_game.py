"""Both games can be played by a caller that knows only `GameRules`."""

from types import SimpleNamespace

import pytest

from rules.dice import seeded
from rules.duel import game as duel
from rules.duel.state import Terms
from rules.errors import Refusal
from rules.fighters.assembly import ready_made
from rules.game import GameRules, Standings
from rules.rts import codex, deployment
from rules.rts import game as rts
from rules.rts.state import Setup


def protocol_of(module):
    names = [name for name in vars(GameRules) if not name.startswith("_")]
    return SimpleNamespace(**{name: getattr(module, name) for name in names})


def campaign(*factions):
    armies = tuple(deployment.default_army(codex.standard(), faction) for faction in factions)
    return Setup(codex.standard().only(factions), armies, "protocol", turn_limit=3)


DUEL = protocol_of(duel), Terms(tuple(ready_made()[:2]))
CAMPAIGN = protocol_of(rts), campaign("Space Marines", "Necrons")
both_games = pytest.mark.parametrize(("rules", "setup"), [DUEL, CAMPAIGN], ids=["duel", "rts"])


@both_games
def test_a_game_is_played_to_its_end_by_fallback_orders(rules, setup):
    dice = seeded(1)
    state, events = rules.start(setup, dice)
    assert events
    assert rules.standings(state) == Standings((1, 1), (0, 1))
    while awaited := rules.waiting(state):
        seat = awaited[0]
        assert seat in rules.playing(state)
        offered = rules.legal(rules.view(state, seat), seat)
        assert any(offered)
        state, _ = rules.apply(state, seat, rules.fallback(state, seat), dice)
    assert sorted(rules.standings(state).places) == [1, 2]
    assert not any(rules.legal(rules.view(state, 0), 0))
    with pytest.raises(Refusal, match="is over"):
        rules.apply(state, 0, rules.resignation(), dice)


@both_games
@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_loses(rules, setup, seat):
    state, _ = rules.start(setup, seeded(1))
    state, _ = rules.apply(state, seat, rules.resignation(), seeded(2))
    assert (rules.waiting(state), rules.standings(state).winners) == ((), (1 - seat,))


def test_the_others_play_on_when_one_of_three_resigns():
    rules = protocol_of(rts)
    state, _ = rules.start(campaign("Orks", "Necrons", "Tau"), seeded(1))
    state, _ = rules.apply(state, 1, rules.resignation(), seeded(2))
    assert rules.playing(state) == (0, 2)
    assert (rules.standings(state).places, rules.standings(state).winners) == ((1, 2, 1), ())
