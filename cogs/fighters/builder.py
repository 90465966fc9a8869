"""The builder's controls. Every change goes into a stored draft, so a restart loses none."""

from collections.abc import Callable

from msgspec.structs import replace

from cogs.app import App
from cogs.duel import odds
from cogs.fighters import menus
from cogs.fighters.display import fighter_card
from cogs.fighters.panel import ITSELF, builder_panel
from cogs.ui import forms
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from referee.guild.fighter_library import FighterLibrary, Sheet
from referee.kinds import challenges
from rules import names
from rules.errors import BadInput, Refusal
from rules.fighters.assembly import TEXT_LIMIT, appraise, assemble
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Extra


async def open_builder(
    reply: Reply, barracks: FighterLibrary, draft_id: str, build: Build, note: str = ""
) -> None:
    await barracks.keep_draft(draft_id, build)
    await reply.panel(builder_panel(draft_id, build, "Base", barracks.catalogue).text(note))


async def _draft(barracks: FighterLibrary, draft_id: str) -> Build:
    if build := await barracks.draft(draft_id):
        return build
    raise Refusal(
        "That draft was already saved or discarded. Use /fighter edit or /fighter create."
    )


async def _change(
    app: App, reply: Reply, draft_id: str, step: str, change: Callable[[Build, Catalogue], Build]
) -> None:
    barracks = await app.barracks(reply)
    async with app.referee.lock(reply.guild_id, f"draft of {reply.user_id}"):
        before = await _draft(barracks, draft_id)
        build = change(before, barracks.catalogue)
        if build != before:
            await barracks.keep_draft(draft_id, build)
        await reply.panel(builder_panel(draft_id, build, step, barracks.catalogue))


@route("build-step")
async def go_to(app: App, reply: Reply, draft_id: str, step: str) -> None:
    await _change(app, reply, draft_id, step, lambda build, _: build)


@route("build-faction")
async def pick_faction(app: App, reply: Reply, draft_id: str) -> None:
    def change(build: Build, catalogue: Catalogue) -> Build:
        faction = names.find(reply.value, catalogue.factions, str, "faction")
        bases = [base.name for base in catalogue.bases if base.faction == faction]
        return build if build.base in bases else menus.rebased(build, bases[0], catalogue)

    await _change(app, reply, draft_id, "Base", change)


@route("build-base")
async def pick_base(app: App, reply: Reply, draft_id: str) -> None:
    await _change(app, reply, draft_id, "Base", lambda b, c: menus.rebased(b, reply.value, c))


@route("build-pick")
async def pick(app: App, reply: Reply, draft_id: str, step: str, shelf: str) -> None:
    await _change(app, reply, draft_id, step, lambda b, c: menus.picked(b, shelf, reply.values, c))


@route("build-name")
async def ask_for_name(app: App, reply: Reply, draft_id: str) -> None:
    build, real = await _draft(await app.barracks(reply), draft_id), reply.value
    extra = next((extra for extra in build.rules if extra.key == real), None)
    if real == ITSELF:
        fields = [
            forms.field("name", "Name", build.name, names.NAME_LIMIT, required=True),
            forms.field("text", "A line about them", build.story, TEXT_LIMIT),
        ]
    else:
        alias = extra.name if extra else build.rename.get(real, "")
        fields = [forms.field("name", f"Your name for {real}", alias, names.NAME_LIMIT)]
        fields += [forms.field("text", "Describe it", extra.text, TEXT_LIMIT)] if extra else []
    title = f"Rename ({names.NAME_LIMIT} characters at most)"
    await reply.ask(forms.form(control("build-named", draft_id, real), title, *fields))


@route("build-named")
async def rename(app: App, reply: Reply, draft_id: str, real: str) -> None:
    answers = forms.answers(reply)
    name, text = names.tidy(answers.get("name", "")), names.tidy(answers.get("text", ""))

    def change(build: Build, catalogue: Catalogue) -> Build:
        if real == ITSELF:
            return replace(build, name=name or build.name, story=text)
        if real in menus.renameable(build, catalogue):
            renames = {**build.rename, real: name}
            return replace(build, rename={key: alias for key, alias in renames.items() if alias})
        rules = (Extra(real, name, text) if extra.key == real else extra for extra in build.rules)
        return replace(build, rules=tuple(rules))

    await _change(app, reply, draft_id, "Names", change)


@route("build-try")
async def try_out(app: App, reply: Reply, draft_id: str, step: str) -> None:
    barracks = await app.barracks(reply)
    build = await _draft(barracks, draft_id)
    fighter = assemble(build, barracks.catalogue)
    rivals = challenges.peers(fighter, await app.ready_made(reply.guild_id))[:6]

    await reply.update(
        builder_panel(draft_id, build, step, barracks.catalogue).text("Working it out…")
    )
    scores = await odds.trial(app, reply.guild_id, fighter, rivals)
    if await barracks.draft(draft_id) == build:
        await reply.update(builder_panel(draft_id, build, step, barracks.catalogue).text(scores))


@route("build-save")
async def save(app: App, reply: Reply, draft_id: str) -> None:
    barracks = await app.barracks(reply)
    async with app.referee.lock(reply.guild_id, f"draft of {reply.user_id}"):
        build, _, problems, _ = appraise(await _draft(barracks, draft_id), barracks.catalogue)
        if problems:
            raise BadInput(*problems)
        saved = await barracks.save(draft_id, Sheet(build))
        await barracks.drop_draft(draft_id)
    await reply.panel(await fighter_card(app, barracks, saved, "Saved."))


@route("build-discard")
async def discard(app: App, reply: Reply, draft_id: str) -> None:
    await (await app.barracks(reply)).drop_draft(draft_id)
    await reply.panel("The changes are discarded.")
