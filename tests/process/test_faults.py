"""The real process, while Discord, the disk and the database misbehave."""

import asyncio
import os
import resource
import signal
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Connection

from referee.timing import clocks
from store import games, outbox, tables
from tests.process import payloads
from tests.process.bot_process import PATIENCE, TOKEN, running, until
from tests.process.stand_in import StandIn
from tests.process.table import Table, is_refusal, own_storage

CALLBACK, EDIT, POST = "/callback", "PATCH /channels", "POST /channels"


@pytest.fixture
async def discord():
    async with StandIn(guilds=3) as stand_in:
        yield stand_in
    assert not stand_in.unknown_calls


@pytest.fixture
async def storage():
    async with own_storage(os.environ["DATABASE_URL"]) as own:
        yield own


@pytest.fixture
async def table(discord, storage):
    """A campaign, because it cannot end before its turns are up, whatever the dice."""
    return await Table.lay(discord, storage, "campaign", discord.guild_ids[0], turns=30)


def bot_for(discord, **extra):
    return running(discord, os.environ["DATABASE_URL"], **{"SHORT_WAITS": 0.3, **extra})


def public_messages(discord, guild_id):
    return [
        message
        for message in discord.messages.values()
        if message["channel_id"] == str(payloads.channel_of(guild_id))
        and not message["flags"] & payloads.EPHEMERAL
    ]


async def eventually(question):
    async with asyncio.timeout(PATIENCE):
        while not await question():  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.05)


async def play_through(table, *faults):
    """Gives an order that must be saved and shown, though its answer may never come."""
    before = (await table.with_correct_card()).log.length
    await table.press()
    await until(lambda: not any(fault.times for fault in faults))

    async def is_saved():
        return (await table.load()).log.length > before

    await eventually(is_saved)
    await table.confirm()
    await table.with_correct_card()


async def settle(table):
    async def is_empty():
        return not await table.storage.database.read(outbox.size)

    await eventually(is_empty)


async def test_discords_troubles_lose_nothing_and_the_log_keeps_secrets(discord, table):
    discord.fail("unheard", POST)
    async with bot_for(discord, LONGEST_CALL=2, LOG_LEVEL="DEBUG") as bot:
        await settle(table)
        assert discord.repeated_nonces >= 1
        for answer, edit in [
            ("429", None),
            ("500", None),
            ("stall", None),
            ("expired", "429"),
            ("expired", "503"),
            ("garbled", "garbled"),
        ]:
            faults = [discord.fail(answer, CALLBACK), *([discord.fail(edit, EDIT)] if edit else [])]
            await play_through(table, *faults)
            await settle(table)
        assert await bot.stop() == 0
    posted = map(payloads.controls_of, public_messages(discord, table.guild_id))
    assert sum(f"rts-text:{table.id}:0" in controls for controls in posted) == 1
    assert f"guild={table.guild_id} game={table.id} saved" in bot.log
    assert f"guild={table.guild_id} game={table.id} a message will be tried again" in bot.log
    secret = (await table.load()).secret
    tokens = [TOKEN, *(f"t{press_id}" for press_id in discord.presses)]
    for hidden in (*tokens, secret.hex(), repr(secret)[2:-1]):
        assert hidden not in bot.log
    assert " ERROR " not in bot.log


async def test_a_long_global_rate_limit_passes_and_counts_against_nobody(discord, table):
    async with bot_for(discord, LONGEST_CALL=1):
        await table.play()
        faults = discord.fail("expired", CALLBACK), discord.fail("global", EDIT)
        await play_through(table, *faults)
        await settle(table)
        game = await table.load()
    moved_at = max(game.timing.active_at.values())
    assert clocks.deadline(game) - moved_at > clocks.ALLOWANCES["days"] + 2


async def test_play_goes_on_across_a_dropped_gateway(discord, table):
    async with bot_for(discord):
        await table.with_correct_card()
        await discord.gateway.drop()
        await table.play()
        assert (discord.gateway.identified, discord.gateway.resumed) == (1, 1)
        await discord.gateway.drop(resumable=False)
        await until(lambda: discord.gateway.identified == 2)
        await play_through(table, discord.fail("expired", CALLBACK))


async def test_a_command_that_expires_still_opens_its_game(discord, storage):
    guild_id = discord.guild_ids[0]
    async with bot_for(discord) as bot:
        discord.fail("expired", CALLBACK, times=2)
        await discord.command(guild_id, 1, "rts", [{"name": "new", "type": 1, "options": []}])
        [card] = await until(lambda: public_messages(discord, guild_id))
        await bot.stop()
    [game] = await storage.find(guild_id)
    assert game.place.message_id == int(card["id"])


async def refused_for_storage(table):
    before = await table.with_correct_card()
    answer = await (await table.press()).answer(PATIENCE)
    assert is_refusal(answer)
    assert "cannot use its database just now, so nothing was changed" in payloads.text_of(answer)
    assert (await table.load()).revision == before.revision


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_or_a_lock_refuses_the_order_and_stops_the_clock(discord, table):
    database = table.storage.database
    async with bot_for(discord) as bot:
        await table.play()
        await settle(table)
        with closing(sqlite3.connect(database.path, timeout=PATIENCE)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            await refused_for_storage(table)
        assert "database is locked" in bot.log
        await table.play()
        await settle(table)

        soft, hard = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (1, hard))
        await refused_for_storage(table)
        due_at = table.storage.clock() + 1000
        await database.write(games.amend, table.guild_id, table.id, due_at=due_at)
        failures = bot.log.count("background work failed")
        await discord.gateway.drop()  # Makes it look at its deadlines.
        await until(lambda: bot.log.count("background work failed") > failures + 1)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (soft, hard))

        async def is_postponed():
            return (await table.load()).due_at > due_at

        await eventually(is_postponed)
        await table.play()
        await table.with_correct_card()


async def test_corrupt_games_are_set_aside_and_the_rest_go_on(discord, storage, table):
    database = storage.database
    garbled, unseated = [
        await Table.lay(discord, storage, "duel", guild_id) for guild_id in discord.guild_ids[1:]
    ]
    await database.write(games.amend, garbled.guild_id, garbled.id, snapshot=b"\xff{")
    await database.write(games.amend, unseated.guild_id, unseated.id, due_at=1)
    await database.write(
        Connection.execute, tables.seats.delete().where(tables.seats.c.game_id == unseated.id)
    )
    async with bot_for(discord) as bot:
        for broken in (garbled, unseated):
            await bot.logged(f"guild={broken.guild_id} game={broken.id} set aside")
        card = discord.post(payloads.channel_of(garbled.guild_id))
        press = await discord.press(garbled.guild_id, 1, card, f"duel:{garbled.id}:1:plain")
        assert "damaged and has been set aside" in payloads.text_of(await press.answer())
        await table.play()
        await settle(table)


async def test_sigterm_finishes_the_work_in_flight_and_turns_latecomers_away(discord, table):
    async with bot_for(discord) as bot:
        await settle(table)
        stalled = discord.fail("stall", CALLBACK)
        press = await table.press()
        await until(lambda: not stalled.times)
        os.kill(bot.pid, signal.SIGTERM)
        await bot.logged("Stopping")
        late = await discord.command(table.guild_id, 1, "help")
        assert "restarting" in payloads.text_of(await late.answer())
        discord.release()
        assert not is_refusal(await press.answer())
        assert await asyncio.wait_for(bot.process.wait(), PATIENCE) == 0
    await table.confirm()
    await table.with_correct_card()
    assert await table.storage.database.read(outbox.size) == 0
