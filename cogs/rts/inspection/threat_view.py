"""What can shoot or charge one squad or building next turn, as a picture and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.rts import words
from cogs.rts.pictures import Picture
from cogs.ui.text import listed, plain
from render.rts import SIDE_MARKS, alt_text
from render.rts.threats import ABOUT_ONE, ALL_BUT, PERHAPS, draw_threats
from rules.names import count
from rules.rts.field import Field
from rules.rts.game import RtsView
from tactics.rts.threats import Danger, Threat, danger_to


class ThreatView(NamedTuple):
    picture: Picture
    lines: list[str]


def prepare(view: RtsView, names: Sequence[str], unit: int) -> ThreatView:
    """Too slow for the event loop."""
    danger = danger_to(view, unit)
    assert danger
    data = draw_threats(view, names, unit, danger.threats, danger.share, len(danger.guesses))
    picture = Picture("threats.png", data, alt_text.of_threats(view, unit, danger.threats))
    return ThreatView(picture, _lines(view.field(), danger))


def _lines(field: Field, danger: Danger) -> list[str]:
    untried = []
    if danger.guesses:
        others = count(len(danger.guesses), "lesser threat")
        untried = [f"-# Not counted, as there are so many: up to {others}."]
    if not danger.threats:
        return untried or ["Nothing can shoot or charge it next turn, where it stands now."]
    noun = "hull point" if field.kit(field.units[danger.unit]).hull else "wound"
    if danger.share >= ALL_BUT:
        fate = "**it may well be destroyed**"
    else:
        fate = f"expect **{_harm(danger.wounds, noun)}**. It has {count(danger.strength, noun)}"
    return [
        f"If it stays where it is and all of these attack it, {fate}.",
        *(_line(field, threat, noun) for threat in danger.threats),
        *untried,
    ]


def _harm(wounds: float, noun: str) -> str:
    if wounds < PERHAPS:
        return "probably no harm"
    return f"about {count(round(wounds), noun)}" if wounds >= ABOUT_ONE else f"0 or 1 {noun}"


def _line(field: Field, threat: Threat, noun: str) -> str:
    enemy = field.units[threat.enemy]
    ways = {
        "is fighting it": threat.in_melee,
        "can shoot": threat.shoots,
        f"can charge ({threat.charge:.0%} to reach it)": threat.charge > 0,
    }
    how = listed(way for way, can in ways.items() if can)
    name = plain(words.title(field, enemy))
    return f"{SIDE_MARKS[enemy.seat]} {name} {how}, for {_harm(threat.wounds, noun)}"
