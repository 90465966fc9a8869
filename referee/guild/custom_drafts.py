"""Changes to the draft of a custom fighter. One that is refused leaves the fighter as it was."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from formats import datasheet
from formats.datasheet import WeaponRow
from referee.guild.fighter_drafts import NEW, Draft, RefusedForm
from rules.combat.profile import Profile
from rules.combat.weapons import Weapon
from rules.errors import BadInput, Refusal
from rules.fighters import custom
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Extra, Fighter, Gear
from tactics.duel.placement import for_trial

Answers = Mapping[str, str]
Change = Callable[[Fighter], Fighter]

NEW_CUSTOM = f"{NEW}+custom"
"""The subject of a draft that has never been saved."""
MONSTER, PSYKER = "Monster", "Psyker"
"""Abilities that are not keywords."""

_SAVES = {"armour": "armour", "invulnerable": "invulnerable", "ward": "field"}

BLANK = Fighter("", "", "", "infantry", 0, None, Profile(1, 1, 1, 1, 1, 1, 1, 1), typed_in=True)
"""Until the first form has been filled in."""


def fighter_of(draft: Draft) -> Fighter:
    if draft.custom is None:
        raise Refusal("That draft is built from the armoury. Open it from /fighter list.")
    return draft.custom


def problems_of(fighter: Fighter) -> list[str]:
    return custom.appraise_custom(fighter).problems


def changed(draft: Draft, change: Change) -> Draft:
    """An import may be out of bounds in several ways, so it may be mended a step at a time."""
    before = fighter_of(draft)
    _, after, problems, _ = custom.appraise_custom(change(before))
    known = [] if before == BLANK else problems_of(before)
    if after is None or len(problems) > len(known):
        raise BadInput(*(each for each in problems if each not in known))
    if for_trial(after) != for_trial(before):
        after = replace(custom.unplaced(after), corrected=not after.typed_in)
    return replace(
        draft, build=Build(after.name, after.base), custom=after, refused=None, has_changes=True
    )


def answered(draft: Draft, form: str, answers: Answers, change: Change) -> Draft:
    """What was typed is kept if it is refused, so that the form can open with it again."""
    try:
        return changed(draft, change)
    except BadInput as error:
        refused = RefusedForm(form, dict(answers), tuple(error.problems))
        return replace(draft, refused=refused, has_changes=True)


def with_name(fighter: Fighter, answers: Answers) -> Fighter:
    name = answers.get("name", "")
    is_only_a_name = fighter.typed_in and fighter.base == fighter.name
    return replace(fighter, name=name, base=name if is_only_a_name else fighter.base)


def rules_left_out(answers: Answers) -> list[str]:
    """Of a weapon's form that was taken."""
    return datasheet.rules_left_out(_row(answers))


def with_profile(fighter: Fighter, answers: Answers) -> Fighter:
    problems: list[str] = []
    try:
        fighter = replace(fighter, profile=datasheet.read_profile(answers.get("profile", "")))
    except BadInput as error:
        problems += error.problems
    fighter = replace(fighter, name=answers.get("name", ""), base=answers.get("base", ""))
    return _with_saves(fighter, answers, problems)


def with_details(fighter: Fighter, answers: Answers) -> Fighter:
    fighter = replace(
        fighter,
        faction=answers.get("faction", ""),
        story=answers.get("story", ""),
        gear=tuple(map(Gear, answers.get("gear", "").splitlines())),
    )
    return _with_saves(fighter, answers, [])


def with_new_weapon(fighter: Fighter, answers: Answers, catalogue: Catalogue) -> Fighter:
    """A name alone is looked up in the armoury, so it may also be armour or other wargear."""
    row = _row(answers)
    if not row.is_only_a_name:
        return replace(fighter, weapons=(*fighter.weapons, datasheet.read_weapon(row)))
    try:
        return custom.carrying(fighter, [catalogue.item(row.name)])
    except BadInput as error:
        remedy = "For a weapon of your own, give its Strength."
        raise BadInput(f"{error.problems[0]} {remedy}") from None


def with_weapon_retyped(fighter: Fighter, key: str, answers: Answers) -> Fighter:
    return with_weapon(fighter, key, datasheet.read_weapon(_row(answers)))


def with_weapon(fighter: Fighter, key: str, new: Weapon | None) -> Fighter:
    """In place of the weapon with that key; with None, without it."""
    weapons = list(fighter.weapons)
    index = weapons.index(weapon_of(fighter, key))
    weapons[index : index + 1] = [new] if new else []
    return replace(fighter, weapons=tuple(weapons))


def with_weapon_first(fighter: Fighter, key: str) -> Fighter:
    others = with_weapon(fighter, key, None).weapons
    return replace(fighter, weapons=(weapon_of(fighter, key), *others))


def key_of(weapon: Weapon) -> str:
    """For a control's id. A place in the list would mean another weapon after a double press."""
    return custom.fingerprint(weapon)


def find_weapon(fighter: Fighter, key: str) -> Weapon | None:
    return next((weapon for weapon in fighter.weapons if key_of(weapon) == key), None)


def weapon_of(fighter: Fighter, key: str) -> Weapon:
    if weapon := find_weapon(fighter, key):
        return weapon
    raise Refusal("That weapon has since been changed or removed. Pick it from the menu again.")


def abilities_of(fighter: Fighter) -> list[str]:
    has = {MONSTER: fighter.body == "monster", PSYKER: fighter.psyker}
    return [*(ability for ability, is_true in has.items() if is_true), *fighter.traits]


def with_abilities(fighter: Fighter, abilities: list[str]) -> Fighter:
    return replace(
        fighter,
        body="monster" if MONSTER in abilities else "infantry",
        psyker=PSYKER in abilities,
        traits=tuple(each for each in abilities if each not in (MONSTER, PSYKER)),
    )


def with_extras(fighter: Fighter, keys: Iterable[str]) -> Fighter:
    """Those that it had keep their owner's words."""
    had = {extra.key: extra for extra in fighter.extras}
    return replace(fighter, extras=tuple(had.get(key, Extra(key)) for key in keys))


def _row(answers: Answers) -> WeaponRow:
    return WeaponRow(*(answers.get(box, "") for box in WeaponRow._fields))


def _with_saves(fighter: Fighter, answers: Answers, problems: list[str]) -> Fighter:
    """With those that the form asked for. `problems` are the form's others."""
    for box in (box for box in _SAVES if box in answers):
        try:
            fighter = replace(fighter, **{box: datasheet.read_save(answers[box], _SAVES[box])})
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(*problems)
    return fighter
