"""The builder's controls. Every change goes into a stored draft, so a restart loses none."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from cogs.app import App
from cogs.fighters.custom.panel import custom_panel
from cogs.fighters.display import fighter_card
from cogs.fighters.library import library_of
from cogs.fighters.panel import ITSELF, RESUMED, builder_panel
from cogs.ui import forms
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.guild import house_rules
from referee.guild.fighter_drafts import NEW, Draft
from referee.guild.fighter_library import FighterLibrary, Sheet
from referee.kinds.duel import challenges
from referee.workers.solver import anonymous
from rules import names
from rules.duel.state import Terms
from rules.errors import BadInput
from rules.fighters import shopping
from rules.fighters.assembly import TEXT_LIMIT, appraise, assemble
from rules.fighters.catalogue import Catalogue, label_of
from rules.fighters.model import Build, Extra, Fighter
from tactics.duel import policies

routes: Routes[App] = Routes()


async def open_builder(
    reply: Reply, library: FighterLibrary, subject: str, build: Build, namesake: str = ""
) -> None:
    async with library.drafts.lock:
        draft = await library.drafts.start(subject, build, subject == NEW, namesake)
    await reply.panel(builder_panel(draft, "Base", library.catalogue))


async def resume_draft(reply: Reply, library: FighterLibrary, draft_id: str) -> None:
    async with library.drafts.lock:
        draft = await library.drafts.resume(await library.drafts.get(draft_id))
    card = custom_panel(draft) if draft.custom else builder_panel(draft, "Base", library.catalogue)
    await reply.panel(card.text(RESUMED))


async def _change(
    app: App, reply: Reply, draft_id: str, step: str, change: Callable[[Draft, Catalogue], Draft]
) -> None:
    library = await library_of(app, reply)
    async with library.drafts.lock:
        before = await library.drafts.get(draft_id)
        draft = change(before, library.catalogue)
        if draft.build != before.build:
            await library.drafts.keep(replace(draft, has_changes=True))
        await reply.panel(builder_panel(draft, step, library.catalogue))


def _on_base(draft: Draft, base: str, catalogue: Catalogue) -> Draft:
    if base == draft.build.base:
        return draft
    build, set_aside = shopping.moved(draft.build, draft.set_aside, base, catalogue)
    return replace(draft, build=build, set_aside=set_aside)


@routes.on("build-resume")
async def resume_picked(app: App, reply: Reply) -> None:
    await resume_draft(reply, await library_of(app, reply), reply.value)


@routes.on("build-step")
async def go_to(app: App, reply: Reply, draft_id: str, step: str) -> None:
    await _change(app, reply, draft_id, step, lambda draft, _: draft)


@routes.on("build-faction")
async def pick_faction(app: App, reply: Reply, draft_id: str) -> None:
    def change(draft: Draft, catalogue: Catalogue) -> Draft:
        faction = names.find(reply.value, catalogue.factions, str, "faction")
        base = shopping.base_in(faction, draft.build, draft.set_aside, catalogue)
        return _on_base(draft, base, catalogue)

    await _change(app, reply, draft_id, "Base", change)


@routes.on("build-base")
async def pick_base(app: App, reply: Reply, draft_id: str) -> None:
    await _change(app, reply, draft_id, "Base", lambda d, c: _on_base(d, reply.value, c))


@routes.on("build-pick")
async def pick(app: App, reply: Reply, draft_id: str, step: str, shelf: str) -> None:
    def change(draft: Draft, catalogue: Catalogue) -> Draft:
        return replace(draft, build=shopping.picked(draft.build, shelf, reply.values, catalogue))

    await _change(app, reply, draft_id, step, change)


@routes.on("build-name")
async def ask_for_name(app: App, reply: Reply, draft_id: str) -> None:
    library = await library_of(app, reply)
    build, real = (await library.drafts.get(draft_id)).build, reply.value
    extra = next((extra for extra in build.rules if extra.key == real), None)
    if real == ITSELF:
        fields = [
            forms.field("name", "Name", build.name, names.NAME_LIMIT, required=True),
            forms.field("text", "A line about them", build.story, TEXT_LIMIT),
        ]
    else:
        alias = extra.name if extra else build.rename.get(real, "")
        fields = [forms.field("name", f"Your name for {label_of(real)}", alias, names.NAME_LIMIT)]
        fields += [forms.field("text", "Describe it", extra.text, TEXT_LIMIT)] if extra else []
    title = f"Rename ({names.NAME_LIMIT} characters at most)"
    await reply.ask(forms.form(control("build-named", draft_id, real), title, *fields))


@routes.on("build-named")
async def rename(app: App, reply: Reply, draft_id: str, real: str) -> None:
    answers = forms.answers(reply)
    name, text = names.tidy(answers.get("name", "")), names.tidy(answers.get("text", ""))

    def renamed(build: Build, catalogue: Catalogue) -> Build:
        if real == ITSELF:
            return replace(build, name=name or build.name, story=text)
        if real in shopping.renameable(build, catalogue):
            renames = {**build.rename, real: name}
            return replace(build, rename={key: alias for key, alias in renames.items() if alias})
        rules = (Extra(real, name, text) if extra.key == real else extra for extra in build.rules)
        return replace(build, rules=tuple(rules))

    await _change(app, reply, draft_id, "Names", lambda d, c: replace(d, build=renamed(d.build, c)))


@routes.on("build-try")
async def try_out(app: App, reply: Reply, draft_id: str, step: str) -> None:
    library = await library_of(app, reply)
    draft = await library.drafts.get(draft_id)
    fighter = assemble(draft.build, library.catalogue)
    ruleset = await house_rules.of_guild(app.storage, reply.guild_id)
    rivals = challenges.peers(fighter, ruleset.ready_made)[:6]

    await reply.update(builder_panel(draft, step, library.catalogue).text("Working it out…"))
    scores = await _trial(app, reply.guild_id, fighter, rivals)
    async with library.drafts.lock:
        now = await library.drafts.find(draft_id)
        if now and now.build == draft.build:
            await reply.update(builder_panel(now, step, library.catalogue).text(scores))


@routes.on("build-save")
async def save(app: App, reply: Reply, draft_id: str) -> None:
    library = await library_of(app, reply)
    async with library.drafts.lock:
        draft = await library.drafts.get(draft_id)
        build, _, problems, _ = appraise(draft.build, library.catalogue)
        if problems:
            raise BadInput(*problems)
        saved = await library.save(draft.saved_as, Sheet(build))
        await library.drafts.drop(draft_id)
    await reply.panel(await fighter_card(app, library, saved, "Saved."))


@routes.on("build-discard")
async def discard(app: App, reply: Reply, draft_id: str) -> None:
    drafts = (await library_of(app, reply)).drafts
    async with drafts.lock:
        await drafts.drop(draft_id)
    await reply.panel("The changes are discarded.")


async def _trial(app: App, guild_id: int, fighter: Fighter, rivals: Sequence[Fighter]) -> str:
    """How a build fares, quickly enough to be asked again after each change."""
    bouts = tuple(
        anonymous(Terms((fighter, rival), "honour" if fighter.hull else "epic")) for rival in rivals
    )
    scores = await app.referee.solver.answer(
        guild_id, ("trial", bouts), policies.greedy_scores, bouts
    )
    lines = (
        f"About **{score:.0%}** against {plain(rival.name)}"
        for rival, score in zip(rivals, scores, strict=True)
    )
    return "\n".join([*lines, "-# Both play greedily. A draw counts half."])
