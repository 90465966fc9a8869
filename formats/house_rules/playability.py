"""What must hold of the content as a whole for every game to be playable."""

from collections import Counter
from collections.abc import Callable
from typing import get_args

from msgspec.structs import replace

from formats.house_rules.fields import FilePosition
from formats.house_rules.later_entries import earlier_bases
from rules.duel.specials import SPECIALS
from rules.errors import BadInput
from rules.fighters.assembly import appraise, assemble
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Fighter
from rules.fighters.weights import CLASSES
from rules.rts.codex import Codex, Role, UnitType

MOST_ALTERNATIVES = 25
"""Of anything that a player chooses one of, such as factions."""
MOST_ATTACKS = MOST_ALTERNATIVES - len(SPECIALS) - 2
"""They are chosen from among the standard ones, Jump out, and Other weapons."""

Locate = Callable[[str, str], FilePosition]
"""Where a section's entry of that name is; with no name, the section."""


def check_campaign(codex: Codex, locate: Locate) -> None:
    melee = {weapon.name for weapon in codex.weapons if weapon.type == "Melee"}
    for faction in codex.factions:
        place, units = locate("factions", faction.name), codex.units_of(faction.name)
        prices = [unit.points for unit in units if unit.can_mine]
        if not prices:
            place.note('It has no miner: a unit with role = "Troops" and types = ["Infantry"].')
        elif min(prices) > codex.economy.starting_points:
            place.note(f"Its cheapest miner costs {min(prices)}, more than starting_points.")
        if len(units) + len(prices) >= MOST_ALTERNATIVES:  # One place is kept for stopping a queue.
            place.note(f"It may have {MOST_ALTERNATIVES - 1} units, and each miner counts twice.")
        for name in faction.wargear:
            if name in melee:
                place.at("wargear").note(f"{name} is a melee weapon, and buildings only shoot.")
    for unit in codex.units:
        if unit.ages and (fault := _fault_in_ages(codex, unit)):
            locate("units", unit.name).at("ages").note(fault)
    for role in get_args(Role):
        if all(role not in kind.makes for kind in codex.buildings):
            locate("buildings", "").note(f"No building makes {role}.")
    _fit(locate("factions", ""), {"factions": len(codex.factions)})
    _fit(locate("attacks", ""), {"new attacks": len(codex.attacks)}, MOST_ATTACKS)


def _fault_in_ages(codex: Codex, unit: UnitType) -> str:
    if unit.can_mine:
        return "Troops infantry are what a side starts with and mines with, so they need no age."
    opening = {4, *unit.ages}  # Age 4 needs both of the others.
    makers = [kind for kind in codex.buildings if unit.role in kind.makes]
    if makers and all(kind.ages and opening.issuperset(kind.ages) for kind in makers):
        return f"It would have no effect: whoever can build {makers[0].name} has such an age."
    return ""


def check_duels(catalogue: Catalogue, locate: Locate) -> list[Fighter]:
    """Returns the ready-made fighters."""
    fighters = []
    for build in catalogue.fighters[: 2 * MOST_ALTERNATIVES]:
        try:
            fighters.append(assemble(build, catalogue))
        except BadInput as error:
            place = locate("fighters", build.name)
            fields = _fields_at_fault(build, catalogue)
            for problem in error.problems:
                place.on(fields.get(problem, "name")).note(problem)
    for weight in CLASSES.values():
        if all(fighter.weight != weight.key for fighter in fighters):
            locate("fighters", "").note(f"No ready-made {weight.title} is left to lend to players.")
    _fit(locate("fighters", ""), {"ready-made fighters": len(catalogue.fighters)})
    bases = Counter(f"{base.faction} bases" for base in earlier_bases(catalogue))
    _fit(locate("bases", ""), {"factions": len(bases), **bases})
    sold = [item for item in catalogue.items if item.points is not None]
    shelves = Counter(f"{each} items of kind {i.kind}" for i in sold for each in i.factions)
    _fit(locate("items", ""), shelves)
    return fighters


def _fields_at_fault(build: Build, catalogue: Catalogue) -> dict[str, str]:
    """For each problem, the field that brings it as a fighter is put together."""
    fields: dict[str, str] = {}
    partial = Build(build.name, "")
    for field in ("base", "wargear", "upgrades", "rules", "rename", "story"):
        partial = replace(partial, **{field: getattr(build, field)})
        fields = dict.fromkeys(appraise(partial, catalogue).problems, field) | fields
    return fields


def _fit(place: FilePosition, counts: dict[str, int], most: int = MOST_ALTERNATIVES) -> None:
    for what, number in counts.items():
        if number > most:
            place.note(f"There would be {number} {what}, and {most} is the limit.")
