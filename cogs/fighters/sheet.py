"""A fighter in words."""

from cogs.ui.text import plain
from rules.fighters.catalogue import EXTRA_RULES
from rules.fighters.model import Fighter
from rules.fighters.summary import extra_label, gear_labels, saves, stat_line, title


def sheet(fighter: Fighter, struck: tuple[str, ...] = (), in_arena: bool = True) -> str:
    """All that an opponent needs to know, with the real name of anything renamed (F5)."""
    gear = [weapon.label for weapon in fighter.weapons] + gear_labels(fighter)
    lines = [
        f"-# {plain(title(fighter))}",
        f"-# {stat_line(fighter)} · {saves(fighter)}",
        f"-# {plain(', '.join(gear)) or 'No wargear'}",
    ]
    for extra in fighter.extras if in_arena else ():
        rule = f"{plain(extra_label(extra))}: {EXTRA_RULES[extra.key]}"
        flavour = f" “{plain(extra.text)}”" if extra.text else ""
        lines.append(
            f"-# ~~{rule}~~ struck out" if extra.key in struck else f"-# ✦ {rule}.{flavour}"
        )
    return "\n".join(lines)
