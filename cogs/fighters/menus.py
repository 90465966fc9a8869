"""The builder's menus, in words."""

from cogs.ui.card import Option
from rules.combat.checks import NEVER
from rules.fighters import shopping, summary
from rules.fighters.assembly import appraise
from rules.fighters.catalogue import EXTRA_RULES, Catalogue, Item, label_of
from rules.fighters.model import Build, Fighter
from rules.fighters.shopping import Ware
from rules.names import count

PROMPTS = {
    "melee": "Melee weapons",
    "gun": "Guns",
    "power": "Psychic powers",
    "armour": "Armour and fields",
    "gear": "Other wargear",
    "mount": "Mount or wings",
    "upgrades": "Upgrades",
    "rules": "Extra rules (free; two at most)",
}


def options(build: Build, shelf: str, catalogue: Catalogue) -> list[Option]:
    """What the shelf offers, with the class that each purchase leads to."""
    now = appraise(build, catalogue).fighter
    listed = []
    for ware in shopping.offered(build, shelf, catalogue):
        label, about = _described(ware, shelf, catalogue)
        if now and now.weight and ware.leads_to and shelf != "rules":
            about = f"{_fit(now, ware.leads_to)}. {about}"
        listed.append(Option(label, ware.value, about, ware.owned))
    return listed


def _described(ware: Ware, shelf: str, catalogue: Catalogue) -> tuple[str, str]:
    """Its label, and what it does."""
    if shelf == "rules":
        return label_of(ware.key), EXTRA_RULES[ware.key]
    if shelf == "upgrades":
        upgrade = catalogue.upgrade(ware.key)
        effect = f"{upgrade.effect} again" if ware.repeat else upgrade.effect
        return f"{effect} · {count(upgrade.points, 'pt')}", ""
    item = catalogue.item(ware.key)
    return f"{item.name} · {count(item.points or 0, 'pt')}", _effect(item)


def _fit(now: Fighter, then: Fighter) -> str:
    if not then.weight:
        return "Fits no class"
    name = summary.class_name(then)
    return f"Fits {name}" if then.weight == now.weight else f"Makes it {name}"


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
