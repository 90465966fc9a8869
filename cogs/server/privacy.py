"""/privacy."""

import gzip
import io
from collections.abc import AsyncIterator
from contextlib import suppress

from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games import access
from cogs.runtime.limits import UPLOADS
from cogs.ui.calls import UNREACHABLE
from cogs.ui.card import DANGER, FILE_LIMIT, GOLD, GREY, RED, Card, button, way_back
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild import privacy, spectators
from referee.seasons import calendar, season
from referee.tournaments import keeping
from referee.tournaments.model import UNFINISHED
from rules.errors import Refusal

_STATEMENT = """\
### Privacy
For this server I keep your Discord id and display name with your games, fighters, ratings, \
record, trophies and choices. I cannot read your messages. Nothing is shared, though the \
bot's host can read its database. A server that removes me is erased after 30 days."""
_COMPRESSED_AT_ONCE = 2**20
_GAME_GONE = "This game was erased, with the rest of this server's data."
_SEASON_GONE = "This season was erased, with the rest of this server's data."
_COPY_GONE = "This copy of a game is no longer live."
_TOURNAMENT_GONE = "This tournament was erased, with the rest of this server's data."
_WARNINGS = {
    "me": "This resigns your games and tournaments in this server, and erases your fighters, "
    "ratings, record, trophies and choices. Your opponents keep their games, "
    "with you as “Former player”.",
    "server": "This erases every game, fighter, rating, tournament, season and setting in this "
    "server, for everybody.",
}

routes: Routes[App] = Routes()


def _subject(reply: Reply, whose: str) -> int | None:
    if whose == "me":
        return reply.user_id
    access.require_manager(reply)
    return None


@routes.on("privacy-export")
async def export(app: App, reply: Reply, whose: str) -> None:
    user_id = _subject(reply, whose)
    app.limits.spend(UPLOADS, reply.user_id)
    pieces = privacy.export(app.storage, reply.guild_id, user_id)
    data, filename = bytearray(), "warherald-data.json"
    async for piece in pieces:
        data += piece
        if len(data) > FILE_LIMIT:
            data, filename = await _compressed(app, reply, data, pieces), f"{filename}.gz"
            break
    await reply.private(Card("Here it is.", GOLD).download(filename, bytes(data)))


async def _compressed(
    app: App, reply: Reply, waiting: bytearray, rest: AsyncIterator[bytes]
) -> bytearray:
    """It gives up as soon as the file is too large."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6) as file:
        async for piece in rest:
            waiting += piece
            if len(waiting) > _COMPRESSED_AT_ONCE:
                await app.pictures.run(reply.guild_id, file.write, waiting)
                waiting = bytearray()
                _check_size(packed)
        await app.pictures.run(reply.guild_id, file.write, waiting)
    _check_size(packed)
    return bytearray(packed.getvalue())


def _check_size(packed: io.BytesIO) -> None:
    if packed.tell() > FILE_LIMIT:
        raise Refusal("That is too much to send through Discord. Ask the bot's host for a copy.")


@routes.on("privacy-ask")
async def ask(app: App, reply: Reply, whose: str) -> None:
    _subject(reply, whose)
    card = Card(_WARNINGS[whose], RED).text(
        "It cannot be undone. Messages already posted stay in Discord."
    )
    await reply.panel(
        card.buttons(button("Erase for good", control("privacy-erase", whose), DANGER), way_back())
    )


@routes.on("privacy-erase")
async def erase(app: App, reply: Reply, whose: str) -> None:
    user_id = _subject(reply, whose)
    await (_erase_guild(app, reply) if user_id is None else _erase_player(app, reply, user_id))


async def _erase_player(app: App, reply: Reply, user_id: int) -> None:
    entered = await app.director.withdraw_everywhere(reply.guild_id, user_id)
    own = await app.storage.find(reply.guild_id, user_id=user_id)
    for found in own:
        async with app.hold(reply, found.id) as game:
            privacy.withdraw(game, user_id)
            await app.sender.deliver(game, await app.referee.save(game))
    copies = await spectators.mirrors_asked_for(app.storage, reply.guild_id, user_id)
    await privacy.erase(app.storage, reply.guild_id, user_id)
    await calendar.redraw(app.storage, reply.guild_id)
    app.referee.wake_by(app.storage.clock())
    await reply.panel("It is erased.")
    await app.director.show_again(reply.guild_id, entered)
    for found in own:  # Their cards still have the name on them.
        async with app.hold(reply, found.id) as game:
            await app.sender.deliver(game, await app.storage.commit(game))
    await _blank(app, [(copy.channel_id, copy.message_id) for copy in copies], _COPY_GONE)


async def _erase_guild(app: App, reply: Reply) -> None:
    events = await keeping.search(app.storage, reply.guild_id, UNFINISHED)
    brackets = [(each.channel_id, each.message_id) for each in events if each.message_id]
    cards = []
    async for game in app.storage.each(reply.guild_id):
        cards += [(game.place.channel_id, game.place.message_id)] if game.place.message_id else []
        copies = await spectators.mirrors(app.storage, game)
        cards += [(copy.channel_id, copy.message_id) for copy in copies]
    seasons = await season.of_guild(app.storage, reply.guild_id)
    tables = [(each.channel_id, each.message_id) for each in seasons if each.message_id]
    await privacy.erase(app.storage, reply.guild_id, None)
    await reply.panel("It is erased.")
    await _blank(app, brackets, _TOURNAMENT_GONE)
    await _blank(app, cards, _GAME_GONE)
    await _blank(app, tables, _SEASON_GONE)


async def _blank(app: App, cards: list[tuple[int, int]], text: str) -> None:
    """Nothing is left to try again from, so a card that cannot be reached stays as it is."""
    for channel_id, message_id in cards:
        with suppress(*UNREACHABLE):
            await app.channels.edit(channel_id, message_id, Card(text, GREY))


class Privacy(Feature):
    controls = (routes,)

    @app_commands.command(name="privacy", description="See, export or erase what is kept about you")
    async def show(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            card = Card(_STATEMENT, GOLD)
            for whose, owner in (("me", "my"), ("server", "this server's")):
                if interaction.guild_id and (whose == "me" or interaction.permissions.manage_guild):
                    card.buttons(
                        button(f"Export {owner} data", control("privacy-export", whose)),
                        button(f"Erase {owner} data", control("privacy-ask", whose), DANGER),
                    )
            await reply.private(card)
