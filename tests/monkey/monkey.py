"""Choosing what happens next in a server full of monkeys."""

import random
import traceback
from contextlib import asynccontextmanager

from simcord import BackendError, SetupError

from tests.cogs.discord_server import Seen
from tests.monkey import checks, habits, insides
from tests.monkey.client import Client, controls_of
from tests.monkey.journal import Journal

AUDIT_EVERY = 50
PAUSES = (5, 40, 40, 130, 310, 310, 3600, 13 * 3600)


@asynccontextmanager
async def let_loose(seed, verbose=False):
    journal = Journal(seed, verbose)
    with journal.reading_the_log():
        async with insides.fresh_server(seed) as server:
            yield Monkey(server, journal)


async def roam(seed, steps, verbose=False):
    """Returns the journal of one whole run."""
    async with let_loose(seed, verbose) as monkey:
        await monkey.run(steps)
    return monkey.journal


class Monkey:
    def __init__(self, server, journal):
        self.server, self.journal = server, journal
        self.dice = random.Random(journal.seed)
        self.client = Client(server, self.dice, journal)

    async def run(self, steps):
        try:
            for _ in range(steps):
                await self.step()
            await checks.audit(self.journal, self.server)
        except TimeoutError:  # The simulator cannot go on after this.
            self.journal.find("the bot never came to rest", traceback.format_exc())

    async def step(self):
        journal = self.journal
        journal.step += 1
        try:
            await self._next_action()()
        except (SetupError, BackendError) as error:
            journal.impossible += 1
            journal.note(f"  which Discord does not allow: {error}")
        except AssertionError:  # From the helpers that send presses.
            journal.find("a press was not answered, or broke a limit", traceback.format_exc())
        if journal.step % AUDIT_EVERY == 0:
            await checks.audit(journal, self.server)

    def _next_action(self):
        if self.client.open_forms and self.dice.random() < 0.8:  # Else the game moves on behind it.
            return self.client.submit_form
        if self.client.focus and self.dice.random() < 0.5:
            return self._use_latest_panel
        weights = {
            self._play: 50,
            self._run_any_command: 22,
            self._use_old_panel: 7,
            self._use_any_post: 8,
            self._press_late: 7,
            self._wait: 3,
            self._delete_post: 0.4,
            self._restart: 0.4,
        }
        return self.dice.choices(list(weights), weights.values())[0]

    async def _play(self):
        self.client.focus, dice = None, self.dice
        games = await insides.live_games(self.server)
        if not games or (len(games) < 3 and dice.random() < 0.2):
            await self._run_any_command(dice.choice(habits.OPENERS))
        elif dice.random() < 0.1 and await insides.bring_armies_together(self.server, dice):
            self.journal.note("the armies meet")
        else:
            await self._move_on(dice.choice(games))

    async def _move_on(self, game):
        """Someone whom the game is waiting for does something about it."""
        client, dice = self.client, self.dice
        due = [person for person in client.people if person.id in game.awaited]
        if not due or (not game.started and dice.random() < 0.5):  # A lobby needs newcomers.
            due = client.people
        person = dice.choice(due)
        if game.kind == "campaign" and game.started and dice.random() < 0.5:
            await client.command(person, client.channel(game.channel_id), "rts ")
        elif game.message_id:
            await client.use(person, Seen(self.server, game.channel_id, game.message_id))

    async def _run_any_command(self, prefix=""):
        person, channel = (
            self.dice.choice(self.client.people),
            self.dice.choice(self.client.channels),
        )
        await self.client.command(person, channel, prefix)

    async def _use_latest_panel(self):
        await self.client.use(*self.client.focus)

    async def _use_old_panel(self):
        person = self.dice.choice(self.client.people)
        if panels := self.client.panels[person]:
            await self.client.use(person, self.dice.choice(panels))

    async def _use_any_post(self):
        if posts := list(filter(controls_of, self._recent_posts())):
            await self.client.use(self.dice.choice(self.client.people), self.dice.choice(posts))

    async def _press_late(self):
        if self.client.old_presses:
            await self.client.send(*self.dice.choice(self.client.old_presses))

    async def _wait(self):
        seconds = self.dice.choice(PAUSES)
        self.journal.note(f"{seconds} s pass")
        await self.server.wait(seconds)

    async def _delete_post(self):
        if posts := self._recent_posts():
            post = self.dice.choice(posts)
            self.journal.note("a moderator deletes a post")
            self.server.env.backend.delete_message(post.channel_id, post.id)
            await self.server.env.settle()

    async def _restart(self):
        self.journal.note("the bot restarts")
        self.journal.restarts += 1
        await self.server.restart(down_for=self.dice.choice([0, 600]))

    def _recent_posts(self):
        """Public messages of every sort, in channels and threads."""
        backend = self.server.env.backend
        messages = [
            Seen(self.server, channel_id, message_id)
            for channel_id, held in backend.messages.items()
            if backend.get_channel(channel_id).guild_id
            for message_id in held
        ]
        posts = sorted((each for each in messages if not each.private), key=lambda each: each.id)
        return posts[-self.dice.choice([5, 30, 1000]) :]
