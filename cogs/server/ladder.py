"""/ladder."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games.words import person
from cogs.ui.card import GOLD, Card, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.guild import ladder, names
from referee.guild.ladder import LADDERS, Rung, WinRecord

_SHOWN_TOGETHER = 5
_UNRATED = (
    "-# Unrated: games against the computer, across classes, in honour mode, "
    "with imported fighters, moderated, or where a side never moved. "
    "Repeats within a week count for less."
)

routes: Routes[App] = Routes()


def _title(ladder_name: str) -> str:
    return ladder_name.replace("-", " ").title()


def _record(tally: WinRecord) -> str:
    return f"{tally.wins} won, {tally.losses} lost" + (
        f", {tally.draws} drawn" if tally.draws else ""
    )


def _on_ladder(standings: list[Rung], name: str) -> list[Rung]:
    return [standing for standing in standings if standing.ladder == name]


def _lines(rungs: list[Rung]) -> list[str]:
    return [
        f"{place}. **{plain(each.name)}** {each.rating} · {_record(each.tally)}"
        for place, each in enumerate(rungs, 1)
    ]


async def _overview(app: App, reply: Reply) -> Card:
    rungs, card, longer = await ladder.rungs(app.storage, reply.guild_id), Card(accent=GOLD), []
    for name in LADDERS:
        if lines := _lines(_on_ladder(rungs, name)):
            card.text(f"### {_title(name)}", *lines[:_SHOWN_TOGETHER])
        if len(lines) > _SHOWN_TOGETHER:
            longer.append(button(f"All {len(lines)}: {_title(name)}", control("ladder", name, 0)))
    card.text("" if rungs else "No rated games yet. Try `/duel challenge`.", _UNRATED)
    return card.buttons(*longer, button("My record", "record"))


@routes.on("ladder")
async def show_ladder(app: App, reply: Reply, name: str, page: int) -> None:
    lines = _lines(_on_ladder(await ladder.rungs(app.storage, reply.guild_id), name))
    card = paged(_title(name), lines or ["No rated games yet."], page, "ladder", name)
    await reply.panel(card.text(_UNRATED).buttons(button("My record", "record")))


@routes.on("record")
async def own_record(app: App, reply: Reply) -> None:
    await show_record(app, reply, reply.user_id, 0)


@routes.on("record-page")
async def show_record(app: App, reply: Reply, user_id: int, page: int) -> None:
    rungs = await ladder.rungs(app.storage, reply.guild_id)
    lines = [
        f"**{_title(name)}**: {each.rating}, place {place} · {_record(each.tally)}"
        for name in LADDERS
        for place, each in enumerate(_on_ladder(rungs, name), 1)
        if each.user_id == user_id
    ]
    rivals = await ladder.head_to_heads(app.storage, reply.guild_id, user_id)
    lines += [f"Against {plain(name)}: {_record(tally)}" for name, tally in rivals]
    title = next((plain(each.name) for each in rungs if each.user_id == user_id), "No record")
    await reply.panel(paged(title, lines or ["No rated games yet."], page, "record-page", user_id))


class Ladder(Feature):
    controls = (routes,)

    @app_commands.command(
        name="ladder", description="This server's ratings, or one player's record"
    )
    @app_commands.describe(board="One ladder in full", player="Whose record and head-to-heads")
    @app_commands.choices(board=[app_commands.Choice(name=name, value=name) for name in LADDERS])
    async def show(
        self, interaction: Interaction, board: str | None = None, player: discord.User | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            for user in (interaction.user, player):
                if isinstance(user, discord.Member):
                    await names.update_everywhere(self.app.storage, reply.guild_id, person(user))
            if player:
                await show_record(self.app, reply, player.id, 0)
            elif board:
                await show_ladder(self.app, reply, board, 0)
            else:
                await reply.private(await _overview(self.app, reply))
