"""A fighter's numbers in short form, for cards, pictures and the terminal alike."""

from collections import Counter

from rules.combat.checks import NEVER
from rules.combat.profile import LABELS
from rules.combat.weapons import Weapon
from rules.fighters.catalogue import label_of
from rules.fighters.model import Extra, Fighter
from rules.names import count


def class_name(fighter: Fighter) -> str:
    return "Walker" if fighter.hull else (fighter.weight or "no class").capitalize()


def title(fighter: Fighter) -> str:
    origin = " · typed in" if fighter.typed_in else " · imported" if fighter.imported else ""
    origin += ", then edited" if fighter.corrected else ""
    approval = " · approved" if fighter.approved else ""
    return with_base(fighter, f"{class_and_points(fighter)}{origin}{approval}")


def with_base(fighter: Fighter, words: str) -> str:
    """One that was typed in with no base has its own name there, which is not worth repeating."""
    is_repeat = fighter.typed_in and fighter.base == fighter.name
    return words if is_repeat else f"{fighter.base} · {words}"


def class_and_points(fighter: Fighter) -> str:
    """The points of one that is placed by trial say nothing of its class, so they are left out."""
    if not fighter.placed:
        return f"{class_name(fighter)} · {count(fighter.points, 'point')}"
    return f"{class_name(fighter)} weight class" if fighter.weight else "Weight class to be found"


def stats(fighter: Fighter) -> dict[str, int]:
    values = {label: getattr(fighter.profile, key) for key, label in LABELS.items()}
    if fighter.hull:
        return {"HP" if key == "W" else key: value for key, value in values.items() if key != "T"}
    return values


def stat_line(fighter: Fighter) -> str:
    return " ".join(f"{label}{value}" for label, value in stats(fighter).items())


def saves(fighter: Fighter) -> str:
    parts = []
    if fighter.hull:
        parts.append(f"armour {fighter.hull.front} front, {fighter.hull.rear} rear")
    elif fighter.armour < NEVER:
        parts.append(f"{fighter.armour}+ armour")
    if fighter.invulnerable < NEVER:
        parts.append(f"{fighter.invulnerable}+ invulnerable")
    if fighter.ward < NEVER:
        parts.append(f"{fighter.ward}+ field")
    return ", ".join(parts) or "no save"


def weapon_profile(weapon: Weapon) -> str:
    strength = {"User": "own Strength", "X": "", "x2": "S×2"}.get(
        weapon.strength, f"S{weapon.strength}"
    )
    rate = ""
    if weapon.type != "Melee" and not {"Template", "Mind duel"} & set(weapon.keywords):
        rate = count(weapon.shots * (2 if weapon.type == "Rapid Fire" else 1), "shot")
    ap = f"AP{weapon.ap}" if weapon.ap < NEVER else ""
    return ", ".join(filter(None, [rate, strength, ap, *weapon.keywords]))


def gear_labels(fighter: Fighter) -> list[str]:
    labels = []
    for gear, times in Counter(fighter.gear).items():
        real = label_of(gear.name)
        if times > 1:
            real += " twice" if times == 2 else f" {times} times"
        labels.append(f"{gear.alias} ({real})" if gear.alias else real)
    return labels


def extra_label(extra: Extra) -> str:
    real = label_of(extra.key)
    return f"{extra.name} ({real})" if extra.name else real
