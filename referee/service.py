"""The referee: creates games, lets seats act, saves, and sees to what follows."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from referee.careers import performances
from referee.config import Settings
from referee.game import OVER, Game, Kind
from referee.guild import preferences
from referee.histories import Histories
from referee.kinds import kind_for
from referee.notices import OutboxItem
from referee.odds import Odds
from referee.pace import Pace
from referee.seasons import ladders as season_ladders
from referee.seating import Participant
from referee.shapes import Setup
from referee.storage import Clock, Reaction, Storage
from referee.timing import calls, computers
from referee.workers.jobs import JobQueue
from referee.workers.solver import SolverQueue
from referee.workers.threads import WorkQueue
from rules.errors import Refusal
from store import games, outbox, schema
from store.blocking import Work
from store.database import Database

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

OPEN_GAMES_FOR_A_USER = 50
OPEN_GAMES_FOR_A_GUILD = 1000
DRAWINGS_CACHE_BYTES = 32 * 2**20


class Referee:
    def __init__(self, storage: Storage, solutions: Path | None = None) -> None:
        """`solutions` is the folder in which solved duels are kept, if any."""
        self.storage = storage
        self.turns = WorkQueue("campaign-turns", longest_queue=64)
        self.solver = SolverQueue(solutions)
        self.drawings = JobQueue("drawings", DRAWINGS_CACHE_BYTES)
        """Animations, and replaying the campaigns that they show."""
        self.histories = Histories(storage)
        self.odds = Odds(storage, self.solver)
        self.reactions: list[Reaction] = [performances.record, season_ladders.count]
        """What follows a finished game, in order."""
        self.take_result: Reaction = lambda connection, game: None
        """Run as a tournament's game ends, with a result or without."""
        self.wake_tournaments: Callable[[], None] = lambda: None
        self.wake_by: Callable[[float | None], None] = lambda moment: None
        """Told of each moment at which background work will be due."""
        self.move_by: Callable[[int, str, float], None] = lambda guild_id, game_id, moment: None
        """Told by when a computer that is waiting for its odds must move without them."""

    @classmethod
    def from_settings(cls, settings: Settings, clock: Clock) -> "Referee":
        database = Database(settings.database_url)
        storage = Storage(database, clock, settings.shards)
        return cls(storage, settings.solutions_folder(database.path))

    async def prepare(self) -> None:
        await schema.prepare(self.storage.database)

    async def new_game(
        self,
        kind: Kind,
        guild_id: int,
        channel_id: int,
        players: list[Participant],
        pace: Pace | None = None,
    ) -> Game:
        """Not yet saved. The first player is the one who asked for it."""
        storage = self.storage
        in_guild, own = await storage.database.for_presses.read(
            games.count_open, guild_id, players[0].user_id or 0
        )
        if own >= OPEN_GAMES_FOR_A_USER:
            raise Refusal(
                f"You have begun {own} games that are not over. Finish one: /games lists them."
            )
        if in_guild >= OPEN_GAMES_FOR_A_GUILD:
            raise Refusal(f"This server has {in_guild} games going, which is the limit.")
        game = Game.create(guild_id, channel_id, kind, players, storage.clock())
        game.timing.pace = pace or (await preferences.of_guild(storage, guild_id)).pace
        return game

    async def start_game(
        self,
        setup: Setup,
        guild_id: int,
        channel_id: int,
        players: Sequence[Participant],
        salt: str,
        *,
        pace: Pace | None = None,
        computers: Mapping[int, str] | None = None,
    ) -> Game:
        """Starts a game with no lobby and no press. Its card and calls go out by the outbox."""
        game = await self.new_game(kind_for(setup), guild_id, channel_id, list(players), pace)
        game.computers = dict(computers or {})
        async with self.storage.lock(guild_id, game.id):
            await self.act(game, Game.start, setup, salt)
            await self.save(game, leased=False)
        return game

    async def act(
        self,
        game: Game,
        change: Callable[Concatenate[Game, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Changes a held game, off the event loop if its rules are slow."""
        if game.kind.is_slow:
            return await self.turns.run(game.guild_id, change, game, *args, **kwargs)
        return change(game, *args, **kwargs)

    async def save(
        self, game: Game, leased: bool = True, first: Work[object] | None = None
    ) -> list[OutboxItem]:
        """Lets computers reply, sets the clock and commits. See `Storage.commit`."""
        series = [game]
        for each in series:  # A sequel may itself be over as soon as it starts.
            await self._play_on(each)
            if each.is_finishing and (sequel := each.kind.sequel(each)):
                series.append(sequel)
            calls.tell_those_affected(each)
        ended = (each for each in series if each.status in OVER and each.saved_status not in OVER)
        works = [first] if first else []
        works += [partial(_react, self.take_result, each) for each in ended if each.fixture]
        items = await self.storage.commit(game, self.reactions, leased, series[1:], works)
        if works:
            self.wake_tournaments()
        for each in series:
            await self._follow_up(each, leased and each is game)
        return items

    def close_processes(self) -> None:
        self.solver.close()
        self.drawings.close()

    async def close(self) -> None:
        self.close_processes()
        self.turns.close()
        await self.storage.database.close()

    async def _play_on(self, game: Game) -> None:
        if computers.due(game) is not None:
            await self._let_computers_play(game)
        computers.schedule(game)

    async def _follow_up(self, game: Game, leased: bool) -> None:
        logger.debug("guild=%s game=%s saved revision %s", game.guild_id, game.id, game.revision)
        self.wake_by(game.due_at)
        # What a finished game's reactions leave in the outbox is leased to nobody.
        is_all_leased = leased and game.status != "finished"
        self.wake_by(self.storage.clock() + (outbox.LEASE if is_all_leased else 0))
        if game.due_at is not None and computers.thinker(game) is not None:
            self.move_by(game.guild_id, game.id, game.due_at)
        if not game.is_unattended:
            await self.odds.ask_for(game)

    async def _let_computers_play(self, game: Game) -> None:
        solved = self.odds.for_a_move(game)
        if game.kind.is_slow:
            await self.turns.run(game.guild_id, computers.play_on, game, solved)
        else:
            await self.turns.run_next(computers.play_on, game, solved)


def _react(reaction: Reaction, game: Game, connection: Connection) -> None:
    reaction(connection, game)
