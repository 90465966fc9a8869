"""The real process starts a round of 32 games while people press, with a stand-in for Discord."""

import asyncio
import itertools
import re
import tempfile
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from referee.guild import preferences
from referee.storage import Storage
from referee.tournaments import keeping
from referee.tournaments.model import EventTerms, Tournament
from tests.process.bot_process import running, until
from tests.process.stand_in import Press, StandIn
from tests.process.table import is_refusal, own_storage
from tests.process.tournament_crashes import announce

ENTRANTS = 64
PRESSES_A_SECOND = 10
DEADLINE = 3.0
CALLS_A_SECOND = 50
"""Discord's documented limit for a bot. Answers to presses are exempt."""
POSTS, WINDOW = 5, 5.0
"""For one channel. Discord documents no figure: this is what its headers are known to give."""
_CONTROLS = ("entry:{}", "text:{}:0", "games:{}:0", "page:{}:1", "entry:{}", "status:{}")


def run() -> None:
    for kind, has_threads in (("duel", True), ("duel", False), ("campaign", True)):
        note(f"{kind}s, {'in threads' if has_threads else 'all in one channel'}")
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(_start_a_round(f"sqlite:///{folder}/round.db", kind, has_threads))


async def _start_a_round(database_url: str, kind: str, has_threads: bool) -> None:
    async with StandIn() as discord, own_storage(database_url) as storage:
        [guild_id] = discord.guild_ids
        discord.gateway.threads = {guild_id: []} if has_threads else {}
        await preferences.change(storage, guild_id, anyone_organises=True)
        terms = EventTerms("knockout", kind, "days", 10**6, balanced().text)
        tournament = await announce(storage, guild_id, ENTRANTS, terms)
        async with running(discord, database_url) as bot:
            [card] = await until(lambda: list(discord.messages))
            discord.calls, began = [], time.perf_counter()
            presses = await _press_until_started(discord, storage, tournament, card)
            took = time.perf_counter() - began
            refused = sum([is_refusal(await press.answer()) for press in presses])
        assert len(discord.gateway.threads.get(guild_id, ())) == has_threads * ENTRANTS // 2
        assert not discord.unknown_calls
    seconds = sorted([await press.acknowledged() for press in presses])
    at_most("seconds to acknowledge the slowest press", seconds[-1], DEADLINE)
    at_most("presses refused", refused, 0)
    at_most("errors logged", bot.log.count(" ERROR "), 0)
    _report_rates(discord.calls)
    note(f"{len(presses)} presses, p50 {seconds[len(seconds) // 2] * 1000:.0f} ms")
    note(f"the last game's card was up after {took:.0f} s")


async def _press_until_started(
    discord: StandIn, storage: Storage, tournament: Tournament, card: int
) -> list[Press]:
    """The organiser starts it, and then all the entrants keep looking at it."""
    guild_id, users = tournament.guild_id, [each.user_id for each in tournament.entrants]
    start = await discord.press(guild_id, users[0], card, f"tournament-start:{tournament.id}")
    await start.acknowledged()
    presses = []
    for user_id, control in zip(itertools.cycle(users), itertools.cycle(_CONTROLS)):
        custom_id = f"tournament-{control.format(tournament.id)}"
        presses.append(await discord.press(guild_id, user_id, card, custom_id))
        await asyncio.sleep(1 / PRESSES_A_SECOND)
        if len(presses) % PRESSES_A_SECOND == 0:
            latest = await keeping.load(storage, guild_id, tournament.id)
            places = (await keeping.live_games(storage, latest)).values()
            if sum(place.message_id is not None for place in places) == ENTRANTS // 2:
                break
    return presses


def _report_rates(calls: Sequence[tuple[float, str]]) -> None:
    """The stand-in lets everything through, so this is the bot's own pacing."""
    by_route: dict[str, list[float]] = defaultdict(list)
    limited = [(moment, call) for moment, call in calls if "/channels/" in call]
    for moment, call in limited:
        by_route[re.sub(r"/\d+$", "", call)].append(moment)
    at_most("calls in one second", _busiest([moment for moment, _ in limited], 1), CALLS_A_SECOND)
    for what, method in (("posts", "POST"), ("edits", "PATCH")):
        routes = (moments for route, moments in by_route.items() if route.startswith(method))
        most = max(_busiest(moments, WINDOW) for moments in routes)
        at_most(f"{what} to one channel in {WINDOW:.0f} seconds", most, POSTS)


def _busiest(moments: Sequence[float], window: float) -> int:
    return max(bisect_left(moments, moment + window) - at for at, moment in enumerate(moments))
