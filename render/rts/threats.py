"""The threat view: one squad or building, and the enemies that can reach it."""

from collections.abc import Sequence

from PIL import Image

from render.canvas import PAPER, as_png
from render.rts.drawing.badges import toll
from render.rts.drawing.board import Board
from render.rts.drawing.brush import WHITE
from render.rts.drawing.window import WHOLE, closest_showing
from render.rts.layers import buildings
from render.rts.layers.ground import ground
from render.rts.layers.models import draw_models
from render.rts.layers.placing import place
from render.rts.layers.tokens import token_of
from render.rts.picture import DrawnMap, draw_over_forces, map_scene, page
from rules.names import count
from rules.rts.field import bodies, middle
from rules.rts.game import RtsView
from rules.rts.geometry import Shape, closest, gap, towards
from rules.rts.state import Building, Squad, Trail, Unit

ThreatRow = tuple[int, bool, float, bool, float]
"""The enemy's id, whether it can shoot, its chance to charge, whether it is in melee with the unit
already, and the wounds that it would cause."""

_WORDS = {"fire": "can shoot", "charge": "can charge", "hurt": "likely wounds"}
_FADE = 0.55
MOST_SHOWN = 8
PERHAPS, ABOUT_ONE = 0.2, 0.75
"""An average below the first is told as none, and one below the second as none or one."""
ALL_BUT = 0.95
"""A share of a unit that is as good as all of it."""


def draw_threats(
    view: RtsView,
    names: Sequence[str],
    unit: int,
    threats: Sequence[ThreatRow],
    share: float,
    untried: int = 0,
) -> bytes:
    """A palette PNG. `share` is how much of its strength the unit stands to lose to them all.

    `untried` is how many more enemies are near, whose attacks were not worked out.
    """
    return as_png(page(threat_scene(view, unit, threats, share, untried), view, names))


def threat_scene(
    view: RtsView, unit: int, threats: Sequence[ThreatRow], share: float, untried: int = 0
) -> DrawnMap:
    field = view.field()
    target = field.units.get(unit)
    if target is None:
        return map_scene(view, WHOLE)
    headings = [_headline(target, len(threats), share)] if threats or not untried else []
    if untried:
        headings.append(f"Up to {untried} more are not counted")
    if len(threats) > MOST_SHOWN:
        headings.append(f"The worst {MOST_SHOWN} are shown")
    threats = sorted(threats, key=lambda row: -row[-1])[:MOST_SHOWN]
    enemies = [field.units[enemy] for enemy, *_ in threats]
    board = ground(closest_showing([_heart(each) for each in (target, *enemies)]), view.world)
    buildings.draw_roofs(board, field)
    draw_models(board, field)
    board.image = Image.blend(board.image, Image.new("RGB", board.image.size, PAPER), _FADE)
    squads = [each for each in (target, *enemies) if isinstance(each, Squad)]
    draw_models(board, field, squads)
    tokens = {each.id: token_of(field, each)._replace(chosen=each is target) for each in squads}
    arrows = []
    for enemy, (_, shoots, charge, _, wounds) in zip(enemies, threats, strict=True):
        arrows += _arrows(enemy, target, shoots, charge > 0)
        if isinstance(enemy, Squad):
            tokens[enemy.id] = tokens[enemy.id]._replace(threat=_figure(wounds))
    figures = [
        (enemy, _figure(row[-1]))
        for enemy, row in zip(enemies, threats, strict=True)
        if isinstance(enemy, Building)
    ]
    _mark_buildings(board, target, figures)
    placed, left_out = place(board, field, tokens)
    draw_over_forces(board, field, arrows, placed)
    _mark_buildings(board, target, figures)  # Again, now that arrows have crossed them.
    return DrawnMap(board, placed, left_out, headings, _WORDS)


def _heart(unit: Unit) -> Shape:
    """Where its token goes. The middle of scattered miners may be nowhere near any of them."""
    return closest(bodies(unit), middle(unit))


def _figure(wounds: float) -> str:
    if wounds < PERHAPS:
        return "0"
    return str(round(wounds)) if wounds >= ABOUT_ONE else "0–1"


def _arrows(enemy: Unit, target: Unit, shoots: bool, charges: bool) -> list[Trail]:
    start, end = _heart(enemy), _heart(target)
    arrows = []
    if charges:
        # It stops half way when there is fire too, so that both can be seen.
        tip = towards(start, end, gap(start, end) * 3 // 5) if shoots else end
        arrows.append(Trail(enemy.seat, "charge", (start.x, start.y), (tip.x, tip.y)))
    if shoots:
        arrows.insert(0, Trail(enemy.seat, "fire", (start.x, start.y), (end.x, end.y)))
    return arrows


def _mark_buildings(board: Board, target: Unit, figures: list[tuple[Building, str]]) -> None:
    if isinstance(target, Building):
        board.pen.rectangle(board.window.box(target, 7), outline=WHITE, width=5)
    for building, figure in figures:
        sprite = toll("hurt", figure, 36 if board.window.zoomed else 30)
        x, y = board.window.at(building.x, building.y + building.half)
        board.pin(sprite, (x, y + sprite.height // 2))
        board.marks.add("hurt")


def _headline(target: Unit, enemies: int, share: float) -> str:
    if not enemies:
        return f"Nothing can reach {target.label} next turn"
    few = {1: "its one threat attacks", 2: "both threats attack"}
    attack = few.get(enemies, f"all {enemies} threats attack")
    if share >= ALL_BUT:
        return f"{target.label} may well be destroyed if {attack}"
    strength = sum(body.wounds for body in bodies(target))
    if share * strength < PERHAPS:
        return f"{target.label} is probably unhurt if {attack}"
    noun = "hull point" if isinstance(target, Building) else "wound"
    lost = count(max(1, round(share * strength)), noun)
    return f"{target.label} may lose {lost} if {attack}"
