"""From a changed game to its card, in answer to the press or command that changed it."""

import logging
from collections.abc import Awaitable, Callable

import discord

from cogs.app import App
from cogs.games import access
from cogs.games.cards import card_for, signpost
from cogs.games.words import person, versus
from cogs.runtime.channels import is_final
from cogs.ui.calls import UNREACHABLE, channel_call, in_time
from cogs.ui.card import Card
from cogs.ui.reply import Reply
from referee.errors import StorageError
from referee.game import Game, Kind
from referee.guild import names
from referee.pace import Pace
from referee.seating import Participant
from referee.timing import clocks
from rules.errors import Refusal

logger = logging.getLogger(__name__)

PrivateAnswer = Card | str | Callable[[], Awaitable[Card]]
"""Or a way to make one, once the game has been saved."""


async def new_game(
    app: App, reply: Reply, kind: Kind, players: list[Participant], pace: Pace | None = None
) -> Game:
    await access.require_allowed(app.storage, reply)
    await access.require_reachable(reply)
    return await app.referee.new_game(kind, reply.guild_id, reply.channel_id, players, pace)


async def open_game(app: App, reply: Reply, game: Game) -> None:
    """Saves a new game and posts its card. If that is refused, no game is left behind."""
    reply.game_id = game.id
    async with app.storage.lock(game.guild_id, game.id):
        await _note_presence(app, reply, game)
        shown, *items = await app.referee.save(game)
        try:
            async with in_time():
                message_id = await reply.public(await card_for(app, game), shown.id)
        except UNREACHABLE as error:
            if not is_final(error):
                return  # The outbox will post it.
            await app.storage.discard(game)
            raise Refusal("I could not post here, so no game was started.") from error
        await _note_place(app, game, reply.channel_id, message_id)
        app.sender.outbox.mark_done(shown)
        await app.sender.deliver(game, items)


async def commit(app: App, reply: Reply, game: Game, panel: PrivateAnswer | None = None) -> None:
    """Saves the game and shows it. `panel` answers a command, or a press on a private panel."""
    has_begun = game.has_just_started
    await _note_presence(app, reply, game)
    items = await app.referee.save(game)
    message = reply.interaction.message
    on_card = message is not None and message.id == game.place.message_id
    try:
        moved = has_begun and on_card and await _into_thread(app, reply, game)
        async with in_time():
            if moved:
                await reply.update(signpost(game))
            elif on_card and not game.card_is_current:
                await reply.update(await card_for(app, game))
                app.sender.outbox.mark_done(items.pop(0))
            elif panel is not None:
                await reply.panel(await panel() if callable(panel) else panel)
            elif message is not None:
                await reply.update(await card_for(app, game))
    except UNREACHABLE as error:
        logger.warning("guild=%s game=%s saved, not answered: %r", game.guild_id, game.id, error)
    except (Refusal, StorageError):  # Only the showing failed, so it must not read as a no.
        await reply.private("Done. The bot is busy, so the card will catch up in a moment.")
    await app.sender.deliver(game, items)


async def bring_here(app: App, reply: Reply, game: Game) -> None:
    """Posts the card afresh where a player has asked for it."""
    await access.require_allowed(app.storage, reply)
    await access.require_reachable(reply)
    old = game.place
    async with in_time():
        message_id = await reply.public(await card_for(app, game))
    if reply.channel_id != old.channel_id:
        game.place = old._replace(home_id=reply.channel_id)
    await app.storage.move(game, reply.channel_id, message_id)
    if old.message_id:
        await app.channels.edit(old.channel_id, old.message_id, signpost(game))


async def _note_presence(app: App, reply: Reply, game: Game) -> None:
    if (seat := game.seat_of(reply.user_id)) is not None:
        clocks.note_presence(game, seat)
        if names.update_seat(game, who := person(reply.interaction.user)):
            await names.update_everywhere(app.storage, game.guild_id, who)


async def _into_thread(app: App, reply: Reply, game: Game) -> bool:
    allowed, channel = reply.interaction.app_permissions, reply.interaction.channel
    may = allowed.create_public_threads and allowed.send_messages_in_threads
    if not (may and isinstance(channel, discord.TextChannel) and game.place.message_id):
        return False
    title = versus(game, [player.name for player in game.players])
    try:
        thread = await channel_call(
            channel.create_thread(
                name=app.presenter(game).thread_name(game, title)[:100],
                message=discord.Object(game.place.message_id),
                auto_archive_duration=10080,
            )
        )
    except UNREACHABLE as error:
        logger.warning("guild=%s game=%s has no thread: %r", game.guild_id, game.id, error)
        return False
    await _note_place(app, game, thread.id, None)
    return True


async def _note_place(app: App, game: Game, channel_id: int, message_id: int | None) -> None:
    """The order is already saved, so a failure here must not be told as its refusal."""
    try:
        await app.storage.move(game, channel_id, message_id)
    except StorageError as error:
        logger.warning("guild=%s game=%s card not noted: %s", game.guild_id, game.id, error)
