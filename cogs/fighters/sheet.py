"""A fighter in words."""

from msgspec.structs import replace

from cogs.ui.text import plain
from rules.duel.turns import ARENA_WOUNDS
from rules.fighters.catalogue import EXTRA_RULES
from rules.fighters.model import Fighter
from rules.fighters.summary import extra_label, gear_labels, saves, stat_line, title
from rules.names import tally


def sheet(fighter: Fighter, struck: tuple[str, ...] = (), in_arena: bool | None = None) -> str:
    """All that an opponent needs to know, with the real name of anything renamed (F5).

    `in_arena` says what kind of duel it is in, if it is in one.
    """
    if in_arena:
        fighter = replace(fighter, profile=replace(fighter.profile, w=ARENA_WOUNDS))
    gear = tally(weapon.label for weapon in fighter.weapons) + gear_labels(fighter)
    lines = [
        f"-# {plain(title(fighter))}",
        f"-# {stat_line(fighter)} · {saves(fighter)}",
        f"-# {plain(', '.join(gear)) or 'No wargear'}",
    ]
    for extra in () if in_arena is False else fighter.extras:
        rule = f"{plain(extra_label(extra))}: {EXTRA_RULES[extra.key]}"
        flavour = f" “{plain(extra.text)}”" if extra.text else ""
        lines.append(
            f"-# ~~{rule}~~ struck out" if extra.key in struck else f"-# ✦ {rule}.{flavour}"
        )
    return "\n".join(lines)
