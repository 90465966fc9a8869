"""A fighter in words."""

from collections import Counter

from msgspec.structs import replace

from cogs.fighters.bonuses import Armament, abilities, armaments
from cogs.ui.text import plain
from rules.combat.weapons import Weapon
from rules.duel.turns import ARENA_WOUNDS
from rules.fighters.catalogue import EXTRA_RULES
from rules.fighters.model import Fighter
from rules.fighters.summary import (
    class_name,
    extra_label,
    gear_labels,
    saves,
    stat_line,
    title,
    weapon_profile,
)
from rules.fighters.weights import CLASSES
from rules.names import count, tally


def sheet(fighter: Fighter, struck: tuple[str, ...] = (), in_arena: bool | None = None) -> str:
    """All that an opponent needs to know, with the real name of anything renamed (F5).

    `in_arena` says what kind of duel it is in, if it is in one.
    """
    if in_arena:
        fighter = replace(fighter, profile=replace(fighter.profile, w=ARENA_WOUNDS))
    arena_rules = not fighter.hull if in_arena is None else in_arena
    counted = {each.weapon: each for each in armaments(fighter, arena_rules)}
    lines = [plain(title(fighter)), f"{stat_line(fighter)} · {saves(fighter)}"]
    for weapon, times in (dict.fromkeys(counted, 1) | Counter(fighter.weapons)).items():
        [label] = tally([weapon.label] * times)
        attacks = f" · {_attacks(fighter, counted[weapon])}" if weapon in counted else ""
        lines.append(plain(f"{_icon(weapon)} {label}: {weapon_profile(weapon)}{attacks}"))
    lines.append(plain(", ".join(gear_labels(fighter))))
    lines += [f"✦ {plain(ability)}" for ability in abilities(fighter, arena_rules)]
    small_print = [f"-# {line}" for line in lines if line]
    return "\n".join(small_print + ([] if in_arena is False else extra_rules(fighter, struck)))


def class_note(fighter: Fighter) -> str:
    """What its class means for one that was placed by trial (F11)."""
    if not (fighter.placed and fighter.weight):
        return ""
    weight = CLASSES[fighter.weight]
    rules = {
        " It has two actions a turn.": weight.actions > 1,
        " It cannot charge and fight in one turn.": not weight.may_charge_and_fight,
    }
    return (
        f"-# {weight.title} is a weight class, as in boxing. It is there by how it fares, whatever "
        "its size or points, and the class's limits on gear do not apply."
    ) + "".join(rule for rule, applies in rules.items() if applies)


def in_brief(fighter: Fighter, in_arena: bool) -> str:
    """What it is and what it fights with, in a line."""
    attacks = {each.weapon.label: each.attacks for each in armaments(fighter, in_arena)}
    others = [weapon.label for weapon in fighter.weapons if weapon.label not in attacks]
    held = [f"{count(number, 'attack')} with {label}" for label, number in attacks.items()]
    what = f"{fighter.base} · {class_name(fighter)}"
    return f"-# {plain(what)} · {plain(' · '.join(held + tally(others)))}"


def extra_rules(fighter: Fighter, struck: tuple[str, ...] = ()) -> list[str]:
    lines = []
    for extra in fighter.extras:
        rule = f"{plain(extra_label(extra))}: {EXTRA_RULES[extra.key]}"
        flavour = f" “{plain(extra.text)}”" if extra.text else ""
        lines.append(
            f"-# ~~{rule}~~ struck out" if extra.key in struck else f"-# ✦ {rule}.{flavour}"
        )
    return lines


def _attacks(fighter: Fighter, armament: Armament) -> str:
    total = count(armament.attacks, "attack")
    sources = [f"{more:+} {source}" for source, more in armament.bonuses]
    return f"{total} (A{fighter.profile.a}, {', '.join(sources)})" if sources else total


def _icon(weapon: Weapon) -> str:
    return {"Melee": "⚔️", "Psychic": "🧠"}.get(weapon.type, "💥")
