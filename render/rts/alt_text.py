"""What each picture shows, in a sentence or two, for those who cannot see it."""

from collections.abc import Sequence
from itertools import pairwise

from render.rts.animation import MOST_TURNS
from render.rts.drawing.sides import team_shown
from render.rts.drawing.window import WHOLE, Window
from render.rts.fights import find_fight
from render.rts.losses import new_trails
from render.rts.summary import KillerRow, Series
from render.rts.threats import ThreatRow
from rules.names import shorten
from rules.rts.field import bodies
from rules.rts.game import RtsView
from rules.rts.skirmish import scoring

_LONGEST_NAME, _MOST_LABELS = 32, 12


def of_map(view: RtsView, names: Sequence[str], events: Sequence[object] = ()) -> str:
    fight = find_fight(view, events)
    fighting = f" The main fight is in {fight.squares}." if fight else ""
    standing = _race(view, names) + _forces(view, names, WHOLE)
    return f"The map on turn {view.world.turn}. {standing}{fighting}"


def of_close_up(view: RtsView, names: Sequence[str], events: Sequence[object] = ()) -> str | None:
    fight = find_fight(view, events)
    return f"The fight in {fight.squares}. {_forces(view, names, fight)}" if fight else None


def of_threats(view: RtsView, unit: int, threats: Sequence[ThreatRow]) -> str:
    units = view.field().units
    if unit not in units:
        return f"The map on turn {view.world.turn}."
    groups = {
        "Can shoot it": [enemy for enemy, shoots, *_ in threats if shoots],
        "Can charge it": [enemy for enemy, _, charge, *_ in threats if charge],
        "In melee with it": [enemy for enemy, _, _, locked, _ in threats if locked],
    }
    parts = [f"Threats to {units[unit].label} next turn: {len(threats)}."]
    for words, ids in groups.items():
        if ids:
            labels = ", ".join(units[each].label for each in ids[:_MOST_LABELS])
            more = f" and {len(ids) - _MOST_LABELS} more" if len(ids) > _MOST_LABELS else ""
            parts.append(f"{words}: {labels}{more}.")
    return " ".join(parts)


def of_turns(views: Sequence[RtsView], names: Sequence[str]) -> str:
    worlds = [view.world for view in views[-MOST_TURNS - 1 :]]
    kinds: list[str] = [trail.kind for pair in pairwise(worlds) for trail in new_trails(*pair)]
    doings = [
        _count(kinds.count(kind), noun)
        for kind, noun in (("move", "move"), ("fire", "volley"), ("charge", "charge"))
    ]
    players = enumerate(zip(worlds[0].players, worlds[-1].players, strict=True))
    lost = [f"{_name(names, seat)} {new.losses - old.losses}" for seat, (old, new) in players]
    return f"An animation of {', '.join(doings)}. Models and buildings lost: {', '.join(lost)}."


def of_summary(
    names: Sequence[str], income: Series, army: Series, deadliest: Sequence[KillerRow]
) -> str:
    parts = ["Income and army over time."]
    for seat, (earned, fielded) in enumerate(zip(income, army, strict=True)):
        peaks = f"{max(earned, default=0)} a turn and {max(fielded, default=0)} points"
        parts.append(f"{_name(names, seat)} peaked at {peaks}.")
    for seat, label, unit, _, kills, _ in deadliest[:1]:
        squad = f"{_name(names, seat)}'s {unit} ({label})"
        parts.append(f"The deadliest squad was {squad}, with {_count(kills, 'kill')}.")
    return " ".join(parts)


def _race(view: RtsView, names: Sequence[str]) -> str:
    if not view.setup.skirmish:
        return ""
    players = enumerate(view.world.players)
    scores = ", ".join(f"{_name(names, seat)} {player.score}" for seat, player in players)
    return f"First to {scoring.target(view.field())} wins: {scores}. "


def _forces(view: RtsView, names: Sequence[str], window: Window) -> str:
    world, parts = view.world, []
    for seat in range(len(world.players)):
        squads = sum(s.seat == seat and any(map(window.shows, bodies(s))) for s in world.squads)
        buildings = sum(b.seat == seat and window.shows(b) for b in world.buildings)
        if squads or buildings:
            forces = f"{_count(squads, 'squad')} and {_count(buildings, 'building')}"
            team = team_shown(view.setup, seat)
            who = f"{_name(names, seat)} (team {team})" if team else _name(names, seat)
            parts.append(f"{who} has {forces}.")
    return " ".join(parts)


def _name(names: Sequence[str], seat: int) -> str:
    return shorten(names[seat], _LONGEST_NAME) if seat < len(names) else f"Player {seat + 1}"


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
