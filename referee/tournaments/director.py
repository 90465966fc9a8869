"""Moving tournaments on, a step at a time: starting games, judging late ones, and doing chores.

A step that touches a game notes itself in that game's transaction, and first checks there that it
is still wanted. So whatever crashes or overtakes it, it is done once or not at all.
"""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from math import inf

from cachetools import TTLCache
from sqlalchemy import Connection

from referee.errors import Busy, NewerGame, NoSuchGame, Overtaken, StorageError
from referee.game import Game
from referee.guild import ladder
from referee.notices import TournamentNews
from referee.scheduler import Deliver
from referee.service import Referee
from referee.tournaments import disciplines, flow, games, keeping, managing, results, signing_up
from referee.tournaments.keeping import Change, DamagedTournament
from referee.tournaments.model import EVERY_STAGE, Chore, Sitting, Tournament
from rules.errors import Refusal
from rules.tournaments.model import Decision
from store import tournaments
from store.blocking import Work

logger = logging.getLogger(__name__)

REST_AFTER_A_START = 3.0
REST_WITH_NO_THREAD = 5.0
"""Seconds. A game posts up to three messages, and a channel takes about five in five seconds."""
REST_AFTER_A_CHORE = 1.0
BETWEEN_STEPS = 0.25
"""For the whole process, whose six or so calls a step then stay well under 50 a second."""
RETRY_STUCK_IN = 3600.0
LINK_DELAY = 5.0
"""Seconds before a tournament's card shows a new game, so that it can link to it."""


class Director:
    def __init__(self, referee: Referee, deliver: Deliver) -> None:
        self._referee, self._storage, self._deliver = referee, referee.storage, deliver
        self._left_alone: TTLCache[str, None] = TTLCache(inf, RETRY_STUCK_IN, self._storage.clock)
        """Those that could not be moved on, and would otherwise hold up all the rest."""
        self._next_step_at = 0.0
        referee.take_result = self._take_result

    async def create(self, tournament: Tournament, is_trusted: bool) -> None:
        await self._storage.database.for_presses.write(keeping.create, tournament, is_trusted)
        self._referee.wake_tournaments()

    async def change(self, guild_id: int, tournament_id: str, make: Change) -> Tournament:
        """See `keeping.change`."""
        write, now = self._storage.database.for_presses.write, self._storage.clock()
        tournament = await write(keeping.change, guild_id, tournament_id, now, make)
        self._left_alone.pop(tournament_id, None)
        self._referee.wake_tournaments()
        return tournament

    async def start(self, tournament: Tournament, salt: str) -> Tournament:
        ratings = await self._ratings(tournament)
        start = partial(signing_up.start, ratings=ratings, salt=salt)
        return await self.change(tournament.guild_id, tournament.id, start)

    async def withdraw_everywhere(self, guild_id: int, user_id: int) -> list[str]:
        """Returns the ids of all the tournaments that they have entered, even those long over."""
        entered = await keeping.search(self._storage, guild_id, EVERY_STAGE, user_id)
        for each in entered:
            with suppress(Refusal):  # They are out already.
                await self.change(guild_id, each.id, partial(managing.withdraw, user_id=user_id))
        return [each.id for each in entered]

    async def show_again(self, guild_id: int, tournament_ids: Iterable[str]) -> None:
        for tournament_id in tournament_ids:
            with suppress(NoSuchGame, NewerGame):
                await self.change(guild_id, tournament_id, lambda tournament: None)

    async def ring(self) -> float | None:
        """Takes one step, if any is due. Returns when to ring again."""
        storage = self._storage
        read = storage.database.for_presses.read
        first = await read(tournaments.first_due, storage.shards, list(self._left_alone))
        if first is None:
            return None
        if (due_at := max(float(first.due_at), self._next_step_at)) > storage.clock():
            return due_at
        try:
            await self._step(await keeping.load(storage, first.guild_id, first.id))
        except (Busy, StorageError):
            raise
        except Overtaken:
            pass
        except Exception as error:
            if isinstance(error, DamagedTournament) or not isinstance(error, NoSuchGame):
                logger.error(
                    "guild=%s tournament=%s is stuck", first.guild_id, first.id, exc_info=error
                )
                self._left_alone[first.id] = None
        return storage.clock()

    async def _step(self, tournament: Tournament) -> None:
        progress, now = tournament.progress, tournament.now
        key = tournament.guild_id, tournament.id
        if (due_at := flow.due_at(tournament)) is None or due_at > now:
            await self.change(*key, _change_nothing)  # Which puts its alarm right.
        elif tournament.status == "open":
            ratings = await self._ratings(tournament)
            await self.change(*key, partial(_close_sign_up, ratings))
        elif progress.chores:
            await self._do_chore(tournament, progress.chores[0])
        elif tournament.is_paused:
            await self.change(*key, _end_pause)
        else:
            number, sitting = min(
                progress.sittings.items(), key=lambda each: flow.alarm_of(tournament, each[1])
            )
            if sitting.ends_at is None:
                await self._start_game(tournament, number)
            elif sitting.is_warned:
                await self._judge(tournament, number)
            else:
                await self.change(*key, _warn)

    async def _start_game(self, tournament: Tournament, number: int) -> None:
        sitting, referee = tournament.progress.sittings[number], self._referee

        def note(latest: Tournament, is_unattended: bool) -> None:
            started = _unchanged(latest, number, sitting)
            started.ends_at = latest.own_time + latest.terms.round_length
            latest.progress.games.setdefault(number, []).append(sitting.game_id)
            latest.progress.rests_until = latest.now + (0 if is_unattended else REST_AFTER_A_START)
            latest.card_delay = LINK_DELAY

        async with self._storage.lock(tournament.guild_id, sitting.game_id):
            try:
                game = await referee.turns.run(tournament.guild_id, games.make, tournament, number)
                noting = self._noting(tournament, partial(note, is_unattended=game.is_unattended))
                items = await referee.save(game, first=noting)
            except (Busy, Overtaken, StorageError, NoSuchGame):
                raise
            except Exception:
                logger.exception(
                    "guild=%s game=%s could not start", tournament.guild_id, sitting.game_id
                )
                await self._give_up(tournament, number)
                return
            self._next_step_at = self._storage.clock() + BETWEEN_STEPS
            await self._deliver(game, items)
        if game.place.message_id and game.place.channel_id == tournament.channel_id:
            await self.change(tournament.guild_id, tournament.id, _rest_the_channel)

    async def _judge(self, tournament: Tournament, number: int) -> None:
        sitting = tournament.progress.sittings[number]

        def note(latest: Tournament) -> None:
            _unchanged(latest, number, sitting)
            latest.progress.rests_until = latest.now + REST_AFTER_A_CHORE

        try:
            async with self._storage.hold(tournament.guild_id, sitting.game_id) as game:
                if game.status == "active":
                    game.close("out-of-time")
                    await self._save(game, tournament, note)
                else:  # It ended while this release could not read the tournament.
                    await self.change(
                        game.guild_id, tournament.id, partial(results.take, game=game)
                    )
        except (NoSuchGame, NewerGame):
            await self._give_up(tournament, number)

    async def _do_chore(self, tournament: Tournament, chore: Chore) -> None:
        def note(latest: Tournament) -> None:
            if latest.progress.chores[:1] != [chore]:
                raise Overtaken
            del latest.progress.chores[0]
            latest.progress.rests_until, latest.card_delay = latest.now + REST_AFTER_A_CHORE, None

        with suppress(NoSuchGame, NewerGame):
            async with self._storage.hold(tournament.guild_id, chore.game_id) as game:
                if game.status == "active":
                    games.do(chore, game)
                    await self._save(game, tournament, note)
                    return
        await self.change(tournament.guild_id, tournament.id, note)

    async def _give_up(self, tournament: Tournament, number: int) -> None:
        """On a game that cannot be made or read. It counts as level when time ran out."""

        def note(latest: Tournament) -> None:
            _unchanged(latest, number, tournament.progress.sittings[number])
            results.decide(latest, number, Decision("time"))

        await self.change(tournament.guild_id, tournament.id, note)

    async def _save(self, game: Game, tournament: Tournament, note: Change) -> None:
        items = await self._referee.save(game, first=self._noting(tournament, note))
        self._next_step_at = self._storage.clock() + BETWEEN_STEPS
        await self._deliver(game, items)

    def _noting(self, tournament: Tournament, note: Change) -> Work[Tournament]:
        key, now = (tournament.guild_id, tournament.id), self._storage.clock()
        return lambda connection: keeping.change(connection, *key, now, note)

    def _take_result(self, connection: Connection, game: Game) -> None:
        assert game.fixture
        with suppress(NoSuchGame, NewerGame):  # The game must be able to end all the same.
            take = partial(results.take, game=game)
            keeping.change(connection, game.guild_id, game.fixture.tournament_id, game.now, take)

    async def _ratings(self, tournament: Tournament) -> dict[int, float]:
        """An event that is open to any class is seeded by each player's best rating."""
        terms = tournament.terms
        wanted = disciplines.of(terms).ladder(terms, signing_up.rules_of(tournament))
        rungs = await ladder.rungs(self._storage, tournament.guild_id)
        return {r.user_id: r.rating for r in reversed(rungs) if wanted in (None, r.ladder)}


def _unchanged(latest: Tournament, number: int, sitting: Sitting) -> Sitting:
    if latest.progress.sittings.get(number) != sitting or latest.is_paused:
        raise Overtaken
    return latest.progress.sittings[number]


def _change_nothing(tournament: Tournament) -> None:
    tournament.card_delay = None


def _rest_the_channel(tournament: Tournament) -> None:
    tournament.progress.rests_until = tournament.now + REST_WITH_NO_THREAD
    tournament.card_delay = None


def _close_sign_up(ratings: Mapping[int, float], tournament: Tournament) -> None:
    if tournament.status == "open":
        signing_up.close_sign_up(tournament, ratings)


def _end_pause(tournament: Tournament) -> None:
    if tournament.is_paused and flow.resumes_at(tournament) <= tournament.now:
        managing.resume(tournament, None)


def _warn(tournament: Tournament) -> None:
    """One message for all whose time is nearly up, or will be as the round's starts were paced."""
    soon = tournament.now + REST_AFTER_A_START * len(tournament.entrants)
    late = [
        each
        for each in tournament.progress.sittings.values()
        if each.ends_at and not each.is_warned and flow.alarm_of(tournament, each) <= soon
    ]
    for sitting in late:
        sitting.is_warned = True
    tournament.card_delay = None
    if late:
        ends_at = tournament.real_time(min(each.ends_at or 0 for each in late))
        entrants = tuple(entrant for each in late for entrant in each.pairing.entrants)
        tournament.news.append(TournamentNews("warning", entrants, figure=int(ends_at)))
