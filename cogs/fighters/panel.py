"""The builder's panel: the fighter as it stands, and one step's menus."""

from cogs.fighters import menus
from cogs.fighters.sheet import sheet
from cogs.ui.card import (
    DANGER,
    GOLD,
    OPTION_LIMIT,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Card,
    Option,
    button,
)
from cogs.ui.routes import control
from cogs.ui.text import listed, plain
from referee.guild.fighter_drafts import Draft
from rules.fighters import shopping
from rules.fighters.assembly import Appraisal, appraise
from rules.fighters.catalogue import Base, Catalogue, label_of
from rules.fighters.idle import idle_purchases
from rules.fighters.model import Build
from rules.fighters.summary import extra_label
from rules.fighters.weights import CLASSES
from rules.names import count, tally, with_article

ITSELF = "*"
"""In the renaming menu, the fighter."""

RESUMED = "-# This draft has unsaved changes from before. Discard them to start afresh."

STEPS = {
    "Base": (),
    "Weapons": ("melee", "gun", "power"),
    "Wargear": ("armour", "gear", "mount"),
    "Upgrades": ("upgrades", "rules"),
    "Names": (),
}


def builder_panel(draft: Draft, step: str, catalogue: Catalogue) -> Card:
    draft_id, build = draft.id, draft.build
    appraisal = appraise(build, catalogue)
    card = Card(f"### {plain(build.name)}", GOLD)
    if appraisal.fighter:
        card.text(sheet(appraisal.fighter)).text(*verdict(appraisal, catalogue))
        if left := shopping.left_behind(build, draft.set_aside, catalogue):
            card.text(
                f"⚠️ Not for {plain(with_article(build.base))}, so set aside until you change back: "
                f"{plain(listed(left))}."
            )
    if draft.replaces_namesake:
        card.text("-# You have a fighter of this name. **Save** replaces it with this one.")
    step = step if appraisal.fighter and step in STEPS else "Base"
    card.rule().text(f"**Step {list(STEPS).index(step) + 1} of {len(STEPS)}: {step}**")

    if step == "Base":
        _add_bases(card, draft_id, appraisal, catalogue)
    if step == "Names":
        card.menu(control("build-name", draft_id), "Rename…", _renames(build, catalogue))
    for shelf in STEPS[step]:
        custom_id = control("build-pick", draft_id, step, shelf)
        most = shopping.MOST_PICKS.get(shelf, OPTION_LIMIT)
        card.menu(custom_id, menus.PROMPTS[shelf], menus.options(build, shelf, catalogue), most)

    following = dict(zip(STEPS, list(STEPS)[1:], strict=False)).get(step)
    card.buttons(
        *(
            button(
                name,
                control("build-step", draft_id, name),
                PRIMARY if name == following else SECONDARY,
            )
            for name in STEPS
            if name != step and appraisal.fighter
        )
    )
    save = button("Save", control("build-save", draft_id), SUCCESS)
    discard = button("Discard changes", control("build-discard", draft_id), DANGER)
    trial = button("How does it fare?", control("build-try", draft_id, step))
    return card.buttons(*(() if appraisal.problems else (save, trial)), discard)


def verdict(appraisal: Appraisal, catalogue: Catalogue) -> list[str]:
    """The weight class and why, what still fits in it, and anything that is wrong."""
    lines = []
    fighter = appraisal.fighter
    if fighter and fighter.weight:
        weight = CLASSES[fighter.weight]
        room = weight.most_points - fighter.points
        fits = "1 more point fits" if room == 1 else f"{room} more points fit"
        lines.append(f"**{weight.title}**: {fits}, up to {weight.most_points}.")
        lines += [f"-# {plain(reason)}" for reason in appraisal.fights_up]
        lines.append(f"-# {weight.limits}")
    elif fighter and fighter.hull:
        lines.append("**Walker**: it has no weight class, and fights only in honour duels.")
    if fighter and (idle := idle_purchases(appraisal.build, catalogue)):
        lines.append(f"⚠️ Adds nothing to the rest: {plain(listed(map(label_of, idle)))}.")
    return lines + [f"⛔ {plain(problem)}" for problem in appraisal.problems]


def _add_bases(card: Card, draft_id: str, appraisal: Appraisal, catalogue: Catalogue) -> None:
    faction = appraisal.fighter.faction if appraisal.fighter else None
    factions = [Option(name, name, chosen=name == faction) for name in catalogue.factions]
    card.menu(control("build-faction", draft_id), "Faction", factions)
    bases = [
        Option(
            f"{base.name} · {count(base.points, 'pt')}",
            base.name,
            _about(base),
            base.name == appraisal.build.base,
        )
        for base in catalogue.bases
        if base.faction == faction
    ]
    card.menu(control("build-base", draft_id), "Base", bases)
    card.text("-# Is your character not here? `/fighter custom` lets you type in its profile.")


def _about(base: Base) -> str:
    kind = f"{base.body.title()}, psyker" if base.psyker else base.body.title()
    return ", ".join([kind, *tally(base.issued)])


def _renames(build: Build, catalogue: Catalogue) -> list[Option]:
    things = [
        Option(label_of(real), real, build.rename.get(real, ""))
        for real in shopping.renameable(build, catalogue)
    ]
    rules = [Option(extra_label(extra), extra.key, extra.text) for extra in build.rules]
    return [Option("The fighter: name and story", ITSELF, build.name), *things, *rules]
