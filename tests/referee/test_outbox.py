import asyncio

from referee.outbox import Outbox
from store import outbox
from tests.referee.games import new_duel


async def test_senders_in_a_crowd_strike_each_row_off_once(storage, monkeypatch):
    sender, struck, remove = Outbox(storage), [], outbox.remove
    monkeypatch.setattr(outbox, "remove", lambda c, ids: struck.extend(ids) or remove(c, ids))
    for _ in range(4):
        await new_duel(storage)
    storage.clock.now += outbox.LEASE
    edit, *posts = await sender.lease_due()
    sender.mark_done(edit)
    await asyncio.gather(*map(sender.strike_off_now, posts))
    assert await sender.size() == 1
    await sender.strike_off()
    assert await sender.size() == 0
    assert len(struck) == len(set(struck)) >= 4
