"""Turning a build into a fighter, and finding everything that is wrong with it (F1-F9)."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules import names
from rules.combat.checks import NEVER
from rules.combat.weapons import Weapon
from rules.errors import BadInput
from rules.fighters.catalogue import (
    EXTRA_RULES,
    UPGRADES,
    Base,
    Catalogue,
    FighterUpgrade,
    Item,
    label_of,
    standard,
)
from rules.fighters.model import Build, Extra, Fighter, Gear
from rules.fighters.weights import MOST_POINTS, Load, weigh

T = TypeVar("T")

MOST_EXTRAS = 2
TEXT_LIMIT = 140


class Appraisal(NamedTuple):
    build: Build
    """With every known name in its proper spelling."""
    fighter: Fighter | None
    """As far as it can be made out; it may fight only if there are no problems."""
    problems: list[str]
    fights_up: list[str]
    """Why it is in a heavier class than its points."""


def assemble(build: Build, catalogue: Catalogue | None = None) -> Fighter:
    _, fighter, problems, _ = appraise(build, catalogue)
    if problems or fighter is None:
        raise BadInput(*problems)
    return fighter


def ready_made(catalogue: Catalogue | None = None) -> list[Fighter]:
    return [assemble(build, catalogue) for build in (catalogue or standard()).fighters]


def appraise(build: Build, catalogue: Catalogue | None = None) -> Appraisal:
    catalogue = catalogue or standard()
    problems: list[str] = []

    def known(texts: Iterable[str], look_up: Callable[[str], T]) -> list[T]:
        found = []
        for text in texts:
            try:
                found.append(look_up(text))
            except BadInput as error:
                problems.extend(error.problems)
        return found

    bases = known([build.base], catalogue.base) if build.base.strip() else []
    bought = known(build.wargear, catalogue.item)
    upgrades = [catalogue.upgrade(key) for key in known(build.upgrades, _upgrade)]
    extras, extra_problems = appraise_extras(build.rules)
    problems += extra_problems
    issued = [catalogue.item(name) for base in bases for name in base.issued]
    owned = [item.name for item in issued + bought] + [upgrade.key for upgrade in upgrades]
    rename = {
        name: names.tidy(alias)
        for real, alias in build.rename.items()
        for name in known(
            [real], lambda text: names.find(text, owned, _typed_name, "item to rename")
        )
        if names.tidy(alias)
    }
    build = Build(
        names.tidy(build.name),
        bases[0].name if bases else build.base,
        tuple(item.name for item in bought),
        tuple(upgrade.key for upgrade in upgrades),
        extras,
        rename,
        names.tidy(build.story),
    )
    problems += text_problems(build)
    problems += _count_problems(build, issued, bought)
    if not bases:
        return Appraisal(build, None, problems, [])

    problems += _armoury_problems(bases[0], bought)
    problems += _ban_problems(build, bases[0], catalogue)
    fighter = _equip(build, bases[0], issued + bought, upgrades)
    points = bases[0].points + sum(item.points or 0 for item in bought)
    points += sum(upgrade.points for upgrade in upgrades)
    invulnerable = min(fighter.invulnerable, fighter.ward)
    weight, reasons = weigh(Load(points, issued, bought, upgrades, fighter.armour, invulnerable))
    if points > MOST_POINTS:
        problems.append(f"It costs {points} points, and {MOST_POINTS} is the limit (F6).")
    elif fighter.body == "walker":
        weight, reasons = None, []
    elif weight is None:
        problems.append(f"No weight class allows it (F6). {' '.join(reasons)}")
        reasons = []
    return Appraisal(build, replace(fighter, points=points, weight=weight), problems, reasons)


def appraise_extras(wanted: Iterable[Extra]) -> tuple[tuple[Extra, ...], list[str]]:
    """The known ones, properly spelled, and what is wrong with them (F4)."""
    extras, problems = [], []
    for extra in wanted:
        try:
            key = names.find(extra.key, EXTRA_RULES, names.spoken, "extra rule")
            extras.append(Extra(key, names.tidy(extra.name), names.tidy(extra.text)))
        except BadInput as error:
            problems += list(error.problems)
    if len(extras) > MOST_EXTRAS:
        problems.append(f"It has {len(extras)} extra rules; {MOST_EXTRAS} is the limit (F4).")
    if len({extra.key for extra in extras}) < len(extras):
        problems.append("An extra rule is listed twice (F4).")
    return tuple(extras), problems


def _typed_name(owned: str) -> str:
    return names.spoken(owned) if owned in UPGRADES else owned


def _upgrade(text: str) -> str:
    return names.find(text, UPGRADES, names.spoken, "upgrade")


def text_problems(build: Build) -> Iterator[str]:
    if not build.name:
        yield "The fighter needs a name."
    if not build.base.strip():
        yield 'The fighter needs a base, such as "Force Commander".'
    titles = [build.name, *build.rename.values(), *(extra.name for extra in build.rules)]
    prose = [build.story, *(extra.text for extra in build.rules)]
    for texts, limit in ((titles, names.NAME_LIMIT), (prose, TEXT_LIMIT)):
        for text in texts:
            if len(text) > limit:
                start = names.shorten(text, 24)
                yield f'"{start}" has {len(text)} characters; {limit} is the limit.'


def _count_problems(build: Build, issued: list[Item], bought: list[Item]) -> Iterator[str]:
    for name, times in Counter(build.wargear).items():
        if any(item.name == name for item in issued):
            bearer = names.with_article(build.base)
            yield f"{name} is already issued to {bearer}; each item is taken once (F2)."
        elif times > 1:
            yield f"{name} is listed {times} times; each item is taken once (F2)."
    for key, times in Counter(build.upgrades).items():
        if times > (limit := UPGRADES[key].limit):
            yield f"{label_of(key)} is taken {times} times; its limit is {limit} (F3)."
    mounts = {item.name for item in issued + bought if item.kind == "mount"}
    if len(mounts) > 1:
        yield f"{' and '.join(sorted(mounts))}: one mount or Flight item at most (F9)."


def _armoury_problems(base: Base, bought: list[Item]) -> Iterator[str]:
    for item in dict.fromkeys(bought):
        if base.faction not in item.factions:
            yield f"{item.name} is not in the {base.faction} armoury (F2)."
        elif item.points is None and item.name not in base.issued:
            yield f"{item.name} cannot be bought; it is only issued (F2)."
        if item.psykers_only and not base.psyker:
            bearer = names.with_article(base.name)
            yield f"{item.name} is for psykers, and {bearer} is not one (A8)."
        if item.type == "Heavy" and base.body == "walker":
            yield f"{item.name} is a Heavy weapon, which only a Titan may carry (F2)."


def _ban_problems(build: Build, base: Base, catalogue: Catalogue) -> Iterator[str]:
    for taken in dict.fromkeys([*build.wargear, *build.upgrades, *(e.key for e in build.rules)]):
        if taken in catalogue.banned:
            yield f"{label_of(taken)} is banned under these rules."
        elif taken in base.banned:
            bearer = names.with_article(base.name)
            yield f"{label_of(taken)} is banned for {bearer} under these rules."


def _equip(build: Build, base: Base, items: list[Item], upgrades: list[FighterUpgrade]) -> Fighter:
    profile = base.profile
    for upgrade in upgrades:
        # A printed 0 stays 0 (C5).
        if upgrade.raises and (value := getattr(profile, upgrade.raises)):
            profile = replace(profile, **{upgrade.raises: min(10, value + 1)})
    worn = [item for item in items if not item.attacks]
    wards = [item for item in worn if "Burns out" in item.keywords]
    invulnerable = min([base.invulnerable, *(i.invulnerable for i in worn if i not in wards)])
    ward = min([NEVER, *(item.invulnerable for item in wards)])
    if "invulnerable" in build.upgrades:
        invulnerable = max(2, invulnerable - 1)
    traits = [*base.keywords, *(keyword for item in worn for keyword in item.keywords)]
    if "fist" in build.upgrades:
        traits.append("fist")
    shown = [item.name for item in worn] + list(build.upgrades)
    return Fighter(
        name=build.name,
        base=base.name,
        faction=base.faction,
        body=base.body,
        points=base.points,
        weight=None,
        profile=profile,
        armour=min([base.armour, *(item.armour for item in worn)]),
        invulnerable=invulnerable,
        ward=ward,
        hull=base.hull,
        psyker=base.psyker,
        weapons=tuple(wield(i, build.rename.get(i.name, "")) for i in items if i.attacks),
        traits=tuple(traits),
        extras=build.rules,
        gear=tuple(Gear(name, build.rename.get(name, "")) for name in shown),
        story=build.story,
    )


def wield(item: Item, alias: str = "") -> Weapon:
    profile = (item.name, item.type, item.strength, item.ap, item.shots, item.hands)
    return Weapon(*profile, keywords=item.keywords, alias=alias)
