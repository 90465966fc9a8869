import json

import pytest

from referee import snapshots
from referee.errors import NewerGame
from referee.log import LogHead
from referee.scheduler import Scheduler
from referee.seating import Audience
from referee.shapes import Autopilot, DuelNotes, RtsNotes
from store import games
from tests.referee.games import GUILD, every_row, new_duel
from tests.referee.test_service import ALICE, BOB, campaign_setup

SHARED = {"format": 1, "rules": 1, "salt": "s", "drawn": 3, "logged": 4, "chain": "c"}


def test_a_format_1_duel_keeps_all_that_it_knew():
    old = SHARED | {"hints": False, "watched": True, "rematch": "x", "timing": {"pace": "live"}}
    new = snapshots.decode(json.dumps(old).encode(), "duel")
    assert (new.log, new.notes) == (LogHead("s", 3, 4, "c"), DuelNotes(hints=False))
    assert (new.audience, new.rematch, new.timing.pace) == (Audience(watched=True), "x", "live")


async def test_a_format_1_campaign_keeps_all_that_it_knew(referee):
    game = await referee.start_game(campaign_setup(), GUILD, 7, [ALICE, BOB], "salt")
    notes = {"last_seen": {"1": 2}, "command_starts": [0, 2], "autopilots": {"0": {"turns": 5}}}
    old = SHARED | notes | {"state": json.loads(snapshots.encode(game))["played"]}
    new = snapshots.decode(json.dumps(old).encode(), "campaign")
    assert new.notes == RtsNotes({1: 2}, {game.waiting[0]: (0, 2)}, {0: Autopilot(turns=5)})
    assert new.played == game.campaign


@pytest.mark.parametrize(
    "change",
    [
        {"snapshot": b'{"format": 99, "rules": 1, "played": "in a shape that we cannot read"}'},
        {"snapshot": b'{"format": 1, "rules": 99}'},
        {"kind": "chess"},
    ],
    ids=["format", "rules", "kind"],
)
async def test_a_game_from_a_newer_release_is_refused_and_left_untouched(
    referee, storage, database, clock, errors, change
):
    newer, ours = await new_duel(storage), await new_duel(storage)
    await database.write(games.amend, GUILD, newer.id, due_at=clock.now - 1, **change)
    before = await every_row(database)
    assert [game.id for game in await storage.find(GUILD)] == [ours.id]
    with pytest.raises(NewerGame, match="newer version"):
        await storage.load(GUILD, newer.id)
    scheduler = Scheduler(referee, deliver=None)
    await scheduler.ring_due()
    assert await scheduler.next_due() is None
    assert await every_row(database) == before
