"""/ladder."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.careers import boards
from cogs.feature import Feature
from cogs.games import access
from cogs.games.results import ladder_title, record_words
from cogs.games.words import person
from cogs.ui.card import GOLD, Card, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.guild import ladder, names
from referee.guild.ladder import LADDERS
from referee.seasons import season

_SHOWN_TOGETHER = 5
_UNRATED = (
    "-# Unrated: games against the computer, across classes, in honour mode, "
    "with unapproved custom fighters, moderated, or where a side never moved. "
    "Repeats within a week count for less."
)

routes: Routes[App] = Routes()


async def _overview(app: App, guild_id: int) -> Card:
    rungs, card = await ladder.rungs(app.storage, guild_id), Card("## All-time ladder", GOLD)
    longer = boards.add_tops(card, rungs, _SHOWN_TOGETHER, "ladder")
    card.text("" if rungs else "No rated games yet. Try `/duel challenge`.", _UNRATED)
    if running := await season.running(app.storage, guild_id):
        longer.append(button(f"This season: {running.name}", control("season", running.number)))
    return card.buttons(*longer, button("My profile", "my-profile"))


async def _board(app: App, guild_id: int, name: str, page: int) -> Card:
    lines = boards.lines(await ladder.rungs(app.storage, guild_id), name)
    card = paged(ladder_title(name), lines or ["No rated games yet."], page, "ladder", name)
    return card.text(_UNRATED).buttons(button("My profile", "my-profile"))


async def _record(app: App, guild_id: int, user_id: int, page: int) -> Card:
    rungs = await ladder.rungs(app.storage, guild_id)
    lines = boards.places_of(rungs, user_id)
    rivals = await ladder.head_to_heads(app.storage, guild_id, user_id)
    lines += [f"Against {plain(name)}: {record_words(tally)}" for name, tally in rivals]
    title = next((plain(each.name) for each in rungs if each.user_id == user_id), "No record")
    card = paged(title, lines or ["No rated games yet."], page, "record-page", user_id)
    return card.buttons(button("Whole profile", control("profile", user_id)) if lines else None)


@routes.on("all-time")
async def show_overview(app: App, reply: Reply) -> None:
    await reply.panel(await _overview(app, reply.guild_id))


@routes.on("ladder")
async def show_ladder(app: App, reply: Reply, name: str, page: int) -> None:
    await reply.panel(await _board(app, reply.guild_id, name, page))


@routes.on("record")
async def own_record(app: App, reply: Reply) -> None:
    await show_record(app, reply, reply.user_id, 0)


@routes.on("record-page")
async def show_record(app: App, reply: Reply, user_id: int, page: int) -> None:
    await reply.panel(await _record(app, reply.guild_id, user_id, page))


class Ladder(Feature):
    controls = (routes,)

    @app_commands.command(
        name="ladder", description="This server's ratings, or one player's record"
    )
    @app_commands.describe(
        board="One ladder in full",
        player="Whose record and head-to-heads",
        post="Show it to the whole channel",
    )
    @app_commands.choices(board=[app_commands.Choice(name=name, value=name) for name in LADDERS])
    async def show(
        self,
        interaction: Interaction,
        board: str | None = None,
        player: discord.User | None = None,
        post: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            if post:
                access.require_posting(reply)
            for user in (interaction.user, player):
                if isinstance(user, discord.Member):
                    await names.update_everywhere(self.app.storage, reply.guild_id, person(user))
            if player:
                card = await _record(self.app, reply.guild_id, player.id, 0)
            elif board:
                card = await _board(self.app, reply.guild_id, board, 0)
            else:
                card = await _overview(self.app, reply.guild_id)
            await (reply.public(card) if post else reply.private(card))
