"""A tournament with a referee and a clock, but no Discord."""

from functools import partial

from referee.guild.names import Person
from referee.scheduler import Scheduler
from referee.tournaments import keeping, signing_up
from referee.tournaments.director import Director
from referee.tournaments.model import EventTerms
from tests.referee.games import GUILD

ORGANISER = 999


async def _to_nobody(game, items):
    pass


def person(user_id):
    return Person(user_id, f"user{user_id}", f"user{user_id}")


class Cup:
    def __init__(self, referee, clock):
        self.referee, self.storage, self.clock = referee, referee.storage, clock
        self.director = Director(referee, _to_nobody)
        self._scheduler = Scheduler(referee, _to_nobody)

    async def begin(self, form, people, computers=0, kind="duel", round_length=3600, **terms):
        terms = EventTerms(form, kind, "live", round_length, **terms)
        tournament = signing_up.announce(GUILD, 7, ORGANISER, "Cup", terms, self.clock())
        for user_id in range(1, people + 1):
            signing_up.join(tournament, person(user_id), None, "salt")
        signing_up.add_computers(tournament, computers, "salt")
        await self.director.create(tournament, True)
        self.id = (await self.director.start(tournament, "salt")).id

    async def load(self):
        return await keeping.load(self.storage, GUILD, self.id)

    async def results(self):
        pairings = (await self.load()).competition.pairings
        return [each.decision and (each.decision.how, each.winner) for each in pairings]

    async def manage(self, action, **arguments):
        await self.director.change(GUILD, self.id, partial(action, by=ORGANISER, **arguments))

    async def wait(self, seconds):
        """Does all that falls due meanwhile."""
        end = self.clock.now + seconds
        while True:
            await self._scheduler.ring_due()
            moments = await self.director.ring(), await self._scheduler.next_due()
            moment = min((each for each in moments if each is not None), default=None)
            if moment is None or moment > end:
                break
            self.clock.now = max(self.clock.now, moment)
        self.clock.now = end

    async def live(self):
        """Once they have all started, in the order of their pairings."""
        await self.wait(30)
        return sorted(await self.storage.find(GUILD), key=lambda game: game.fixture.pairing)

    async def act(self, game, change):
        async with self.storage.hold(GUILD, game.id) as held:
            change(held)
            await self.referee.save(held)
