"""Picking a character from an army list."""

from cogs.app import App
from cogs.fighters import prospects
from cogs.fighters.custom.panel import custom_panel
from cogs.fighters.display import fighter_card
from cogs.fighters.library import library_of
from cogs.fighters.roster_card import Pick, roster_card
from cogs.ui.card import OPTION_LIMIT, Card
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from formats.rosters.model import Character, Roster
from referee.guild import roster_uploads
from referee.guild.custom_drafts import NEW_CUSTOM
from referee.guild.roster_uploads import Upload
from referee.workers.placing import placement_of, with_class
from rules.errors import Refusal
from rules.fighters import custom

routes: Routes[App] = Routes()


async def open_roster(app: App, reply: Reply, roster: Roster) -> None:
    upload = await roster_uploads.keep(app.storage, reply.guild_id, reply.user_id, roster)
    picked = 0 if len(roster.characters) == 1 else None
    await reply.panel(await _panel(app, reply, upload, 0, picked))


@routes.on("roster-page")
async def turn_page(app: App, reply: Reply, token: str, page: int) -> None:
    await reply.panel(await _panel(app, reply, await _upload(app, reply, token), page, None))


@routes.on("roster-pick")
async def pick(app: App, reply: Reply, token: str) -> None:
    index = int(reply.value) if reply.value.isdecimal() else -1
    upload = await _upload(app, reply, token)
    await reply.panel(await _panel(app, reply, upload, index // OPTION_LIMIT, index))


@routes.on("roster-save")
async def save(app: App, reply: Reply, token: str, index: int) -> None:
    character = _character((await _upload(app, reply, token)).roster, index)
    library = await library_of(app, reply)
    fighter = await with_class(app.referee.solver, reply.guild_id, character.fighter)
    saved = await library.save_imported(fighter)
    note = "Saved." if fighter.typed_in else "Imported."
    await reply.private(await fighter_card(app, library, saved, note))


@routes.on("roster-odds")
async def show_odds(app: App, reply: Reply, token: str, index: int) -> None:
    character = _character((await _upload(app, reply, token)).roster, index)
    fighter = await with_class(app.referee.solver, reply.guild_id, character.fighter)
    await prospects.show_odds(app, reply, fighter)


@routes.on("roster-correct")
async def correct(app: App, reply: Reply, token: str, index: int) -> None:
    """In a message of its own, so that the list stays open for the next character."""
    character = _character((await _upload(app, reply, token)).roster, index)
    library = await library_of(app, reply)
    await library.check_room()
    async with library.drafts.lock:
        draft = await library.drafts.start_custom(NEW_CUSTOM, custom.checked(character.fighter))
    await reply.private(custom_panel(draft))


async def _upload(app: App, reply: Reply, token: str) -> Upload:
    return await roster_uploads.fetch(app.storage, reply.guild_id, reply.user_id, token)


def _character(roster: Roster, index: int) -> Character:
    if not 0 <= index < len(roster.characters):
        raise Refusal("That character is not in the roster. Pick one from the menu.")
    return roster.characters[index]


async def _panel(app: App, reply: Reply, upload: Upload, page: int, index: int | None) -> Card:
    if index is None:
        return roster_card(upload, page, None)
    fighter = _character(upload.roster, index).fighter
    placement = await placement_of(app.referee.solver, reply.guild_id, fighter)
    return roster_card(upload, page, Pick(index, placement))
