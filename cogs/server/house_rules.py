"""/house-rules: seeing, fetching and changing a server's pack."""

from typing import Literal

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature
from cogs.games import access
from cogs.runtime import uploads
from cogs.ui.card import GOLD, RED, SUCCESS, Card, button, way_back
from cogs.ui.listing import listing
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from formats import file_kinds
from formats.house_rules import reading
from formats.house_rules.differences import differences
from formats.house_rules.template import template
from referee.guild import house_rules
from referee.guild.house_rules import Packs
from rules import names
from rules.errors import BadInput, Refusal
from rules.ruleset import Ruleset, standard

_RUNNING = "Games, lobbies and challenges that are already open keep their rules."

routes: Routes[App] = Routes()


def _title(rules: Ruleset) -> str:
    return plain(rules.name) or "the standard rules"


async def _propose(app: App, reply: Reply, packs: Packs, new: Ruleset) -> None:
    if new.text == packs.current:
        raise Refusal("This server already plays by those rules.")
    try:
        old = reading.stored(packs.current)
    except BadInput:  # A pack that an update has broken must still be replaceable.
        old = standard()
    lines = differences(old, new) or ["No rule changes."]
    token = await house_rules.propose(
        app.storage, reply.guild_id, reply.user_id, new.text, packs.revision
    )
    card = listing(f"Change to {_title(new)}?", lines, GOLD, "differences.txt")
    card.text(f"-# Nothing changes until you confirm. {_RUNNING}")
    agree = button("Confirm", control("house-rules", token), SUCCESS)
    await reply.private(card.buttons(agree, way_back()))


@routes.on("house-rules")
async def confirm(app: App, reply: Reply, token: str) -> None:
    access.require_manager(reply)
    rules = await house_rules.confirm(app.storage, reply.guild_id, reply.user_id, token)
    await reply.panel(f"New games use **{_title(rules)}**. {_RUNNING}")


class HouseRules(Feature):
    controls = (routes,)

    group = app_commands.Group(name="house-rules", description="This server's own rules")

    @group.command(description="How this server's rules differ from the standard ones")
    async def show(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            rules = await house_rules.of_guild(self.app.storage, reply.guild_id, "server")
            if not rules.name:
                await reply.private(
                    "This server plays by the standard rules. "
                    "`/house-rules download` gives a file to start your own from."
                )
                return
            lines = differences(standard(), rules) or ["No rule changes."]
            await reply.private(listing(_title(rules), lines, GOLD, "differences.txt"))

    @group.command(description="Get this server's pack, or a template, to edit")
    async def download(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            packs = await house_rules.packs_of(self.app.storage, reply.guild_id)
            card = Card("Edit this in any text editor, then use `/house-rules upload`.", GOLD)
            text = packs.current or template()
            await reply.private(card.download("house-rules.toml", text.encode()))

    @group.command(description="Check a pack and see what it would change (Manage Server)")
    @app_commands.describe(file="A TOML file, such as the one from /house-rules download")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with Reply(interaction) as reply:
            access.require_manager(reply)
            packs = await house_rules.packs_of(self.app.storage, reply.guild_id)
            data = await uploads.download(
                self.app.limits, reply, file, reading.SIZE_LIMIT, file_kinds.PACK
            )
            try:
                rules = await self.app.uploads.read(reply.guild_id, reading.read, data)
            except BadInput as error:
                title = f"{names.count(len(error.problems), 'problem')}, so nothing was changed"
                await reply.private(listing(title, error.problems, RED, "problems.txt"))
                return
            await _propose(self.app, reply, packs, rules)

    @group.command(description="Go back to the previous pack or the standard rules (Manage Server)")
    @app_commands.describe(to="Which rules (default: previous)")
    async def revert(
        self, interaction: Interaction, to: Literal["previous", "standard"] = "previous"
    ) -> None:
        async with Reply(interaction) as reply:
            access.require_manager(reply)
            packs = await house_rules.packs_of(self.app.storage, reply.guild_id)
            rules = house_rules.rules_in(packs.previous if to == "previous" else "")
            await _propose(self.app, reply, packs, rules)
