"""Turns together and planning ahead, under clocks, offers, autopilots and changes of seat."""

import pytest
from msgspec.structs import replace

from referee import records
from referee.game import Game
from referee.kinds import RTS
from referee.kinds.rts import autopilot, turns
from referee.notices import Call
from referee.seating import Participant
from referee.timing import clocks, computers, moderation, offers
from rules.rts.events import Dropped, RoundOrdered
from rules.rts.orders import Research
from rules.rts.planning import planned_by
from rules.rts.presets import CampaignOptions, make_setup
from rules.ruleset import standard

MODERATOR = 99


def started(seats=3, together=True, computers_at=()):
    game = Game.create(1, 1, RTS, [Participant(n + 1, f"p{n}") for n in range(seats)], 10**6)
    game.secret, game.computers = b"fixed", dict.fromkeys(computers_at, "easy")
    options = CampaignOptions("quick", together)
    game.start(make_setup(options, standard().codex, ["Orks"] * seats, "seed"), "salt")
    return game


def save(game):
    """As the referee does. Returns the calls that would go out."""
    computers.play_on(game)
    computers.schedule(game)
    calls = [notice for notice in game.notices if isinstance(notice, Call)]
    game.notices = []
    return calls


def ring(game):
    game.now = game.due_at
    clocks.ring(game)
    return save(game)


def rounds_played(game):
    return sum(isinstance(e, RoundOrdered) for entry in game.new_entries for e in entry.events)


def test_a_round_has_one_call_and_one_deadline_whoever_ends_reopens_or_resigns():
    game = started(4)
    clocks.note_presence(game, 0)
    assert [call.seats for call in save(game)] == [(0, 1, 2, 3)]
    deadline = clocks.deadline(game)
    for change, seat in ((turns.end, 1), (turns.reopen, 1), (turns.end, 2), (Game.resign, 3)):
        game.now += 60
        change(game, seat)
        assert (save(game), clocks.deadline(game)) == ([], deadline)
    assert [(call.urgency, call.seats) for call in ring(game)] == [("warning", (0, 1))]


def test_those_who_are_all_present_are_called_together_once_one_has_gone():
    game = started(2)
    for seat in (0, 1):
        game.now += 30
        clocks.note_presence(game, seat)
    assert save(game) == []
    assert [call.seats for call in ring(game)] == [(0, 1)]
    assert game.timing.next == "warn"


def test_at_the_deadline_the_round_resolves_with_the_orders_given_and_only_the_late_miss():
    game = started()
    turns.end(game, 0)
    game.play(1, Research(2))
    save(game)
    ring(game)
    assert [call.seats for call in ring(game)] == [(0, 1, 2)]
    assert (rounds_played(game), game.timing.misses) == (1, {1: 1, 2: 1})
    assert game.campaign.world.players[1].ages == [2]


@pytest.mark.parametrize("takes_over", [False, True])
def test_a_third_miss_does_not_hold_the_round_up_for_another_late_player(takes_over):
    game = started()
    game.timing.misses, game.timing.computer_takes_over = {2: 2}, takes_over
    turns.end(game, 0)
    save(game)
    ring(game)
    ring(game)
    assert (rounds_played(game), game.waiting, game.timing.misses[1]) == (1, (0, 1), 1)
    assert (2 in game.playing) == takes_over


def test_a_computer_ends_each_round_at_once_and_the_record_verifies():
    game = started(computers_at=[1, 2])
    for _ in range(3):
        save(game)
        assert game.waiting == (0,)
        turns.end(game, 0)
    game.resign(0)
    game.resign(1)
    assert rounds_played(game) == 3
    assert records.verify(records.read(records.write(game, game.new_entries))) > 0


def test_an_autopilot_ends_rounds_until_its_player_reopens_one():
    game = started(2)
    autopilot.wish(game, 0, ["age 2", "age 3"])
    autopilot.engage(game, 0, 5)
    save(game)
    assert (game.waiting, planned_by(game.campaign, 0)) == ((1,), (Research(2),))
    turns.end(game, 1)
    assert [call.seats for call in save(game)] == [(1,)]
    turns.reopen(game, 0)
    save(game)
    assert (game.waiting, autopilot.is_flying(game, 0)) == ((0, 1), False)


def test_an_autopilot_does_not_claim_a_purchase_that_was_dropped():
    game = started(2)
    autopilot.wish(game, 0, ["age 2"])
    autopilot.engage(game, 0, 5)
    save(game)
    game.played = replace(game.campaign, dropped=(Dropped(0, "age", "points"),))
    turns.end(game, 1)
    assert "dropped" in autopilot.shown(game, 0).stopped


@pytest.mark.parametrize("together", [True, False])
def test_a_newcomer_inherits_neither_a_plan_nor_its_ending(together):
    game = started(together=together)
    seat = game.campaign.world.order[1]
    game.play(seat, Research(2))
    turns.end(game, seat)
    moderation.reseat(game, MODERATOR, seat, Participant(50, "new"))
    assert (planned_by(game.campaign, seat), turns.has_ended(game, seat)) == ((), False)
    assert all(seat not in call.seats for call in save(game))


@pytest.mark.parametrize("together", [True, False])
def test_planning_leaves_an_offer_open_and_ending_the_turn_declines_it(together):
    game = started(2, together)
    offerer, other = game.campaign.world.order
    game.mark_saved()
    offers.agree(game, offerer, "draw")
    game.play(other, Research(2))
    save(game)
    assert "draw" in game.timing.offers
    turns.end(game, other)
    save(game)
    assert game.timing.offers == {}


def test_a_player_who_has_ended_ahead_is_neither_called_nor_timed():
    game = started(together=False)
    first, second, third = game.campaign.world.order
    save(game)
    deadline = clocks.deadline(game)
    turns.end(game, second)
    assert (game.card_is_current, save(game), clocks.deadline(game)) == (True, [], deadline)
    turns.end(game, first)
    assert [call.seats for call in save(game)] == [(third,)]
