import asyncio

import pytest

from cogs.runtime import background, limits, line
from cogs.runtime.strain import Strain
from cogs.ui.reply import Reply
from store.blocking import BlockingDriver
from tests.referee.games import new_duel


def note_calls(monkeypatch, owner, name, calls):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))


async def test_those_at_the_back_of_a_crowd_are_deferred_before_they_are_served(alice, monkeypatch):
    message, calls, crowd = await alice.slash("help"), [], limits.AT_ONCE_FOR_A_GUILD
    monkeypatch.setattr(limits, "AT_ONCE_FOR_A_USER", crowd)
    enter = Reply.__aenter__

    async def run_out_of_patience_at_once(reply):
        asyncio.get_running_loop().call_soon(reply.defer)
        return await enter(reply)

    monkeypatch.setattr(Reply, "__aenter__", run_out_of_patience_at_once)
    note_calls(monkeypatch, Reply, "_acknowledge", calls)
    note_calls(monkeypatch, Reply, "panel", calls)
    await alice.send_ids(message, *["never-mind"] * crowd)
    served = [reply for reply, *answer in calls if answer]
    assert len(served) == crowd
    assert served == sorted(served, key=lambda reply: reply.interaction.id)
    assert [len(answer) for reply, *answer in calls if reply is served[-1]] == [0, 1]


async def test_a_crowd_past_the_limit_is_refused(alice, monkeypatch):
    message = await alice.slash("ladder")
    monkeypatch.setattr(limits, "AT_ONCE_FOR_ALL", 3)
    answers = await alice.send_ids(message, *["record"] * 5)
    assert ["very busy" in answer.text for answer in answers] == [False] * 3 + [True] * 2


async def test_brisk_presses_begin_together_and_share_a_commit(storage, monkeypatch):
    """Not through the simulated Discord, whose clock stops while one task waits for another."""
    if storage.database.path is None:
        pytest.skip("only SQLite shares commits")
    gate, commits = limits.Limits(storage.clock), []
    games = [await new_duel(storage) for _ in range(3)]
    note_calls(monkeypatch, BlockingDriver, "_commit", commits)
    monkeypatch.setattr(line, "GATHER_FOR", 0.5)
    monkeypatch.setattr(Strain, "is_brisk", lambda _: True)

    async def press(number):
        await asyncio.sleep(number / 100)
        await gate.wait_in_line()
        await storage.commit(games[number])

    await asyncio.gather(*map(press, range(3)))
    assert [len(works) for _, works in commits] == [3]


async def test_a_press_on_a_quiet_bot_waits_for_nothing(clock):
    with pytest.raises(StopIteration):
        limits.Limits(clock).wait_in_line().send(None)


async def test_background_work_waits_a_moment_while_presses_are_brisk(server, monkeypatch):
    asked, now = [], server.app.storage.clock
    monkeypatch.setattr(server.app.background.alarm, "ring_by", asked.append)
    server.app.referee.wake_by(0)
    monkeypatch.setattr(Strain, "is_brisk", lambda _: True)
    earliest, distant = now() + background.PUT_OFF_FOR, now() + 3600
    for moment in (0, distant):
        server.app.referee.wake_by(moment)
    assert asked == [0, pytest.approx(earliest, abs=0.5), distant]
