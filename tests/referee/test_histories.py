import pickle

import pytest

from referee import histories, records
from tactics.luck import tally
from tests.referee.games import new_duel, play_plainly


@pytest.fixture
async def finished(storage):
    game = await new_duel(storage, "epic")
    while game.status == "active":
        play_plainly(game)
    await storage.commit(game)
    return game


async def test_a_record_made_from_stored_entries_is_the_same_file(storage, finished):
    expected = records.write(finished, await storage.entries(finished))
    assert await histories.record(storage, finished) == expected


async def test_an_outline_reads_the_log_once(referee, storage, finished, monkeypatch):
    entries, outline = await storage.entries(finished), await referee.histories.outline(finished)
    whole = tally([event for entry in entries for event in entry.events], 2)
    assert [vars(each) for each in outline.luck] == [pytest.approx(vars(each)) for each in whole]
    assert list(outline.public) == [n for n, entry in enumerate(entries) if entry.events]
    monkeypatch.delattr("store.games.entries")
    assert await referee.histories.outline(finished) == outline


async def test_part_of_a_log_can_be_read_and_sent_to_a_worker(storage, finished):
    entries = await storage.entries(finished)
    assert await storage.entries(finished, 1, 3) == entries[1:3]
    assert pickle.loads(pickle.dumps(entries)) == entries
