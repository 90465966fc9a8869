"""The best one-unit rush against `hard`.

Every unit that can harm a Home base is tried, in heats that drop those that lose. The finalists
then play new games, since the luck that brought them there would flatter them. A skirmish can be
won at the mines, so there every unit is tried, and the rusher starts with as many as it may.
"""

from statistics import mean

from benchmarks.campaigning import schedules
from benchmarks.campaigning.games import CLASSIC, RUSH_WITH, SKIRMISH
from benchmarks.factions import SEED
from benchmarks.measure import at_most, note
from formats.house_rules.builtin import balanced
from rules.rts.codex import Codex, UnitType, standard
from rules.rts.kit import building_kit, model_kit
from tactics.rts.computers.skills import appraisal

SETTINGS = {
    "classic": (balanced().codex, CLASSIC),
    "skirmish": (balanced().codex, SKIRMISH),
    "original-classic": (standard(), CLASSIC),
}
HEATS = {"classic": ((2, 8), (6, 2)), "skirmish": ((10, 16), (30, 6))}
"""The games that each unit plays, and how many units go on. Skirmishes are quicker, and closer."""
FINALS = {"classic": 20, "skirmish": 300}
NOTORIOUS = ("Bloodthirster", "Destroyer Lord")
"""Always in the final. Under the Original rules only these are tried."""
KNOWN_AT_THE_MINES = ("Swooping Hawk", "Vyper", "Scourge", "Kabalite Warrior")
"""Always in a skirmish's final: they do best on other seeds, and a short heat can drop them."""
TARGET = 0.4


def run(*settings: str) -> None:
    for setting in settings or SETTINGS:
        codex, ways = SETTINGS[setting]
        start, is_balanced = ways[0].start, codex != standard()
        units = _entrants(codex, start == "skirmish") if is_balanced else []
        note(f"{setting}: {len(units)} units in the heats")
        for games, places in HEATS[start]:
            wins = {unit.name: sum(_scores(setting, unit, games)) for unit in units}
            units = sorted(units, key=lambda unit: -wins[unit.name])[:places]
            note(f"wins in {games}: " + ", ".join(f"{u.name} {wins[u.name]:g}" for u in units))
        invited = NOTORIOUS + (KNOWN_AT_THE_MINES if start == "skirmish" else ())
        finalists = [unit for unit in codex.units if unit in units or unit.name in invited]
        finals = {unit.name: _scores(setting, unit, FINALS[start]) for unit in finalists}
        for name, scores in finals.items():
            note(f"{name}: {schedules.share(scores)}")
        if is_balanced:
            at_most("the best rush", max(map(mean, finals.values())), TARGET)


def _entrants(codex: Codex, is_skirmish: bool) -> list[UnitType]:
    """Those that do most harm for their points come first, and so win ties."""
    walls = building_kit(codex, codex.factions[0], codex.building("troops-hq"), finished=True)
    harm = {u.name: appraisal.harm(model_kit(codex, u, (), False), walls) for u in codex.units}
    able = (unit for unit in codex.units if harm[unit.name] or is_skirmish)
    return sorted(able, key=lambda unit: -harm[unit.name] / unit.points)


def _scores(setting: str, unit: UnitType, games: int) -> list[float]:
    """`hard` takes the factions in turn."""
    codex, ways = SETTINGS[setting]
    names, rusher = schedules.factions_of(codex), (unit.faction, RUSH_WITH + unit.name)
    first = codex.units.index(unit)
    # One further each lap, or a faction would always have the same seat and way to play.
    turns = (first + 3 * n + n // len(names) for n in range(games))
    pairs = [(rusher, (names[turn % len(names)], "hard")) for turn in turns]
    return schedules.series(codex, ways, pairs, f"{SEED}:{games}")
