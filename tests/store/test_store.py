"""Every query, on both databases, with ids as large as Discord's."""

import asyncio

from sqlalchemy import select

from referee.guild import ladder, privacy
from referee.guild.ladder import WinRecord
from referee.kinds import DUEL, RTS
from referee.storage import Storage
from referee.uptime import Uptime
from store import audience, erasure, fighters, games, outbox, tables
from store.database import rows
from store.documents import Document
from store.shards import Shards
from tests.referee.games import ANN, BEN, SERVER, every_row, fill, new_duel

NOTE = Document("note", str)


async def test_games_that_finish_together_are_each_rated_once(storage, database, clock):
    duels = [await new_duel(storage, guild_id=SERVER, players=(ANN, BEN)) for _ in range(5)]
    for game in duels:
        game.resign(1)
    await asyncio.gather(*(storage.commit(game, [ladder.count]) for game in duels))
    await storage.commit(duels[0], [ladder.count])
    standings = await ladder.rungs(storage, SERVER)
    assert [(each.user_id, each.tally) for each in standings] == [
        (ANN.user_id, WinRecord(wins=5)),
        (BEN.user_id, WinRecord(losses=5)),
    ]
    assert await ladder.head_to_heads(storage, SERVER, BEN.user_id) == [(ANN.name, WinRecord(0, 5))]
    assert await ladder.rungs(storage, SERVER + 1) == []


async def test_open_games_are_counted_and_found(storage, database, clock):
    await fill(storage)
    clock.now += 1
    newest = await new_duel(storage, guild_id=SERVER, players=(BEN, ANN))
    assert await database.read(games.count_open, SERVER, ANN.user_id) == (2, 1)
    assert await database.read(games.count_open, SERVER + 1, ANN.user_id) == (0, 0)
    found, _ = await storage.find(SERVER, user_id=ANN.user_id, kind=DUEL)
    assert (found.id, found.players) == (newest.id, [BEN, ANN])
    assert await storage.find(SERVER, kind=RTS) == []


async def test_a_card_moves_and_a_discarded_game_leaves_nothing(storage, database):
    game = await new_duel(storage, guild_id=SERVER)
    await storage.move(game, SERVER + 1, SERVER + 2)
    assert (await storage.load(SERVER, game.id)).place == (7, SERVER + 1, SERVER + 2)
    await storage.discard(game)
    assert not any((await every_row(database)).values())


async def test_mirrors_and_calls(database):
    key, channel = (SERVER, "game"), SERVER + 1
    for message in (SERVER + 2, SERVER + 3):
        await database.write(audience.put_mirror, *key, channel, ANN.user_id, message)
    assert [row.message_id for row in await database.read(audience.mirrors, *key)] == [SERVER + 3]
    await database.write(audience.remove_mirror, *key, channel)
    assert await database.read(audience.mirrors, *key) == []
    await database.write(audience.add_call, *key, *ANN, 1)
    assert [(row.name, row.seat) for row in await database.read(audience.calls, *key)] == [
        (ANN.name, 1)
    ]


async def test_documents_and_fighters_are_replaced_and_removed(database):
    owner = SERVER, ANN.user_id
    for value in ("old", "new"):
        await database.write(NOTE.put, value, *owner)
        await database.write(fighters.put, *owner, "hero", value.encode())
    assert await database.read(NOTE.get, *owner) == "new"
    assert await database.read(NOTE.get, SERVER) is None
    assert [row.sheet for row in await database.read(fighters.owned, *owner)] == [b"new"]
    assert [await database.write(NOTE.remove, *owner) for _ in range(2)] == [True, False]
    await database.write(fighters.remove, *owner, "hero")
    assert await database.read(fighters.owned, *owner) == []


async def test_an_outbox_row_is_postponed_and_removed(storage, database, clock):
    await new_duel(storage)
    [row] = await database.read(rows, select(tables.outbox))
    await database.write(outbox.postpone, row.id, clock.now + 0.25)
    assert await database.read(outbox.next_due, Shards()) == clock.now + 0.25
    assert await database.read(outbox.size) == 1
    await database.write(outbox.remove, [row.id])
    assert await database.read(outbox.size) == 0


async def test_an_erased_player_is_nowhere_and_their_opponent_keeps_the_game(storage, database):
    await fill(storage)
    assert all((await database.read(erasure.rows_of, SERVER, ANN.user_id)).values())
    await database.write(erasure.erase_player, SERVER, ANN.user_id)
    left = repr(await every_row(database))
    assert str(ANN.user_id) not in left
    assert ANN.name not in left
    assert await ladder.head_to_heads(storage, SERVER, BEN.user_id) == [
        (erasure.FORMER_PLAYER, WinRecord(losses=1))
    ]


async def test_a_departed_guild_is_erased_after_the_delay(storage, database, clock):
    await fill(storage, SERVER + 1)
    kept = await every_row(database)
    await fill(storage)
    await privacy.forget_departed(storage, {SERVER + 1})
    assert sorted(await database.read(erasure.guilds, Shards())) == [SERVER, SERVER + 1]
    clock.now += privacy.FORGET_AFTER
    await privacy.forget_departed(storage, {SERVER + 1})
    await database.write(erasure.erase_guild, 0)  # The host's note of who has left.
    assert await every_row(database) == kept


async def test_shards_divide_guilds_by_discords_formula(storage, database, clock):
    edge = SERVER >> 22 << 22  # A float would round the id just below it up.
    guilds = [edge - 1, edge, edge + 2**22, 2**63 - 1]
    for guild in guilds:
        game = await new_duel(storage, guild_id=guild)
        await database.write(games.amend, guild, game.id, due_at=clock.now)
    for shard in range(3):
        own, shards = [guild for guild in guilds if (guild >> 22) % 3 == shard], Shards(3, (shard,))
        due = await database.read(games.due, shards, clock.now, 10)
        assert sorted(row.guild_id for row in due) == own
        assert sorted(await database.read(erasure.guilds, shards)) == own


async def test_down_time_moves_only_that_shards_deadlines(storage, database, clock):
    start, duels = clock.now, [await new_duel(storage, guild_id=n << 22) for n in (2, 3)]
    for game in duels:
        await database.write(games.amend, game.guild_id, game.id, due_at=start + 10)
    odd = Storage(database, clock, Shards(2, (1,)))
    first = Uptime(odd)
    await first.came_up()
    clock.now += 5
    await first.went_down()
    clock.now += 100.5
    await Uptime(odd).came_up()
    moments = [(await storage.load(game.guild_id, game.id)).due_at for game in duels]
    assert moments == [start + 10, start + 110.5]
