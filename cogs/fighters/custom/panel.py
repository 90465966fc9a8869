"""The panel of a custom fighter's draft, and that of one of its weapons."""

from collections.abc import Iterable, Sequence
from functools import partial

from cogs.fighters import menus
from cogs.fighters.custom.forms import DETAILS, NAME, NEW_WEAPON, PROFILE
from cogs.fighters.sheet import sheet
from cogs.ui.card import DANGER, GOLD, PRIMARY, RED, SECONDARY, SUCCESS, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import plain
from referee.guild import custom_drafts
from referee.guild.custom_drafts import MONSTER, PSYKER
from referee.guild.fighter_drafts import Draft, RefusedForm
from rules.combat.weapons import Weapon, split_keyword
from rules.fighters import custom, keywords
from rules.fighters.assembly import MOST_EXTRAS
from rules.fighters.catalogue import EXTRA_RULES, label_of
from rules.fighters.summary import weapon_profile

MEANINGS = {
    MONSTER: "Its blows are AP2 or better",
    PSYKER: "Opens a psyker's special attack. Anyone with a power is one",
    "+1 A": "One more attack in melee",
    "Armourbane": "Rolls 2D6 to penetrate a walker",
    "Auto-kill": "Wounds without a roll",
    "Bike": "+2 Attacks, and fast charges",
    "Blast": "Scores one hit, like any other shot",
    "Burns out": "Its field save is lost when first failed",
    "Enemy -1 A": "The foe makes one attack fewer",
    "Extra attacks": "That many more attacks with it",
    "Extra blow": "Makes one attack of its own, besides the others",
    "Fewer attacks": "That many fewer attacks with it",
    "Fleet": "+1 in the Point Blank roll-off",
    "Flight": "Re-rolls the opening die, and a fast first charge",
    "Gauss": "A 6 to wound always wounds",
    "Gets Hot": "A 1 to hit wounds the firer",
    "Master-crafted": "Re-rolls one miss a round",
    "Mind duel": "A contest of Leadership, with no roll to hit",
    "No invulnerable": "Allows no invulnerable save",
    "Poisoned": "Wounds on that roll, however tough the foe",
    "Rage": "One more attack on the charge",
    "Rending": "A 6 to hit wounds, and ignores armour",
    "Save cap": "Armour counts as no better than that",
    "Shred": "Re-rolls failed wounds",
    "Slow": "Strikes that much later",
    "Stun": "A hit may cost the foe its next action",
    "Swift": "Strikes that much sooner",
    "Template": "Hits once, without a roll",
    "Twin-linked": "Re-rolls misses",
    "Unwieldy": "Strikes at Initiative 1",
    "Wounds against Ld": "Wounds against Leadership, not Toughness",
}
_ABILITIES = (
    *(MONSTER, PSYKER, "Bike", "Flight", "Fleet", "+1 A", "Enemy -1 A", "Rage"),
    *("Master-crafted", "Twin-linked", "Shred", "Rending"),
)
_USUAL_NUMBERS = {"Poisoned": 4, "Save cap": 4}
_MOST_PROBLEMS = 6


def custom_panel(draft: Draft) -> Card:
    if draft.refused:
        return _refusal(draft, draft.refused)
    fighter, at = custom_drafts.fighter_of(draft), partial(_control, draft)
    problems = custom_drafts.problems_of(fighter)
    card = Card(f"### {plain(fighter.name)}", GOLD).text(*bullets(problems)).text(sheet(fighter))
    card.rule().text(
        "Add its weapons, then save." if not fighter.weapons else "",
        "" if fighter.weight else "-# Saving finds its weight class, by trial duels.",
    )
    card.buttons(
        button("Add a weapon", at("ask", NEW_WEAPON), SECONDARY if fighter.weapons else PRIMARY),
        button("Rename", at("ask", NAME)),
        button("Profile", at("ask", PROFILE)),
        button("More", at("ask", DETAILS)),
    )
    weapons = {custom_drafts.key_of(weapon): weapon for weapon in fighter.weapons}
    options = [Option(each.name, key, _described(each)) for key, each in weapons.items()]
    card.menu(at("weapon"), "Change or remove a weapon", options)
    abilities = _keyword_options(_ABILITIES, custom_drafts.abilities_of(fighter))
    card.menu(at("abilities"), "Abilities: monster, bike, flight…", abilities, len(abilities))
    had = {extra.key for extra in fighter.extras}
    extras = [Option(label_of(key), key, about, key in had) for key, about in EXTRA_RULES.items()]
    card.menu(at("extras"), menus.PROMPTS["rules"], extras, MOST_EXTRAS)
    return card.buttons(
        None if problems else button("Save", at("save"), SUCCESS),
        button("Discard changes", control("build-discard", draft.id), DANGER),
    )


def weapon_panel(draft: Draft, weapon: Weapon) -> Card:
    at, key = partial(_control, draft), custom_drafts.key_of(weapon)
    blades = [each for each in custom_drafts.fighter_of(draft).weapons if each.type == "Melee"]
    card = Card(f"### {plain(weapon.name)}", GOLD).text(plain(_described(weapon)))
    is_spare = weapon in blades and weapon != blades[0]
    card.text(f"-# Its main weapon is {plain(blades[0].name)}." if is_spare else "")
    options = _keyword_options(keywords.USEFUL[keywords.bearer_of(weapon)], weapon.keywords)
    card.menu(at("keywords", key), "Special rules", options, custom.MOST_KEYWORDS)
    return card.buttons(
        button("Done", at("show"), PRIMARY),
        button("Change its numbers", at("ask", key)),
        button("Make it the main weapon", at("first", key)) if is_spare else None,
        button("Remove", at("remove", key), DANGER),
    )


def _control(draft: Draft, route: str, *arguments: str) -> str:
    return control(f"custom-{route}", draft.id, *arguments)


def _refusal(draft: Draft, refused: RefusedForm) -> Card:
    card = Card("### Not quite", RED).text(*bullets(refused.problems))
    is_blank = draft.custom == custom_drafts.BLANK
    return card.text("-# What you typed is still in the form.").buttons(
        button("Correct it", _control(draft, "ask", refused.form), PRIMARY),
        button("Discard", control("build-discard", draft.id), DANGER)
        if is_blank
        else button("Leave it as it was", _control(draft, "show")),
    )


def bullets(problems: Sequence[str]) -> list[str]:
    lines = [f"⛔ {plain(problem)}" for problem in problems[:_MOST_PROBLEMS]]
    more = len(problems) - len(lines)
    return [*lines, f"-# And {more} more, once those are mended."] if more else lines


def _described(weapon: Weapon) -> str:
    hands = ("no hands", "one hand", "two hands")[weapon.hands]
    return f"{weapon.type}, {hands}: {weapon_profile(weapon)}"


def _keyword_options(offered: Iterable[str], had: Sequence[str]) -> list[Option]:
    """One with a number is offered with the usual one, unless it already has another."""
    by_name = {name: _with_number(name) for name in offered}
    by_name |= {split_keyword(keyword)[0]: keyword for keyword in had}
    return [
        Option(keyword, keyword, MEANINGS.get(name, ""), keyword in had)
        for name, keyword in by_name.items()
    ]


def _with_number(name: str) -> str:
    return f"{name} {_USUAL_NUMBERS.get(name, 1)}" if name in keywords.NUMBERED else name
