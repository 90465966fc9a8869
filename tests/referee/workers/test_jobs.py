import asyncio
import os
import signal
import sys
import time
from functools import partial

import pytest

from referee.errors import Busy
from referee.workers import jobs, limited_process
from referee.workers.jobs import JobQueue, Urgency
from referee.workers.threads import WorkQueue
from rules.errors import Refusal
from tests.process.bot_process import until
from tests.referee.workers import errands

GUILD = 1


@pytest.fixture
async def queue(errors):
    queue = JobQueue("test", cache_bytes=2**20)
    yield queue
    queue.close()


def ask(queue, told, key, *work, urgency=Urgency.EXTRA, guild=GUILD):
    return queue.ask(guild, key, key, partial(told.append, key), *work, urgency=urgency)


async def test_a_job_that_blocks_a_game_does_not_wait_for_a_long_extra(queue, tmp_path):
    told = []
    ask(queue, told, "long", errands.wait_for, tmp_path / "go")
    ask(queue, told, "extra", abs, -1)
    ask(queue, told, "promoted", abs, -2)
    awaited = asyncio.create_task(queue.answer(GUILD, "awaited", abs, -3))
    ask(queue, told, "promoted", abs, -2, urgency=Urgency.BLOCKS_A_GAME)
    await until(lambda: told)
    assert (told, queue.known("promoted")) == (["promoted"], 2)
    ask(queue, told, "awaited", abs, -3)
    (tmp_path / "go").touch()
    await until(lambda: not queue.queued)
    assert (told, await awaited) == (["promoted", "long", "awaited", "extra"], 3)


async def test_a_queue_full_of_extras_still_takes_what_is_waited_for(queue, tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_QUEUE", 1)
    told, work = [], (errands.wait_for, tmp_path / "never")
    assert ask(queue, told, "first", *work)
    assert not ask(queue, told, "second", *work, guild=2)
    assert ask(queue, told, "game", *work, urgency=Urgency.BLOCKS_A_GAME)
    waiting = asyncio.create_task(queue.answer(GUILD, "asked", *work))
    await asyncio.sleep(0)
    with pytest.raises(Busy):
        await queue.answer(GUILD, "asked too", *work)
    queue.close()
    with pytest.raises(Refusal, match="Try again"):
        await waiting


async def test_a_crash_is_tried_again(queue, tmp_path):
    assert await queue.answer(GUILD, "key", errands.crash, tmp_path / "tries", 1) == "survived"


async def test_a_job_that_keeps_crashing_rests_but_is_no_refusal(queue, tmp_path, errors):
    tries, most = tmp_path / "tries", limited_process.MOST_TRIES
    with pytest.raises(Refusal, match="Try again"):
        await queue.answer(GUILD, "key", errands.crash, tries, most)
    assert len(tries.read_text()) == most
    assert errors.pop()
    assert queue.known("key") is None
    assert not ask(queue, [], "key", errands.crash, tries, most)
    assert queue.would_start(2, "key")
    assert await queue.answer(GUILD, "key", errands.crash, tries, most) == "survived"


async def test_a_process_that_is_killed_between_jobs_is_replaced(queue):
    first = await queue.answer(GUILD, "first", os.getpid)
    os.kill(first, signal.SIGTERM)
    assert await queue.answer(GUILD, "second", os.getpid) != first


async def test_a_job_has_a_limit_of_time(queue, errors, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limited_process, "LONGEST_JOB", 0.1)
        with pytest.raises(Refusal, match="Try again"):
            await queue.answer(GUILD, "key", time.sleep, 600)
    assert errors.pop().exc_info[0] is TimeoutError
    assert await queue.answer(GUILD, "key", abs, -1) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
async def test_a_job_has_a_limit_of_memory(queue, errors):
    with pytest.raises(Refusal, match="Try again"):
        await queue.answer(GUILD, "key", bytes, limited_process.MOST_MEMORY)
    assert errors.pop().exc_info[0] is MemoryError


async def test_a_refusal_by_the_work_itself_is_remembered(queue):
    for work in (errands.refuse, os.getpid):
        with pytest.raises(Refusal, match="Not that"):
            await queue.answer(GUILD, "key", work)


async def test_an_answer_too_large_to_keep_is_still_given(queue):
    assert len(await queue.answer(GUILD, "key", bytes, 2**21)) == 2**21
    assert queue.known("key") is None


async def test_a_duel_move_goes_ahead_of_waiting_campaign_turns(tmp_path):
    turns, done = WorkQueue("test", longest_queue=16), []
    work = [
        turns.run(GUILD, errands.wait_for, tmp_path / "go"),
        turns.run(GUILD, done.append, "turn"),
        turns.run_next(done.append, "move"),
    ]
    everything = asyncio.gather(*work)
    await asyncio.sleep(0)
    (tmp_path / "go").touch()
    await everything
    turns.close()
    assert done == ["move", "turn"]
