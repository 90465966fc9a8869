"""The controls of a custom fighter's draft. Every change is stored, so a restart loses none."""

from functools import partial

from msgspec.structs import replace

from cogs.app import App
from cogs.fighters.custom.forms import DETAILS, NAME, NEW_WEAPON, PROFILE, custom_form
from cogs.fighters.custom.panel import custom_panel, weapon_panel
from cogs.fighters.display import fighter_card
from cogs.fighters.library import library_of
from cogs.fighters.panel import RESUMED
from cogs.ui import forms
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import plain
from referee.guild import custom_drafts
from referee.guild.custom_drafts import BLANK, NEW_CUSTOM, Answers, Change
from referee.guild.fighter_drafts import Draft
from referee.guild.fighter_library import FighterLibrary
from referee.workers.placing import with_class
from rules.errors import Refusal
from rules.fighters import custom
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Fighter

routes: Routes[App] = Routes()


@routes.on("custom-classic")
async def open_classic(app: App, reply: Reply) -> None:
    drafts = (await library_of(app, reply)).drafts
    async with drafts.lock:
        draft = await drafts.start_custom(NEW_CUSTOM, BLANK)
    await reply.ask(custom_form(draft, PROFILE))


async def open_saved(reply: Reply, library: FighterLibrary, subject: str, fighter: Fighter) -> None:
    """`subject` is the id of the fighter that saving replaces, or else NEW_CUSTOM."""
    if subject == NEW_CUSTOM or not await resume(reply, library, subject):
        tidied = custom.appraise_custom(fighter).fighter or fighter
        async with library.drafts.lock:
            draft = await library.drafts.start_custom(subject, tidied)
        await reply.panel(custom_panel(draft))


async def resume(reply: Reply, library: FighterLibrary, subject: str) -> bool:
    async with library.drafts.lock:
        draft = await library.drafts.latest(subject)
        if draft is None or draft.custom is None:
            return False
        draft = await library.drafts.resume(draft)
    await reply.panel(custom_panel(draft).text(RESUMED))
    return True


async def _draft(app: App, reply: Reply, draft_id: str) -> Draft:
    return await (await library_of(app, reply)).drafts.get(draft_id)


async def _change(app: App, reply: Reply, draft_id: str, change: Change, stay_on: str = "") -> None:
    """`stay_on` is the key of the weapon whose panel is shown next."""
    drafts = (await library_of(app, reply)).drafts
    async with drafts.lock:
        before = await drafts.get(draft_id)
        draft = custom_drafts.changed(before, change)
        await drafts.keep(draft)
        if stay_on:
            old, new = custom_drafts.fighter_of(before), custom_drafts.fighter_of(draft)
            index = old.weapons.index(custom_drafts.weapon_of(old, stay_on))
            await reply.panel(weapon_panel(draft, new.weapons[index]))
        else:
            await reply.panel(custom_panel(draft))


@routes.on("custom-ask")
async def ask(app: App, reply: Reply, draft_id: str, form: str) -> None:
    await reply.ask(custom_form(await _draft(app, reply, draft_id), form))


@routes.on("custom-typed")
async def take_answers(app: App, reply: Reply, draft_id: str, form: str) -> None:
    library, answers = await library_of(app, reply), forms.answers(reply)
    change = _change_by(form, answers, library.catalogue)
    async with library.drafts.lock:
        draft = custom_drafts.answered(await library.drafts.get(draft_id), form, answers, change)
        await library.drafts.keep(draft)
        note = "" if draft.refused else _left_out(answers)
        await reply.panel(custom_panel(draft).text(note))


def _left_out(answers: Answers) -> str:
    words = custom_drafts.rules_left_out(answers)
    return f"⚠️ **Left out**, with no effect in a duel: {plain('; '.join(words))}" if words else ""


def _change_by(form: str, answers: Answers, catalogue: Catalogue) -> Change:
    if form == NAME:
        return partial(custom_drafts.with_name, answers=answers)
    if form == PROFILE:
        return partial(custom_drafts.with_profile, answers=answers)
    if form == DETAILS:
        return partial(custom_drafts.with_details, answers=answers)
    if form == NEW_WEAPON:
        return partial(custom_drafts.with_new_weapon, answers=answers, catalogue=catalogue)
    return partial(custom_drafts.with_weapon_retyped, key=form, answers=answers)


@routes.on("custom-show")
async def show(app: App, reply: Reply, draft_id: str) -> None:
    drafts = (await library_of(app, reply)).drafts
    async with drafts.lock:
        draft = replace(await drafts.get(draft_id), refused=None)
        await drafts.keep(draft)
        await reply.panel(custom_panel(draft))


@routes.on("custom-weapon")
async def show_weapon(app: App, reply: Reply, draft_id: str) -> None:
    draft = await _draft(app, reply, draft_id)
    weapon = custom_drafts.weapon_of(custom_drafts.fighter_of(draft), reply.value)
    await reply.panel(weapon_panel(draft, weapon))


@routes.on("custom-keywords")
async def pick_keywords(app: App, reply: Reply, draft_id: str, key: str) -> None:
    def change(fighter: Fighter) -> Fighter:
        weapon = replace(custom_drafts.weapon_of(fighter, key), keywords=tuple(reply.values))
        return custom_drafts.with_weapon(fighter, key, weapon)

    await _change(app, reply, draft_id, change, stay_on=key)


@routes.on("custom-first")
async def put_first(app: App, reply: Reply, draft_id: str, key: str) -> None:
    await _change(app, reply, draft_id, lambda f: custom_drafts.with_weapon_first(f, key))


@routes.on("custom-remove")
async def remove_weapon(app: App, reply: Reply, draft_id: str, key: str) -> None:
    await _change(app, reply, draft_id, lambda f: custom_drafts.with_weapon(f, key, None))


@routes.on("custom-abilities")
async def pick_abilities(app: App, reply: Reply, draft_id: str) -> None:
    await _change(app, reply, draft_id, lambda f: custom_drafts.with_abilities(f, reply.values))


@routes.on("custom-extras")
async def pick_extras(app: App, reply: Reply, draft_id: str) -> None:
    await _change(app, reply, draft_id, lambda f: custom_drafts.with_extras(f, reply.values))


@routes.on("custom-save")
async def save(app: App, reply: Reply, draft_id: str) -> None:
    library = await library_of(app, reply)
    shown = await library.drafts.get(draft_id)
    fighter = custom.checked(custom_drafts.fighter_of(shown))
    fighter = await with_class(app.referee.solver, reply.guild_id, fighter)
    async with library.drafts.lock:
        if (await library.drafts.get(draft_id)).custom != shown.custom:
            raise Refusal("It was changed while its class was being found. Press Save again.")
        saved = await library.save_custom(shown.subject, fighter)
        await library.drafts.drop(draft_id)
    await reply.panel(await fighter_card(app, library, saved, "Saved."))
