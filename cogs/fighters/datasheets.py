"""Asking which edition a datasheet is from, and taking a newer one as it is printed."""

from discord import ui

from cogs.app import App
from cogs.fighters.custom.controls import resume
from cogs.fighters.custom.panel import bullets
from cogs.fighters.library import library_of
from cogs.fighters.rosters import open_roster
from cogs.ui import forms
from cogs.ui.card import GOLD, PRIMARY, RED, Card, button
from cogs.ui.forms import Box
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from formats.rosters import typed
from formats.rosters.typed import LAYOUTS, Columns
from referee.guild import roster_uploads
from referee.guild.custom_drafts import NEW_CUSTOM
from rules import names
from rules.errors import BadInput

routes: Routes[App] = Routes()


@routes.on("custom-new")
async def open_new(app: App, reply: Reply) -> None:
    """Asks for the edition, unless there is unsaved work."""
    library = await library_of(app, reply)
    await library.check_room()
    if not await resume(reply, library, NEW_CUSTOM):
        await reply.panel(_edition_card())


def _edition_card() -> Card:
    card = Card("### Which edition is its datasheet from?", GOLD)
    card.text("**Warhammer 40,000 from 8th on.** Type it as printed, and I convert it.").buttons(
        *(button(each.title, control("datasheet-new", key)) for key, each in LAYOUTS.items())
    )
    card.text(
        "**Horus Heresy, or 40,000 up to 7th.** Its profile has an I, for Initiative. "
        "Duels use those figures as they are."
    ).buttons(button("Heresy or older", "custom-classic"))
    return card.text(
        "-# With a list from New Recruit or BattleScribe, `/fighter import` is quicker."
    )


def boxes_of(layout: Columns) -> dict[str, Box]:
    return {
        "name": Box("Name", names.NAME_LIMIT, "Marshal Oriel", required=True),
        "faction": Box("Faction", names.NAME_LIMIT, "Orks", "It decides who strikes first."),
        "profile": Box(layout.profile, 80, layout.profile_example, "As printed.", required=True),
        "invulnerable": Box("Invulnerable save", 8, "4+, or empty for none"),
        "weapons": Box(
            "Weapons, one to a line",
            1200,
            "\n".join(layout.weapon_examples),
            f"Name [keywords] {layout.weapon}. Put its main melee weapon first.",
            required=True,
            is_tall=True,
        ),
    }


def _form(key: str, values: dict[str, str]) -> ui.Modal:
    layout = LAYOUTS[_known(key)]
    fields = (box.filled(name, values.get(name, "")) for name, box in boxes_of(layout).items())
    return forms.form(control("datasheet-typed", key), f"A datasheet of {layout.title}", *fields)


def _known(key: str) -> str:
    return names.find(key, LAYOUTS, str, "edition")


@routes.on("datasheet-new")
async def ask_afresh(app: App, reply: Reply, key: str) -> None:
    await reply.ask(_form(key, {}))


@routes.on("datasheet-ask")
async def ask_again(app: App, reply: Reply, key: str) -> None:
    values = await roster_uploads.last_typed(app.storage, reply.guild_id, reply.user_id)
    await reply.ask(_form(key, values))


@routes.on("datasheet-typed")
async def convert(app: App, reply: Reply, key: str) -> None:
    library, answers = await library_of(app, reply), forms.answers(reply)
    await roster_uploads.keep_typed(app.storage, reply.guild_id, reply.user_id, answers)
    try:
        roster = typed.read(_known(key), answers, library.catalogue)
    except BadInput as error:
        card = Card("### Not quite", RED).text(*bullets(error.problems))
        card.text("-# What you typed is still in the form.")
        await reply.panel(
            card.buttons(button("Correct it", control("datasheet-ask", key), PRIMARY))
        )
    else:
        await open_roster(app, reply, roster)
