"""What a thing that can be bought is good for, in a line for a menu. Callers escape it."""

from collections.abc import Collection

from cogs.ui.text import listed
from rules.combat.checks import NEVER
from rules.combat.profile import LABELS
from rules.names import count
from rules.rts.codex import USUAL_PERCENT, Ages, BuildingType, Codex, SquadUpgrade, UnitType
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


def of_miner(codex: Codex, unit: UnitType, bonus: int = 0) -> str:
    """`bonus` is the percentage that its owner's ages add, in a skirmish."""
    rate = codex.faction(unit.faction).mining * (USUAL_PERCENT + bonus) / USUAL_PERCENT**2
    return f"Mines up to {round(unit.points * rate / 2, 1):g} a turn, and places buildings"


def of_model(codex: Codex, unit: UnitType, is_miner: bool, bonus: int = 0) -> str:
    return of_miner(codex, unit, bonus) if is_miner else of_unit(codex, unit)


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


def of_age(codex: Codex, faction: str, age: int, owned: Collection[int], is_skirmish: bool) -> str:
    """What it adds for a player who has the `owned` ages."""
    kinds: list[BuildingType | UnitType] = [*codex.buildings, *codex.units_of(faction)]
    opened = [kind.name for kind in kinds if age in kind.ages and set(owned).isdisjoint(kind.ages)]
    each = codex.skirmish_rules.age_income if is_skirmish else 0
    rise = round(100 * each / (USUAL_PERCENT + each * len(owned)))
    parts = {f"+{rise}% income": rise > 0, f"Opens {listed(opened)}": bool(opened)}
    return " · ".join(part for part, is_so in parts.items() if is_so) or "Counts towards your score"


def _prey(kinds: tuple[strengths.Prey, ...]) -> str:
    if "light infantry" in kinds and "armoured infantry" in kinds:
        return "all targets" if "vehicles" in kinds else "infantry"
    return listed(kinds)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
