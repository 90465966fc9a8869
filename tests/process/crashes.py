"""Killing the bot again and again while people play, and auditing what is left."""

import asyncio
import random
from collections import Counter

from referee.guild import ladder
from tests.process.bot_process import until
from tests.process.forked import forked
from tests.process.stand_in import StandIn
from tests.process.table import Table, own_storage

KINDS = ("duel", "duel", "duel", "duel", "campaign", "campaign")
LONGEST_LIFE = 0.4
"""Seconds from the first confirmed order to the kill."""


async def survive(kills, database_url):
    """Raises if anything was lost, repeated or changed. Returns counts of what was tried."""
    async with StandIn(len(KINDS)) as discord, own_storage(database_url) as storage:
        tables = []
        for _ in range(kills):
            busy = {table.guild_id for table in tables if not table.is_over}
            for guild_id, kind in zip(discord.guild_ids, KINDS, strict=True):
                if guild_id not in busy:
                    tables.append(await Table.lay(discord, storage, kind, guild_id))
            async with forked(discord, database_url) as bot:
                await play_until_killed(bot, [table for table in tables if not table.is_over])
        async with forked(discord, database_url):
            await asyncio.gather(*(table.play_on() for table in tables))
            dice = sum([await table.audit() for table in tables])
        assert not discord.unknown_calls
        return Counter(
            games=len(tables),
            rated=await check_ratings(storage, tables),
            dice=dice,
            confirmed=sum(table.confirmed for table in tables),
            saved_unanswered=sum(table.saved_unanswered for table in tables),
            repeated_nonces=discord.repeated_nonces,
        )


async def play_until_killed(bot, tables):
    def confirmed():
        return sum(table.confirmed for table in tables)

    before = confirmed()
    players = [asyncio.create_task(table.play_on()) for table in tables]
    try:
        await until(lambda: confirmed() > before or all(each.done() for each in players))
        await asyncio.sleep(random.uniform(0, LONGEST_LIFE))
        bot.kill()
    finally:
        for player in players:
            player.cancel()
        for outcome in await asyncio.gather(*players, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def check_ratings(storage, tables):
    expected, counted = Counter(), Counter()
    for table in tables:
        if name := ladder.ladder_of(game := await table.load()):
            expected.update((name, player.user_id) for player in game.players)
    for guild_id in {table.guild_id for table in tables}:
        for standing in await ladder.rungs(storage, guild_id):
            counted[standing.ladder, standing.user_id] = sum(standing.tally)
    assert counted == expected
    return expected.total() // 2
