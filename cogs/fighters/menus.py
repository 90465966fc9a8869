"""What the builder offers on each of its menus, and what picking from one does to a build."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cogs.ui.card import Option
from rules.combat.checks import NEVER
from rules.fighters import summary
from rules.fighters.assembly import MOST_EXTRAS, appraise
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES, Catalogue, Item
from rules.fighters.idle import idle_purchases
from rules.fighters.model import Build, Extra


class Shelf(NamedTuple):
    prompt: str
    most: int = 25


SHELVES = {
    "melee": Shelf("Melee weapons"),
    "gun": Shelf("Guns"),
    "power": Shelf("Psychic powers"),
    "armour": Shelf("Armour and fields"),
    "gear": Shelf("Other wargear"),
    "mount": Shelf("Mount or wings", 1),
    "upgrades": Shelf("Upgrades"),
    "rules": Shelf("Extra rules (free; two at most)", MOST_EXTRAS),
}


def options(build: Build, shelf: str, catalogue: Catalogue) -> list[Option]:
    """What is owned, and whatever else would make a difference, with the class it leads to."""
    stock = _stock(build, shelf, catalogue)
    owned = [option.value for option in stock if option.chosen]
    now = appraise(build, catalogue).fighter
    offered = []
    for option in stock:
        if not option.chosen:
            others = owned if len(owned) < SHELVES[shelf].most else owned[1:]
            with_it = picked(build, shelf, [*others, option.value], catalogue)
            if _key(option.value) in idle_purchases(with_it, catalogue):
                continue
            then = appraise(with_it, catalogue).fighter
            if now and then and now.weight and shelf != "rules":
                name = summary.class_name(then)
                fit = f"Fits {name}" if then.weight == now.weight else f"Makes it {name}"
                fit = fit if then.weight else "Fits no class"
                option = option._replace(description=f"{fit}. {option.description}")
        offered.append(option)
    return offered


def picked(build: Build, shelf: str, values: Sequence[str], catalogue: Catalogue) -> Build:
    """The build with exactly these things from the shelf."""
    stocked = [option.value for option in _stock(build, shelf, catalogue)]
    keys = [_key(value) for value in stocked if value in values]
    if shelf == "upgrades":
        build = replace(build, upgrades=tuple(keys))
    elif shelf == "rules":
        known = {extra.key: extra for extra in build.rules}
        build = replace(build, rules=tuple(known.get(key, Extra(key)) for key in keys))
    else:
        kept = [name for name in build.wargear if name in keys or name not in stocked]
        build = replace(build, wargear=tuple(dict.fromkeys(kept + keys)))
    return _tidied(build, catalogue)


def rebased(build: Build, base_name: str, catalogue: Catalogue) -> Build:
    """On another base, keeping whatever that one may carry."""
    build = replace(build, base=catalogue.base(base_name).name)
    sold = {item.name for item in _for_sale(build, catalogue)}
    return _tidied(replace(build, wargear=tuple(n for n in build.wargear if n in sold)), catalogue)


def renameable(build: Build, catalogue: Catalogue) -> list[str]:
    return list(
        dict.fromkeys([*catalogue.base(build.base).issued, *build.wargear, *build.upgrades])
    )


def _tidied(build: Build, catalogue: Catalogue) -> Build:
    owned = renameable(build, catalogue)
    return replace(
        build, rename={real: name for real, name in build.rename.items() if real in owned}
    )


def _key(value: str) -> str:
    return value.removesuffix("+")  # An upgrade's second purchase.


def _stock(build: Build, shelf: str, catalogue: Catalogue) -> list[Option]:
    if shelf == "upgrades":
        return [
            Option(
                f"{upgrade.effect}{' again' * nth} · {upgrade.points} pts",
                upgrade.key + "+" * nth,
                chosen=build.upgrades.count(upgrade.key) > nth,
            )
            for upgrade in UPGRADES.values()
            for nth in range(upgrade.limit)
        ]
    if shelf == "rules":
        taken = {extra.key for extra in build.rules}
        return [Option(key, key, effect, key in taken) for key, effect in EXTRA_RULES.items()]
    return [
        Option(
            f"{item.name} · {item.points} pts",
            item.name,
            _effect(item),
            item.name in build.wargear,
        )
        for item in _for_sale(build, catalogue)
        if item.kind == shelf
    ]


def _for_sale(build: Build, catalogue: Catalogue) -> list[Item]:
    base = catalogue.base(build.base)
    mounted = any(catalogue.item(name).kind == "mount" for name in base.issued)
    return [
        item
        for item in catalogue.items
        if base.faction in item.factions and item.points is not None
        if item.name not in base.issued and (base.psyker or not item.psykers_only)
        if not (mounted and item.kind == "mount") and not (base.hull and item.type == "Heavy")
    ]


def _effect(item: Item) -> str:
    if item.attacks:
        kind = f"{item.type}: " if item.is_gun else ""
        return kind + summary.weapon_profile(item)
    meanings = {
        "Bike": "+2 Attacks, and fast charges",
        "Flight": "Re-rolls the opening die, and a fast first charge",
        "Master-crafted": "Re-rolls one miss a round",
    }
    saves = {"armour": item.armour, "invulnerable": item.invulnerable}
    parts = [f"{save}+ {name}" for name, save in saves.items() if save < NEVER]
    return ", ".join(parts + [meanings.get(keyword, keyword) for keyword in item.keywords])
