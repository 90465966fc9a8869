"""Every query, on both databases, with ids as large as Discord's."""

import asyncio

from sqlalchemy import select

from referee import engines
from referee.guild import ladder, privacy
from referee.guild.ladder import WinRecord
from referee.storage import Referee
from referee.timing.uptime import Uptime
from store import audience, erasure, fighters, games, outbox, tables
from store.documents import Document
from store.shards import Shards
from tests.referee.games import ANN, BEN, SERVER, every_row, fill, new_duel

NOTE = Document("note", str)


async def test_games_that_finish_together_are_each_rated_once(referee, database, clock):
    duels = [await new_duel(referee, guild_id=SERVER, players=(ANN, BEN)) for _ in range(5)]
    for game in duels:
        game.play(1, engines.resignation(game.state))
    await asyncio.gather(*map(referee.save, duels))
    await referee.save(duels[0])
    standings = await ladder.standings(database, SERVER)
    assert [(each.user_id, each.tally) for each in standings] == [
        (ANN.user_id, WinRecord(wins=5)),
        (BEN.user_id, WinRecord(losses=5)),
    ]
    assert await ladder.head_to_heads(database, SERVER, BEN.user_id) == [
        (ANN.name, WinRecord(0, 5))
    ]
    assert await ladder.standings(database, SERVER + 1) == []


async def test_open_games_are_counted_and_found(referee, database, clock):
    await fill(referee)
    clock.now += 1
    newest = await new_duel(referee, guild_id=SERVER, players=(BEN, ANN))
    assert await games.count_open(database, SERVER, ANN.user_id) == (2, 1)
    assert await games.count_open(database, SERVER + 1, ANN.user_id) == (0, 0)
    [found] = await referee.find(SERVER, user_id=ANN.user_id, kind="duel", limit=1)
    assert (found.id, found.players) == (newest.id, [BEN, ANN])
    assert await referee.find(SERVER, kind="campaign") == []


async def test_a_card_moves_and_a_discarded_game_leaves_nothing(referee, database):
    game = await new_duel(referee, guild_id=SERVER)
    await referee.move(game, SERVER + 1, SERVER + 2)
    assert (await referee.load(SERVER, game.id)).place == (7, SERVER + 1, SERVER + 2)
    await referee.discard(game)
    assert not any((await every_row(database)).values())


async def test_mirrors_and_calls(database):
    key, channel = (database, SERVER, "game"), SERVER + 1
    for message in (SERVER + 2, SERVER + 3):
        await audience.put_mirror(*key, channel, ANN.user_id, message)
    assert [row.message_id for row in await audience.mirrors(*key)] == [SERVER + 3]
    await audience.remove_mirror(*key, channel)
    assert await audience.mirrors(*key) == []
    await audience.add_call(*key, *ANN, 1)
    assert [(row.name, row.seat) for row in await audience.calls(*key)] == [(ANN.name, 1)]


async def test_documents_and_fighters_are_replaced_and_removed(database):
    owner = SERVER, ANN.user_id
    for value in ("old", "new"):
        await NOTE.put(database, value, *owner)
        await fighters.put(database, *owner, "hero", value.encode())
    assert await NOTE.get(database, *owner) == "new"
    assert await NOTE.get(database, SERVER) is None
    assert [row.sheet for row in await fighters.owned(database, *owner)] == [b"new"]
    assert [await NOTE.remove(database, *owner) for _ in range(2)] == [True, False]
    await fighters.remove(database, *owner, "hero")
    assert await fighters.owned(database, *owner) == []


async def test_an_outbox_row_is_postponed_and_removed(referee, database, clock):
    await new_duel(referee)
    [row] = await database.rows(select(tables.outbox))
    await outbox.postpone(database, row.id, clock.now + 0.25)
    assert await games.next_due(database, tables.outbox, Shards()) == clock.now + 0.25
    assert await outbox.size(database) == 1
    await outbox.remove(database, [row.id])
    assert await outbox.size(database) == 0


async def test_an_erased_player_is_nowhere_and_their_opponent_keeps_the_game(referee, database):
    await fill(referee)
    assert all((await erasure.rows_of(database, SERVER, ANN.user_id)).values())
    await erasure.erase_player(database, SERVER, ANN.user_id)
    left = repr(await every_row(database))
    assert str(ANN.user_id) not in left
    assert ANN.name not in left
    assert await ladder.head_to_heads(database, SERVER, BEN.user_id) == [
        (erasure.FORMER_PLAYER, WinRecord(losses=1))
    ]


async def test_a_departed_guild_is_erased_after_the_delay(referee, database, clock):
    await fill(referee, SERVER + 1)
    kept = await every_row(database)
    await fill(referee)
    await privacy.forget_departed(referee, {SERVER + 1})
    assert sorted(await erasure.guilds(database, Shards())) == [SERVER, SERVER + 1]
    clock.now += privacy.FORGET_AFTER
    await privacy.forget_departed(referee, {SERVER + 1})
    await erasure.erase_guild(database, 0)  # The host's note of who has left.
    assert await every_row(database) == kept


async def test_shards_divide_guilds_by_discords_formula(referee, database, clock):
    edge = SERVER >> 22 << 22  # A float would round the id just below it up.
    guilds = [edge - 1, edge, edge + 2**22, 2**63 - 1]
    for guild in guilds:
        game = await new_duel(referee, guild_id=guild)
        await games.amend(database, guild, game.id, due_at=clock.now)
    for shard in range(3):
        own, shards = [guild for guild in guilds if (guild >> 22) % 3 == shard], Shards(3, (shard,))
        due = await games.due(database, shards, clock.now, 10)
        assert sorted(row.guild_id for row in due) == own
        assert sorted(await erasure.guilds(database, shards)) == own


async def test_down_time_moves_only_that_shards_deadlines(referee, database, clock):
    start, duels = clock.now, [await new_duel(referee, guild_id=n << 22) for n in (2, 3)]
    for game in duels:
        await games.amend(database, game.guild_id, game.id, due_at=start + 10)
    odd = Referee(database, clock, Shards(2, (1,)))
    first = Uptime(odd)
    await first.came_up()
    clock.now += 5
    await first.went_down()
    clock.now += 100.5
    await Uptime(odd).came_up()
    moments = [(await referee.load(game.guild_id, game.id)).due_at for game in duels]
    assert moments == [start + 10, start + 110.5]
