"""Two people who play one game by its card, and remember what the bot has told them."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

from cogs.duel import board
from cogs.games import status
from cogs.ui.card import RED
from referee import records
from referee.game import Game
from referee.kinds import KINDS, RTS
from referee.kinds.duel import challenges
from referee.kinds.rts import lobbies
from referee.lobbies import RtsLobby
from referee.seating import Participant
from referee.storage import Storage
from rules.duel import game as duel
from rules.ruleset import standard
from store import outbox, schema
from store.database import Database
from tests.process import payloads
from tests.process.bot_process import PATIENCE, until

_NUMBERED = ("duel", "duel-pick", "rts-finish", "rts-answer")
"""The routes whose ids carry a decision."""


@asynccontextmanager
async def own_storage(database_url):
    """For laying tables, and for seeing what the bot has really saved."""
    database = Database(database_url)
    try:
        await schema.prepare(database)
        yield Storage(database, time.time)
    finally:
        await database.close()


def is_refusal(message):
    is_red = message["components"][0].get("accent_color") == RED
    return is_red and bool(message["flags"] & payloads.EPHEMERAL)


class Table:
    def __init__(self, discord, storage, game):
        self.discord, self.storage = discord, storage
        self.guild_id, self.id, self.kind = game.guild_id, game.id, game.kind.name
        self.hashes = [game.log.chain]
        """Of every log entry that a press is known to have made."""
        self.unanswered = None
        self.confirmed = self.saved_unanswered = 0
        self.is_over = self._was_confirmed = False

    @classmethod
    async def lay(cls, discord, storage, kind, guild_id, turns=6):
        """Starts a game, whose card the bot will post when it next looks at its outbox."""
        players = [
            Participant(n, payloads.user(n)["username"]) for n in (guild_id + 10, guild_id + 11)
        ]
        seated = players if kind == "duel" else players[:1]
        game = Game.create(
            guild_id, payloads.channel_of(guild_id), KINDS[kind], seated, storage.clock()
        )
        if kind == "duel":
            challenges.issue(game, "arena", True, None, None, standard())
            challenges.agree(game, 1, 1, "salt")
            if game.status == "open":  # The challenger has something to approve too.
                challenges.agree(game, 0, 1, "salt")
        else:
            codex = standard().codex
            lobbies.host(game, RtsLobby(turn_limit=turns), standard(), None, "")
            lobbies.join(game, players[1], codex, None)
            lobbies.begin(game, players[0].user_id, codex, "salt")
        for item in await storage.commit(game):
            await storage.database.write(outbox.postpone, item.id, 0)
        return cls(discord, storage, game)

    async def load(self):
        # Shielded because players are cancelled at any moment, which costs a connection.
        return await asyncio.shield(self.storage.load(self.guild_id, self.id))

    async def with_correct_card(self):
        async with asyncio.timeout(PATIENCE):
            while not self._is_shown(game := await self.load()):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        self.is_over = game.status != "active"
        return game

    async def press(self):
        """Gives one order, without waiting for its answer. None if the game is over."""
        game = await self.with_correct_card()
        if self.is_over:
            return None
        seat = game.waiting[0]
        self.unanswered = seat, game.state.decision, self._choose(game, seat)
        return await self.discord.press(*self.unanswered[2])

    async def play(self):
        if press := await self.press():
            answer = await press.answer(PATIENCE)
            assert not is_refusal(answer), payloads.text_of(answer)
            await self.confirm()

    async def confirm(self):
        self._was_confirmed = True
        await self._take_stock()

    async def play_on(self):
        await self.pick_up()
        while not self.is_over:
            await self.play()

    async def pick_up(self):
        """After a crash, an unanswered order may have been saved. Repeating it must do nothing."""
        if self.unanswered is None:
            return
        _, decision, control = self.unanswered
        if await self._take_stock() and (await self.load()).state.decision != decision:
            press = await self.discord.press(*control)
            with suppress(TimeoutError):  # A menu is first reset, and only then refused.
                await until(lambda: any(map(is_refusal, press.answers)))
            assert any(map(is_refusal, press.answers)), f"{control} was accepted twice"

    async def audit(self):
        """Checks a finished game against what its players saw. Returns the number of dice."""
        game = await self.with_correct_card()
        entries = await self.storage.entries(game)
        assert [entry.hash for entry in entries] == self.hashes
        return records.verify(records.read(records.write(game, entries)))

    async def _take_stock(self):
        game = await self.load()
        entries = await asyncio.shield(self.storage.entries(game, len(self.hashes) - 1))
        assert [entry.hash for entry in entries[:1]] == self.hashes[-1:], "the log has changed"
        seats, seat = [entry.seat for entry in entries[1:]], self.unanswered[0]
        assert seats in ([], [seat]), "one press made several entries"
        assert seats or not self._was_confirmed, "a confirmed order was lost"
        self.confirmed += self._was_confirmed
        self.saved_unanswered += bool(seats) and not self._was_confirmed
        self.hashes += [entry.hash for entry in entries[1:]]
        self.unanswered, self._was_confirmed = None, False
        return bool(seats)

    def _controls(self, game):
        controls = payloads.controls_of(self.discord.messages[game.place.message_id])
        return {name: part for name, part in controls.items() if name.split(":")[0] in _NUMBERED}

    def _choose(self, game, seat):
        where = self.guild_id, game.players[seat].user_id, game.place.message_id
        controls = self._controls(game)
        if menu := controls.get(f"duel-pick:{self.id}:{game.state.decision}:{seat}"):
            return *where, menu["custom_id"], [menu["options"][0]["value"]]
        first = next(name for name, part in controls.items() if "options" not in part)
        # This route ends the turn with no warning first, so one press is always one order.
        return *where, first.replace("rts-finish", "rts-end")

    def _is_shown(self, game):
        if game.place.message_id is None:
            return False
        text = payloads.text_of(self.discord.messages[game.place.message_id])
        decisions = {int(name.split(":")[2]) for name in self._controls(game)}
        if game.status != "active":
            return status.verdict(game) in text and not decisions
        if decisions != {game.state.decision}:
            return False
        if game.kind is RTS:
            return f"Turn {game.campaign.world.turn} of" in text
        view = duel.view(game.duel, None)
        return all(
            board.standing(view, seat, name) in text
            and f"{name} is {'ready' if seat in game.waiting else 'choosing'}" not in text
            for seat, (_, name) in enumerate(game.players)
        )
