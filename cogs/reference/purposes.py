"""What a thing that can be bought is good for, in a line for a menu. Callers escape it."""

from cogs.ui.text import listed
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS
from rules.names import count
from rules.rts.codex import USUAL_MINING, Ages, BuildingType, Codex, SquadUpgrade, UnitType
from tactics.rts import strengths


def of_unit(codex: Codex, unit: UnitType) -> str:
    found = strengths.of_unit(codex, unit)
    if not found.best_against:
        parts = ["Does no harm"]
    elif found.prefers_melee:
        parts = [f"Melee, best against {_prey(found.best_against)}"]
    else:
        parts = [f'{found.range}" guns, best against {_prey(found.best_against)}']
    traits = {"cracks bases": found.cracks_bases, "fast": found.is_fast, "tough": found.is_tough}
    return " · ".join(parts + [trait for trait, has_it in traits.items() if has_it])


def of_miner(codex: Codex, unit: UnitType) -> str:
    most = unit.points * codex.faction(unit.faction).mining / USUAL_MINING / 2
    return f"Mines up to {round(most, 1):g} a turn, and places buildings"


def needs(ages: Ages) -> str:
    return f"Needs age {' or '.join(map(str, ages))}"


def of_upgrade(codex: Codex, unit: UnitType, upgrade: SquadUpgrade) -> str:
    found, parts = strengths.of_upgrade(codex, unit, upgrade), raises(upgrade)
    if upgrade.weapons and found.better_against:
        parts.append(f"better against {_prey(found.better_against)}")
    elif upgrade.weapons:
        parts.append(f"adds {listed(dict.fromkeys(upgrade.weapons))}")
    if found.now_cracks_bases:
        parts.append("cracks bases")
    if upgrade.whole_squad:
        parts.append("whole squad")
    return _sentence(" · ".join(parts))


def raises(upgrade: SquadUpgrade) -> list[str]:
    """What it does to the profile and the saves."""
    parts = [f"{by:+} {LABELS[key]}" for key, by in upgrade.raises.items()]
    saves = {"armour": upgrade.armour, "invulnerable": upgrade.invulnerable}
    return parts + [f"{needed}+ {save} save" for save, needed in saves.items() if needed < NEVER]


def of_building(kind: BuildingType) -> str:
    does = {
        f"trains {' or '.join(kind.makes)}": bool(kind.makes),
        "one more home base": kind.home,
        "shortens miners' hauls": kind.dump,
        "sells sergeants and better weapons": kind.upgrades > 0,
    }
    said = [what for what, it_does in does.items() if it_does]
    return _sentence(", ".join(said) or f"shelters {count(kind.garrison, 'model')}")


def of_age(codex: Codex, faction: str, age: int) -> str:
    opened = [kind.name for kind in codex.buildings if age in kind.ages]
    opened += [unit.name for unit in codex.units_of(faction) if age in unit.ages]
    return f"Opens {listed(opened)}" if opened else "Counts towards your score"


def _prey(kinds: tuple[strengths.Prey, ...]) -> str:
    if "light infantry" in kinds and "armoured infantry" in kinds:
        return "all targets" if "vehicles" in kinds else "infantry"
    return listed(kinds)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
