"""Pictures and odds give way to presses."""

import time

import pytest

from cogs.runtime import strain
from cogs.runtime.strain import Strain
from referee.workers.solver import SolverQueue
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import play_once, start_duel

LATER = "will appear here in a moment"


@pytest.fixture
def crowd_in(server, monkeypatch):
    """Has many presses arrive together, on a machine for which that is too much."""
    monkeypatch.setattr(strain, "LONGEST_LAG", 0)

    async def press_together(card):
        await server.bob.send_ids(card, *["never-mind"] * strain.CROWD)

    return press_together


async def test_a_card_goes_up_without_its_map_and_catches_up(server, alice, crowd_in):
    card = await start_campaign(server)
    await alice.press(card, "End turn")
    assert card.stored.attachments
    await crowd_in(card)
    await alice.press(card, "End turn")
    assert "Turn 3" in card.text
    assert (LATER in card.text, card.stored.attachments) == (True, [])
    await server.wait(1)
    assert LATER in card.text
    await server.wait(strain.CALM_AFTER)
    assert LATER not in card.text
    assert card.file()


async def test_a_map_that_is_owed_outlives_a_shutdown(server, alice, crowd_in):
    card = await start_campaign(server)
    await crowd_in(card)
    await alice.press(card, "End turn")
    with server.env.time_context():
        await server.app.background.close()
    await server.restart()
    assert LATER not in card.text
    assert card.file()


async def test_a_long_queue_of_pictures_does_not_hold_a_card_up(server, alice, monkeypatch):
    card = await start_campaign(server)
    with monkeypatch.context() as patch:
        patch.setattr("cogs.app.MOST_PICTURES_AHEAD", 0)
        await alice.press(card, "End turn")
    assert LATER in card.text
    await server.wait(1)
    assert card.file()


async def test_odds_and_hints_wait_for_calm(server, alice, crowd_in, monkeypatch):
    card, asked = await start_duel(server, mode="honour"), []
    monkeypatch.setattr(SolverQueue, "ask_for_solution", lambda *given: asked.append(given))
    await crowd_in(card)
    await play_once(server, card)
    assert "too busy for hints" in (await alice.press(card, "Hints")).text
    assert not asked
    await server.wait(strain.CALM_AFTER + 1)
    await play_once(server, card)
    assert asked


def test_brisk_presses_ration_odds(clock, monkeypatch):
    monkeypatch.setattr(time, "perf_counter", clock)
    gauge = Strain(clock)

    def allowed_in_a_second(presses):
        allowed = 0
        for _ in range(presses):
            clock.now += 1 / presses
            gauge.sample(in_flight=1)
            allowed += gauge.allows_odds()
        return allowed

    assert [allowed_in_a_second(32) for _ in range(3)] == [32] * 3
    assert [allowed_in_a_second(128) for _ in range(3)][1:] == [1, 1]
