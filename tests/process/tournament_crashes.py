"""Killing the bot again and again during tournaments, and auditing what is left."""

import asyncio
import random
from collections import Counter, defaultdict
from functools import partial

from referee.game import LIVE, OVER
from referee.guild.names import Person
from referee.tournaments import keeping, signing_up, trophies
from referee.tournaments.model import EventTerms
from store import outbox
from tests.process import payloads
from tests.process.bot_process import PATIENCE
from tests.process.crashes import check_ratings, play_until_killed
from tests.process.forked import forked
from tests.process.stand_in import StandIn
from tests.process.table import Table, own_storage

EVENTS = (("knockout", 8, 1), ("double", 4, 1), ("swiss", 5, 1), ("league", 3, 3))
"""Each guild's format, entrants and length of match."""
RESIGNING = 0.7
"""The share of orders in single duels, so that most kills fall near a start or a result."""


async def announce(storage, guild_id, entrants, terms):
    """Its organiser's id is the guild's plus 10, and the bot posts its card when it is next up."""
    channel_id, first = payloads.channel_of(guild_id), guild_id + 10
    tournament = signing_up.announce(guild_id, channel_id, first, "Cup", terms, storage.clock())
    tournament.name = f"Cup {tournament.id}"
    for user_id in range(first, first + entrants):
        name = payloads.user(user_id)["username"]
        signing_up.join(tournament, Person(user_id, name, name), None, "salt")
    await storage.database.write(keeping.create, tournament, True)
    await storage.database.write(keeping.change, guild_id, tournament.id, 0, lambda _: None)
    return tournament


class HastyTable(Table):
    def _choose(self, game, seat):
        control = super()._choose(game, seat)
        if game.notes.match is None and random.random() < RESIGNING:
            return *control[:3], f"resign-sure:{self.id}"
        return control


class WatchedTournament:
    def __init__(self, discord, storage, tournament):
        self.discord, self.storage = discord, storage
        self.guild_id, self.id = tournament.guild_id, tournament.id
        self.tables = {}

    @classmethod
    async def begin(cls, discord, storage, guild_id, form, entrants, best_of):
        mode = "honour" if best_of > 1 else "arena"
        terms = EventTerms(form, "duel", "days", 10**6, "", mode, "plasteel", best_of)
        tournament = await announce(storage, guild_id, entrants, terms)
        start = partial(signing_up.start, ratings={}, salt="salt")
        key = guild_id, tournament.id
        await storage.database.write(keeping.change, *key, storage.clock(), start)
        return cls(discord, storage, tournament)

    @property
    def confirmed(self):
        return sum(table.confirmed for table in self.tables.values())

    async def load(self):
        return await asyncio.shield(keeping.load(self.storage, self.guild_id, self.id))

    async def games(self, statuses=LIVE):
        found = await asyncio.shield(self.storage.find(self.guild_id, statuses=statuses))
        return [game for game in found if game.fixture.tournament_id == self.id]

    async def play_on(self):
        async with asyncio.TaskGroup() as players:
            for table in self.tables.values():
                players.create_task(table.play_on())
            while (await self.load()).status == "running":
                for game in await self.games():
                    if game.id not in self.tables:
                        self.tables[game.id] = HastyTable(self.discord, self.storage, game)
                        players.create_task(self.tables[game.id].play_on())
                await asyncio.sleep(0.05)

    async def audit(self):
        """Works each result out again from the games that exist. Returns how many were played."""
        tournament, by_pairing = await self.load(), defaultdict(list)
        games = {game.id: game for game in await self.games(LIVE + OVER)}
        listed = [each for ids in tournament.progress.games.values() for each in ids]
        assert sorted(listed) == sorted(games) == sorted(self.tables), "a game is astray"
        for game in map(games.get, listed):
            await self.tables[game.id].audit()
            by_pairing[game.fixture.pairing].append(game)
        pairings = dict(enumerate(tournament.competition.pairings))
        played = {number: each for number, each in pairings.items() if None not in each.sides}
        assert played.keys() == by_pairing.keys()
        for number, pairing in played.items():
            _check_pairing(pairing, by_pairing[number])
        await self._check_ending(tournament, games.values())
        return len(played)

    async def _check_ending(self, tournament, games):
        [champion] = (each for each in tournament.entrants if each.place == 1)
        held = await trophies.held_by(self.storage, self.guild_id, champion.user_id)
        assert [each.tournament for each in held].count(tournament.name) == 1
        texts = map(payloads.text_of, self.discord.messages.values())
        [card] = (text for text in texts if text.startswith(f"## 🏆 {tournament.name}"))
        assert f"{champion.name} is the champion" in card
        threads = self.discord.gateway.threads[self.guild_id]
        own = {int(each["id"]) for each in threads if each["name"].endswith(tournament.name)}
        assert own == {game.place.channel_id for game in games}, "a thread was made twice"


def _check_pairing(pairing, games):
    assert all({*game.fixture.entrants} == {*pairing.sides} for game in games)
    openers = {game.id for game in games} - {game.rematch for game in games}
    assert len(openers) == 1 + pairing.refights, "a game was started twice"
    wins = Counter(game.fixture.entrants[seat] for game in games for seat in game.winners)
    first, second = score = tuple(wins[side] for side in pairing.sides)
    assert pairing.decision.score == score, "a result was lost, or counted twice"
    assert first == second or pairing.winner == pairing.sides[second > first]


async def survive_tournaments(kills, database_url):
    """Raises if anything was lost or repeated. Returns counts of what was tried."""
    async with StandIn(len(EVENTS)) as discord, own_storage(database_url) as storage:
        discord.gateway.threads = {guild_id: [] for guild_id in discord.guild_ids}
        events, going, tried = [], {}, Counter()
        for _ in range(kills):
            for guild_id, terms in zip(discord.guild_ids, EVENTS, strict=True):
                if guild_id not in going or (await going[guild_id].load()).status != "running":
                    events.append(await WatchedTournament.begin(discord, storage, guild_id, *terms))
                    going[guild_id] = events[-1]
            async with forked(discord, database_url) as bot:
                await play_until_killed(bot, going.values())
            tried += await _left_undone(going.values())
        async with forked(discord, database_url):
            await asyncio.gather(*(event.play_on() for event in events))
            async with asyncio.timeout(PATIENCE):
                while await storage.database.read(outbox.size):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            tried["pairings"] = sum([await event.audit() for event in events])
        tables = [table for event in events for table in event.tables.values()]
        await check_ratings(storage, tables)
        assert not discord.unknown_calls
        tried["saved_unanswered"] = sum(table.saved_unanswered for table in tables)
        return tried + Counter(tournaments=len(events), games=len(tables))


async def _left_undone(events):
    sittings = [each for e in events for each in (await e.load()).progress.sittings.values()]
    games = [game for event in events for game in await event.games()]
    return Counter(
        unstarted=int(any(each.ends_at is None for each in sittings)),
        unposted=int(any(game.place.message_id is None for game in games)),
    )
