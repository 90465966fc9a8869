"""/privacy."""

import gzip

from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games import access
from cogs.runtime.limits import UPLOADS
from cogs.ui.card import DANGER, FILE_LIMIT, GOLD, RED, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild import privacy
from rules.errors import Refusal

_STATEMENT = """\
### Privacy
For this server I keep your Discord id and display name with your games, fighters, ratings and \
choices. I cannot read your messages. Nothing is shared, though the bot's host can read \
its database. A server that removes me is erased after 30 days."""
_WARNINGS = {
    "me": "This resigns your games in this server, and erases your fighters, ratings and choices. "
    "Your opponents keep their games, with you as “Former player”.",
    "server": "This erases every game, fighter, rating and setting in this server, for everybody.",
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
    data, filename = (
        await privacy.export(app.storage, reply.guild_id, user_id),
        "warherald-data.json",
    )
    if len(data) > FILE_LIMIT:
        data, filename = (
            await app.pictures.run(reply.guild_id, gzip.compress, data),
            f"{filename}.gz",
        )
    if len(data) > FILE_LIMIT:
        raise Refusal("That is too much to send through Discord. Ask the bot's host for a copy.")
    await reply.private(Card("Here it is.", GOLD).download(filename, data))


@routes.on("privacy-ask")
async def ask(app: App, reply: Reply, whose: str) -> None:
    _subject(reply, whose)
    card = Card(_WARNINGS[whose], RED).text(
        "It cannot be undone. Messages already posted stay in Discord."
    )
    await reply.panel(
        card.buttons(button("Erase for good", control("privacy-erase", whose), DANGER))
    )


@routes.on("privacy-erase")
async def erase(app: App, reply: Reply, whose: str) -> None:
    guild_id, user_id = reply.guild_id, _subject(reply, whose)
    if user_id is not None:
        for found in await app.storage.find(guild_id, user_id=user_id, limit=privacy.ALL):
            async with app.hold(reply, found.id) as game:
                privacy.withdraw(game, user_id)
                await app.sender.deliver(game, await app.referee.save(game))
    await privacy.erase(app.storage, guild_id, user_id)
    await reply.panel("It is erased.")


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
