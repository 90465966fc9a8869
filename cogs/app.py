"""What every feature is given."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

import discord

from cogs.presenter import Presenter
from cogs.runtime.background import Background
from cogs.runtime.channels import Channels
from cogs.runtime.limits import Limits
from cogs.runtime.outbox_sender import OutboxSender
from cogs.runtime.venues import Venues
from cogs.ui.ping import Ping
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from referee.errors import Busy
from referee.game import Game
from referee.notices import OutboxItem
from referee.service import Referee
from referee.workers.threads import WorkQueue
from referee.workers.upload_reader import UploadReader

P = ParamSpec("P")
T = TypeVar("T")

MOST_PICTURES_AHEAD = 8
"""Behind this many, a card goes up without its picture rather than wait."""

Send = Callable[["App", Game, OutboxItem], Awaitable[bool]]
Refresh = Callable[["App", int, str], Awaitable[None]]


async def _no_news(game: Game) -> Ping:
    return Ping("")


class App:
    def __init__(
        self, client: discord.Client, referee: Referee, send: Send, refresh: Refresh
    ) -> None:
        """`send` carries out an outbox item, and `refresh` shows odds that have just arrived."""
        self.client = client
        self.referee = referee
        self.storage = referee.storage
        self.routes: Routes[App] = Routes()
        self.presenters: dict[str, Presenter[Any]] = {}
        self.pictures = WorkQueue("pictures", longest_queue=64)
        self.uploads = UploadReader()
        self.limits = Limits(self.storage.clock)
        self.channels, self.venues = Channels(client), Venues(client)
        self.sender = OutboxSender(self.storage, partial(send, self))
        self.background = Background(
            client, referee, self.sender, self.limits.strain, partial(refresh, self)
        )
        self.director = self.background.director
        self.fixture_news: Callable[[Game], Awaitable[Ping]] = _no_news
        """What a game's end means for its tournament. That feature sets it."""

    def presenter(self, game: Game) -> Presenter[Any]:
        return self.presenters[game.kind.name]

    @asynccontextmanager
    async def hold(self, reply: Reply, game_id: str) -> AsyncIterator[Game]:
        """Stay inside until the card is shown, so that cards cannot overtake one another."""
        reply.game_id = game_id
        async with self.storage.hold(reply.guild_id, game_id) as game:
            yield game

    async def draw_for_card(
        self, game: Game, draw: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T | None:
        """None if the bot is too busy. The game's card is then shown again once it is not."""
        if not self.limits.strain.is_high() and self.pictures.queued < MOST_PICTURES_AHEAD:
            with suppress(Busy):
                return await self.pictures.run(game.guild_id, draw, *args, **kwargs)
        self.background.follow_ups.show_later(game.guild_id, game.id)
        return None

    async def finish(self) -> None:
        """Refuses new work and waits for the rest. Whatever is cut short is still in the outbox."""
        await self.background.finish(self.limits.drain)

    async def close(self) -> None:
        await self.finish()
        await self.background.close()
        self.pictures.close()
        self.uploads.close()
        await self.referee.close()
