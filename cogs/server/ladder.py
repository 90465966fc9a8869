"""/ladder."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games.words import player
from cogs.ui.card import GOLD, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import plain
from referee.guild import ladder
from referee.guild.ladder import LADDERS, Rung, WinRecord

_SHOWN_ALONE, _SHOWN_TOGETHER = 25, 5
_UNRATED = (
    "-# Unrated: games against the computer, across classes, in honour mode, "
    "with imported fighters, or moderated."
)

routes: Routes[App] = Routes()


def _record(tally: WinRecord) -> str:
    return f"{tally.wins} won, {tally.losses} lost" + (
        f", {tally.draws} drawn" if tally.draws else ""
    )


def _on_ladder(standings: list[Rung], name: str) -> list[Rung]:
    return [standing for standing in standings if standing.ladder == name]


async def _ladders(app: App, reply: Reply, only: str | None) -> Card:
    standings, card = await ladder.rungs(app.storage, reply.guild_id), Card(accent=GOLD)
    for name in [only] if only else LADDERS:
        rungs = _on_ladder(standings, name)[: _SHOWN_ALONE if only else _SHOWN_TOGETHER]
        lines = [
            f"{place}. **{plain(each.name)}** {each.rating} · {_record(each.tally)}"
            for place, each in enumerate(rungs, 1)
        ]
        if lines or only:
            card.text(f"### {name.title()}", *lines or ["No rated games yet."])
    card.text("" if standings or only else "No rated games yet. Try `/duel challenge`.", _UNRATED)
    return card.buttons(button("My record", "record"))


@routes.on("record")
async def own_record(app: App, reply: Reply) -> None:
    await reply.panel(await _record_of(app, reply, reply.interaction.user))


async def _record_of(app: App, reply: Reply, user: discord.abc.User) -> Card:
    standings = await ladder.rungs(app.storage, reply.guild_id)
    lines = [
        f"**{name.title()}**: {each.rating}, place {place} · {_record(each.tally)}"
        for name in LADDERS
        for place, each in enumerate(_on_ladder(standings, name), 1)
        if each.user_id == user.id
    ]
    card = Card(f"### {plain(player(user).name)}", GOLD).text(*lines or ["No rated games yet."])
    rivals = (await ladder.head_to_heads(app.storage, reply.guild_id, user.id))[:_SHOWN_ALONE]
    return card.text(*(f"Against {plain(name)}: {_record(tally)}" for name, tally in rivals))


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
            card = (
                _record_of(self.app, reply, player) if player else _ladders(self.app, reply, board)
            )
            await reply.private(await card)
