"""All that the monkey knows of the bot's insides. The rest of it sees only Discord."""

import itertools
import os
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, chdir
from typing import NamedTuple
from unittest.mock import patch

import simcord
from sqlalchemy import select

from bot import create_bot
from referee.config import Settings
from referee.timing import computers
from rules.errors import Refusal
from rules.rts import lattice, planning
from rules.rts.geometry import HEIGHT, WIDTH, Shape
from rules.rts.orders import Challenge
from store import tables
from store.database import rows
from tests.cogs.campaigning import put, rig
from tests.cogs.discord_server import Server

PATIENCE = 120
_NO_ODDS = "There are no odds in this run."


class LiveGame(NamedTuple):
    id: str
    kind: str
    started: bool
    channel_id: int
    message_id: int | None
    due_at: float | None
    awaited: list[int]
    """The users whose order it is waiting for; before it starts, those who are seated."""
    can_go_on: bool
    """It is waiting for a person or a computer, or is paused."""


@asynccontextmanager
async def fresh_server(seed):
    """The real bot with an empty database, whose game ids and dice follow from the seed."""
    counter = itertools.count(seed * 10**6 + 1)
    inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),  # Where there is no .env.
        patch.dict(os.environ, inherited, clear=True, DATABASE_URL=f"sqlite:///{folder}/bot.db"),
        patch("secrets.token_bytes", lambda size: next(counter).to_bytes(32)[-size:]),
        patch("cogs.runtime.alarm.LONGEST_SLEEP", 6 * 3600),
        # Solves take seconds, and end at moments that no seed decides.
        patch("referee.workers.solver.SolverQueue.solution", lambda *_: Refusal(_NO_ODDS)),
        patch("referee.workers.jobs.JobQueue.answer", _answer_at_once),
        patch("referee.workers.jobs.JobQueue.ask", lambda *_, **__: False),
        patch("cogs.runtime.strain.Strain.sample", lambda *_: None),  # It goes by real time.
    ):
        env = simcord.Env(create_bot(), settle_timeout=PATIENCE)
        settle = env._settle_internal  # It gives a restart a fixed 5 s, too few on a busy machine.
        env._settle_internal = lambda **given: settle(**given | {"timeout": PATIENCE})
        await env.start()
        try:
            server = Server(env)
            await env.settle()
            yield server
        finally:
            await env.bot.app.close()
            await env.shutdown()


async def _answer_at_once(_solver, _guild_id, _key, work, *arguments):
    if work.__name__ in ("packed_solution", "greedy_scores"):
        raise Refusal(_NO_ODDS)
    return work(*arguments)


async def census(server):
    """How many games there are of each kind and status."""
    found = await server.app.storage.database.read(
        rows, select(tables.games.c.kind, tables.games.c.status)
    )
    return Counter((row.kind, row.status) for row in found)


async def live_games(server):
    games = await server.app.storage.find(server.guild.id)
    return sorted(map(_summary, games))


def _summary(game):
    seats = game.waiting if game.status == "active" else range(len(game.players))
    awaited = [user for seat in seats if (user := game.players[seat].user_id)]
    return LiveGame(
        game.id,
        game.kind.name,
        game.status == "active",
        game.place.channel_id,
        game.place.message_id,
        game.due_at,
        awaited,
        bool(awaited or game.timing.paused_by or computers.due(game) is not None),
    )


async def bring_armies_together(server, dice):
    """In the game played last, if it is a campaign at the start of a turn. Says whether it was.

    Champions and troops are put face to face, which would take a monkey hundreds of turns.
    """
    game = await server.game()
    if game.kind.name != "campaign" or game.status != "active" or not game.rules_version:
        return False
    if game.campaign.world.stage != "orders" or any(planning.plans(game.campaign).values()):
        return False  # A plan is legal only in the world that it was made on.
    await rig(server, lambda field: _deploy(field, dice))
    async with server.app.storage.hold(game.guild_id, game.id) as game:
        game.rules_version = 0  # Its log no longer replays, like one from older rules.
        game.now, game.card_is_current = server.env.now().timestamp(), True
        await server.app.storage.commit(game)
    return True


def _deploy(field, dice):
    champions = []
    for seat in (seat for seat, player in enumerate(field.world.players) if not player.out):
        units = field.codex.units_of(field.faction(seat).name)
        leaders = [unit for unit in units if unit.role == "HQ"]
        for unit in (dice.choice(leaders or units), *dice.sample(units, 2)):
            size = field.kit_for(seat, unit.name).size
            room = lattice.fitting(field.free & ~field.mine_faces, size)
            x, y = lattice.nearest(room, size, Shape(WIDTH // 2 + seat * 300, HEIGHT // 2))
            squad = put(field, seat, unit.name, ((x - size * 50) // 100, (y - size * 50) // 100))
            if unit.role == "HQ":
                champions.append(squad)
    for squad in champions:
        if rivals := [other for other in champions if other.seat != squad.seat]:
            squad.task = Challenge(dice.choice(rivals).id)
