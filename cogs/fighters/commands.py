"""The /fighter commands, and the buttons under a fighter's card."""

import re
import zlib

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature, Suggestions
from cogs.fighters import builder, datasheets, prospects, rosters, versions
from cogs.fighters.builder import open_builder, resume_draft
from cogs.fighters.custom import approval
from cogs.fighters.custom import controls as custom_controls
from cogs.fighters.display import fighter_card, portrait
from cogs.fighters.library import library_of, suggest_fighters, summary
from cogs.fighters.rosters import open_roster
from cogs.games.access import require_posting
from cogs.games.words import player
from cogs.runtime import uploads
from cogs.ui.card import DANGER, GOLD, RED, Card, Option, button, way_back
from cogs.ui.listing import listing
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from formats import fighter_file, fighter_upload
from formats.rosters.model import Roster
from referee.guild.fighter_drafts import NEW
from referee.guild.fighter_library import (
    MOST_FIGHTERS,
    FighterLibrary,
    SavedFighter,
    Sheet,
    namesake,
)
from referee.workers.placing import with_class
from rules import names
from rules.errors import Refusal
from rules.fighters.model import Build

NewName = app_commands.Range[str, 1, names.NAME_LIMIT]

routes: Routes[App] = Routes()


async def _use(app: App, reply: Reply, library: FighterLibrary, saved: SavedFighter) -> None:
    await library.use(saved)
    await reply.panel(await fighter_card(app, library, saved))


async def _edit(reply: Reply, library: FighterLibrary, saved: SavedFighter) -> None:
    if saved.sheet.imported:
        await custom_controls.open_saved(reply, library, saved.id, saved.sheet.imported)
        return
    subject = saved.id if saved.is_own else f"{NEW}-{names.fold(saved.name)}"
    draft = await library.drafts.latest(subject)
    if draft and draft.build != saved.sheet.build:
        await resume_draft(reply, library, draft.id)
    else:
        await open_builder(reply, library, subject, saved.sheet.build)


def _name_check(saved: SavedFighter) -> int:
    """Stands for its name in a control's id, which has no room for every name."""
    return zlib.crc32(saved.name.encode())


async def _create(app: App, reply: Reply, name: str) -> None:
    library = await library_of(app, reply)
    await library.check_room()
    wanted = names.tidy(name)
    draft = await library.drafts.latest(NEW)
    build = Build(wanted or "Nameless Champion", library.catalogue.bases[0].name)
    if draft and draft.build != build and wanted in ("", draft.build.name):
        await resume_draft(reply, library, draft.id)
    else:
        await open_builder(reply, library, NEW, build)


@routes.on("fighter-new")
async def create(app: App, reply: Reply) -> None:
    await _create(app, reply, "")


@routes.on("fighter-list")
async def show_list(app: App, reply: Reply) -> None:
    library = await library_of(app, reply)
    available, in_use = await library.available(), await library.in_use()
    own = [saved for saved in available if saved.is_own]
    card = Card(f"### Your fighters ({len(own)} of {MOST_FIGHTERS})", GOLD)
    lines = [
        f"**{plain(saved.name)}**{' (in use)' if saved == in_use else ''}\n"
        f"-# {plain(summary(library, saved))}"
        for saved in own
    ]
    card.text(*lines or ["None yet. Pick a ready-made one to see it, or make your own."])
    groups = {
        "fighter-show": ("Yours", own),
        "fighter-lent": ("Ready-made", available[len(own) :]),
    }
    for custom_id, (prompt, group) in groups.items():
        options = [Option(saved.name, saved.id, summary(library, saved)) for saved in group]
        card.menu(custom_id, prompt, options)
    drafts = [
        Option(draft.build.name or "Unnamed", draft.id, draft.build.base)
        for draft in await library.drafts.unsaved()
    ]
    card.menu("build-resume", "Unsaved drafts", drafts).buttons(
        button("Build one", "fighter-new"), button("Type one in", "custom-new")
    )
    await reply.private(card.text("-# `/fighter import` reads an army list or a fighter file."))


@routes.on("fighter-show")
@routes.on("fighter-lent")
async def show_picked(app: App, reply: Reply) -> None:
    library = await library_of(app, reply)
    await reply.panel(await fighter_card(app, library, await library.with_id(reply.value)))


@routes.on("fighter-under")
async def show_under(app: App, reply: Reply, rules: str, fighter_id: str) -> None:
    """Only under the server's usual rules can it be used, edited or posted."""
    usual = await library_of(app, reply)
    choice = names.find(rules, versions.RULES_NAMES, str, "rule set")
    library = await versions.library_under(app, usual, choice)
    show = fighter_card if library.catalogue == usual.catalogue else portrait
    await reply.panel(await show(app, library, await library.with_id(fighter_id)))


@routes.on("fighter-use")
async def use(app: App, reply: Reply, fighter_id: str) -> None:
    library = await library_of(app, reply)
    await _use(app, reply, library, await library.with_id(fighter_id))


@routes.on("fighter-edit")
async def edit(app: App, reply: Reply, fighter_id: str) -> None:
    library = await library_of(app, reply)
    await _edit(reply, library, await library.with_id(fighter_id))


@routes.on("fighter-odds")
async def show_odds(app: App, reply: Reply, fighter_id: str) -> None:
    library = await library_of(app, reply)
    await prospects.show_odds(app, reply, library.fighter(await library.with_id(fighter_id)))


@routes.on("fighter-share")
async def share(app: App, reply: Reply, fighter_id: str) -> None:
    require_posting(reply)
    library = await library_of(app, reply)
    card = await portrait(app, library, await library.with_id(fighter_id), is_own_view=False)
    await reply.public(card.text(f"-# Shown by {plain(player(reply.interaction.user).name)}"))


@routes.on("fighter-delete")
async def delete(app: App, reply: Reply, fighter_id: str) -> None:
    library = await library_of(app, reply)
    saved = next((each for each in await library.own() if each.id == fighter_id), None)
    if saved is None:
        raise Refusal("That fighter has already been deleted.")
    await library.delete(saved)
    await reply.panel(f"{plain(saved.name)} is deleted. Duels in progress are not affected.")


@routes.on("fighter-delete-named")
async def delete_if_same(app: App, reply: Reply, fighter_id: str, name_check: int) -> None:
    saved = await (await library_of(app, reply)).with_id(fighter_id)
    if _name_check(saved) != name_check:
        raise Refusal(f"That fighter is now called {saved.name}, so it was not deleted.")
    await delete(app, reply, fighter_id)


class Fighters(Feature):
    controls = (
        routes,
        builder.routes,
        custom_controls.routes,
        datasheets.routes,
        approval.routes,
        rosters.routes,
    )
    fighter = app_commands.Group(name="fighter", description="Build and keep your own duellists")

    @fighter.command(description="Build a fighter, step by step")
    @app_commands.describe(name="What to call it; you can change this later")
    async def create(self, interaction: Interaction, name: NewName | None = None) -> None:
        async with Reply(interaction) as reply:
            await _create(self.app, reply, name or "")

    @fighter.command(description="Type in any character's datasheet, from any edition")
    async def custom(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await datasheets.open_new(self.app, reply)

    @fighter.command(name="edit", description="Change a fighter, or start from a ready-made one")
    @app_commands.describe(name="Which fighter")
    async def edit_command(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            library = await library_of(self.app, reply)
            await _edit(reply, library, await library.find(name))

    @fighter.command(description="See a fighter's card")
    @app_commands.describe(name="Yours or a ready-made one (default: the one you use)")
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        async with Reply(interaction) as reply:
            library = await library_of(self.app, reply)
            saved = await (library.find(name) if name else library.in_use())
            if saved is None:
                await show_list(self.app, reply)
            else:
                await reply.private(await fighter_card(self.app, library, saved))

    @fighter.command(name="list", description="List your fighters and the ready-made ones")
    async def list_command(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await show_list(self.app, reply)

    @fighter.command(name="use", description="Choose the fighter that you take into duels")
    @app_commands.describe(name="Yours or a ready-made one")
    async def use_command(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            library = await library_of(self.app, reply)
            await _use(self.app, reply, library, await library.find(name))

    @fighter.command(name="delete", description="Delete one of your fighters")
    @app_commands.describe(name="Which fighter")
    async def delete_command(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            saved = await (await library_of(self.app, reply)).find(name, own_only=True)
            card = Card(f"Delete **{plain(saved.name)}** for good?").buttons(
                button(
                    "Delete", control("fighter-delete-named", saved.id, _name_check(saved)), DANGER
                ),
                way_back("Keep it"),
            )
            await reply.private(card)

    @fighter.command(description="Download a fighter as a file")
    @app_commands.describe(name="Which fighter")
    async def export(self, interaction: Interaction, name: str) -> None:
        async with Reply(interaction) as reply:
            saved = await (await library_of(self.app, reply)).find(name)
            filename = re.sub(r"[^a-z0-9]", "", names.fold(saved.name)) or "fighter"
            card = Card("`/fighter import` reads this file, in any server.", GOLD)
            data = fighter_file.write(saved.sheet.imported or saved.sheet.build)
            await reply.private(card.download(f"{filename}.toml", data))

    @fighter.command(name="import", description="Add a fighter from a file or an army list")
    @app_commands.describe(file="A fighter file (.toml) or an army list (.ros, .rosz, .json)")
    async def import_command(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with Reply(interaction) as reply:
            library = await library_of(self.app, reply)
            limit, kind = fighter_upload.expected(file.filename)
            data = await uploads.download(self.app.limits, reply, file, limit, kind)
            found = await self.app.uploads.read(
                reply.guild_id, fighter_upload.read, file.filename, data, library.catalogue
            )
            if isinstance(found, Roster):
                await open_roster(self.app, reply, found)
                return
            if found.problems:
                title = "That fighter was not imported"
                await reply.private(listing(title, found.problems, RED, "problems.txt"))
                return
            if found.fighter and found.fighter.imported:
                fighter = await with_class(self.app.referee.solver, reply.guild_id, found.fighter)
                saved = await library.save_imported(fighter)
                await reply.private(await fighter_card(self.app, library, saved, "Imported."))
                return
            build = found.build
            if existing := namesake(await library.own(), build.name):
                await open_builder(reply, library, existing.id, build, namesake=build.name)
                return
            saved = await library.save(NEW, Sheet(build))
            await reply.private(await fighter_card(self.app, library, saved, "Imported."))

    @fighter.command(description="For moderators: approve custom fighters for rated duels")
    async def approvals(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await approval.show_all(self.app, reply)

    @edit_command.autocomplete("name")
    @show.autocomplete("name")
    @use_command.autocomplete("name")
    @export.autocomplete("name")
    async def any_fighter(self, interaction: Interaction, typed: str) -> Suggestions:
        return await suggest_fighters(self.app, interaction, typed)

    @delete_command.autocomplete("name")
    async def own_fighter(self, interaction: Interaction, typed: str) -> Suggestions:
        return await suggest_fighters(self.app, interaction, typed, own_only=True)
