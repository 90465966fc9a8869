"""The best computer, while its odds are not ready."""

import pytest

from referee.workers.solver import SolverQueue
from tests.cogs.duelling import against_the_computer, start_duel

THINKING, HURRIED, READY = "is thinking", "less than its best", "Best Computer is ready"


@pytest.fixture
def asked(server, monkeypatch):
    """The urgency of each solve that is asked for. None of them ever ends."""
    urgencies = []
    monkeypatch.setattr(
        SolverQueue, "ask_for_solution", lambda *given: urgencies.append(given[-1].name) or True
    )
    return urgencies


async def test_work_begins_when_a_challenge_is_posted(server, alice, bob, asked):
    await alice.slash("duel challenge", opponent=bob)
    await alice.slash("duel challenge", opponent=server.bot_user, level="best")
    assert asked == ["EXTRA", "BLOCKS_A_GAME"]


async def test_it_says_that_it_is_thinking_and_moves_within_three_seconds(server, alice, asked):
    card = await against_the_computer(server, mode="honour", level="best")
    assert (THINKING in card.text, HURRIED in card.text) == (True, False)
    await server.wait(1.5)
    await alice.pick(card, "alice", "Lunge")  # This must not start its time afresh.
    decision = (await server.game()).state.decision
    await server.wait(1)
    assert (await server.game()).state.decision > decision
    assert (THINKING in card.text, HURRIED in card.text) == (False, True)


async def test_it_moves_at_once_if_the_queue_has_no_room(server):
    card = await against_the_computer(server, mode="honour", level="best")
    assert READY in card.text
    assert HURRIED in card.text


async def test_it_moves_in_time_while_other_background_work_is_stuck(server, asked):
    card = await against_the_computer(server, mode="honour", level="best")
    await server.app.background.alarm.stop()
    await server.wait(2.5)
    assert READY in card.text


async def test_a_crash_does_not_add_its_downtime_to_the_thinking(server, asked):
    await server.wait(50)  # Since the bot last noted that it was up.
    card = await against_the_computer(server, mode="honour", level="best")
    server.app.background.scheduler.uptime.is_up = False  # So that it leaves no note, like a crash.
    await server.restart(down_for=10)
    assert READY in card.text
    assert HURRIED in card.text


async def test_other_players_never_think_or_hurry(server, asked):
    for card in (await against_the_computer(server, mode="honour"), await start_duel(server)):
        assert THINKING not in card.text
        assert HURRIED not in card.text
