"""Articles on what duels are fought with: bases, wargear, upgrades and a pack's special attacks."""

from collections.abc import Iterator

from cogs.reference import numbers
from cogs.ui.text import listed, plain
from rules.book import Article
from rules.combat.checks import NEVER
from rules.combat.weapons import BARE_HANDS
from rules.fighters.catalogue import UPGRADES, Base, Item
from rules.fighters.model import Fighter
from rules.fighters.summary import extra_label, gear_labels, title
from rules.names import count, with_article
from rules.ruleset import Ruleset

_KINDS = {
    "melee": "A melee weapon",
    "gun": "A gun",
    "power": "A psychic power (A8)",
    "armour": "Protection",
    "gear": "Wargear",
    "mount": "A mount (F8, F9)",
}


def articles(rules: Ruleset) -> Iterator[Article]:
    for item in rules.catalogue.items:
        yield Article("", f"{item.name} (duel wargear)", "Duel wargear", _item(item))
    for base in rules.catalogue.bases:
        yield Article("", f"{base.name} (fighter base)", "Fighter bases", _base(rules, base))
    for fighter in rules.ready_made:
        yield Article("", f"{fighter.name} (ready-made)", "Ready-made fighters", _fighter(fighter))
    for each in map(rules.catalogue.upgrade, UPGRADES):
        times = "once" if each.limit == 1 else f"up to {each.limit} times"
        text = f"**{each.effect}**, for {count(each.points, 'point')}. Any fighter may buy it "
        name = f"{each.effect} (fighter upgrade, {each.key})"
        yield Article("", name, "Building a fighter", f"{text}{times} (F3).")
    for recipe in rules.attacks:
        kind = "final blow" if recipe.kind == "final" else f"{recipe.kind} attack"
        text = f"This is {with_article(kind)} (S2).\n{recipe.summary}"
        yield Article("", f"{recipe.name} (special attack)", "Special attacks", text)
    bare = "What a model with no melee weapon strikes with: its own Strength, and no AP."
    yield Article("", BARE_HANDS.name, "Duel wargear", bare)


def faction_lines(rules: Ruleset, faction: str) -> list[str]:
    bases = [f"{plain(b.name)} {b.points}" for b in rules.catalogue.bases if b.faction == faction]
    return ["**In a duel**", f"- Fighter bases: {', '.join(bases)}"] if bases else []


def _item(item: Item) -> str:
    price = "only issued with a base" if item.points is None else count(item.points, "point")
    lines = [f"{_KINDS[item.kind]}: {price}."]
    if item.attacks:
        hands = ", two-handed" if item.hands == 2 else ""
        lines.append(f"{numbers.weapon(item)}{hands}")
    if min(item.armour, item.invulnerable) < NEVER:
        lines.append(numbers.saves(item.armour, item.invulnerable))
    lines += numbers.keyword_lines(item.keywords, numbers.DUEL_KEYWORDS)
    if item.factions:
        lines.append(f"In the armoury of {plain(listed(item.factions))}.")
    return "\n".join(lines)


def _base(rules: Ruleset, base: Base) -> str:
    body = f"{base.body}, psyker" if base.psyker else base.body
    lines = [
        f"{plain(base.faction)} · {body} · {count(base.points, 'point')} (F1)",
        numbers.profile(base.profile, base.hull),
        numbers.saves(base.armour, base.invulnerable, base.hull),
    ]
    for item in map(rules.catalogue.item, base.issued):
        lines.append(numbers.weapon_line(item) if item.attacks else f"- **{plain(item.name)}**")
    return "\n".join(lines + numbers.keyword_lines(base.keywords, numbers.DUEL_KEYWORDS))


def _fighter(fighter: Fighter) -> str:
    others = [*gear_labels(fighter), *map(extra_label, fighter.extras)]
    return "\n".join(
        [
            plain(title(fighter)),
            numbers.profile(fighter.profile, fighter.hull),
            numbers.saves(fighter.armour, min(fighter.invulnerable, fighter.ward), fighter.hull),
            *map(numbers.weapon_line, fighter.weapons),
            *(f"- {plain(other)}" for other in others),
        ]
    )
