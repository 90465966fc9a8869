"""What can shoot or charge one squad or building next turn, as a picture and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from cogs.rts import words
from cogs.rts.pictures import Picture
from cogs.ui.text import listed, plain
from render.rts import SIDE_MARKS, alt_text
from render.rts.threats import draw_threats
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
    data = draw_threats(view, names, unit, danger.threats, danger.share)
    picture = Picture("threats.png", data, alt_text.of_threats(view, unit, danger.threats))
    return ThreatView(picture, _lines(view.field(), danger))


def _lines(field: Field, danger: Danger) -> list[str]:
    if not danger.threats:
        return ["Nothing can shoot or charge it next turn, where it stands now."]
    noun = "hull point" if field.kit(field.units[danger.unit]).hull else "wound"
    return [
        f"Where it stands now, it loses about **{danger.wounds:.1f}** of its "
        f"{count(danger.strength, noun)} if all of these attack it.",
        *(_line(field, threat, noun) for threat in danger.threats),
    ]


def _line(field: Field, threat: Threat, noun: str) -> str:
    enemy = field.units[threat.enemy]
    ways = {
        "is fighting it": threat.in_melee,
        "can shoot": threat.shoots,
        f"can charge ({threat.charge:.0%})": threat.charge > 0,
    }
    how = listed(way for way, can in ways.items() if can)
    harm = f"{threat.wounds:.1f} {noun}s" if threat.wounds >= 0.05 else "little or no harm"
    return f"{SIDE_MARKS[enemy.seat]} {plain(words.title(field, enemy))} {how}: {harm}"
