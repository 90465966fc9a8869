"""Tunes the factions of the Balanced rules, and prints what to put in `balanced.toml`.

Each faction has two dials. Its mining is set by games from the classic start, and then its starting
army by skirmishes. After each round robin a dial moves against the faction's wins, by less each
time (Robbins and Monro's method), so a longer run ends nearer to even.
"""

from math import exp
from statistics import mean
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.campaigning import schedules
from benchmarks.campaigning.games import CLASSIC, SKIRMISH
from benchmarks.measure import note
from formats.house_rules.builtin import balanced
from rules.rts.codex import Codex
from rules.rts.presets import CampaignOptions


class Dial(NamedTuple):
    field: str
    ways: tuple[CampaignOptions, ...]
    gain: float
    """Roughly the change in the dial's logarithm that adds 1 to a share of wins."""
    least: int
    most: int


DIALS = {
    "classic": Dial("mining", CLASSIC, 0.6, 25, 400),
    "skirmish": Dial("skirmish_army", SKIRMISH, 1.3, 50, 200),
}
LAPS = {"classic": 10, "skirmish": 80}


def run(start: str = "", laps: str = "", trusted: str = "2") -> None:
    """As in `tuning=skirmish,20,10`: 20 laps, with the pack's numbers trusted as if from 10."""
    codex = balanced().codex
    for name in [start] if start else DIALS:
        codex = tuned(codex, DIALS[name], int(laps or LAPS[name]), int(trusted))
    for faction in codex.factions:
        print(f"{faction.name}: mining = {faction.mining}, skirmish_army = {faction.skirmish_army}")


def tuned(codex: Codex, dial: Dial, laps: int, trusted: int) -> Codex:
    values: dict[str, float] = {each.name: getattr(each, dial.field) for each in codex.factions}
    for lap in range(laps):
        matches = schedules.round_robin(codex, dial.ways, f"tuning:{trusted}", lap)
        scores = schedules.by_faction([replace(each, stops_at_a_rout=True) for each in matches])
        for name, value in values.items():
            step = dial.gain * (0.5 - mean(scores[name])) / (trusted + lap + 1)
            values[name] = min(dial.most, max(dial.least, value * exp(step)))
        factions = (replace(f, **{dial.field: round(values[f.name])}) for f in codex.factions)
        codex = replace(codex, factions=tuple(factions))
        shown = (f"{value:.0f} ({mean(scores[name]):.0%})" for name, value in values.items())
        note(f"{dial.field}, lap {lap + 1}: {', '.join(shown)}")
    return codex
