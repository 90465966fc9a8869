"""A finished campaign: each side's income and army over time, and the deadliest squads."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.canvas import INK, MUTED, PANEL, PAPER, SIDES, as_png, fitted, font
from render.rts import strips
from render.rts.drawing.brush import DARK, stamp
from render.rts.drawing.icons import icon
from render.rts.drawing.sides import emblem
from render.rts.layers.ground import PICTURE_WIDTH
from rules.rts.game import RtsView
from rules.rts.units.roles import SquadRole

Series = Sequence[Sequence[int]]
"""For each seat, a figure for each of its turns."""
KillerRow = tuple[int, str, str, SquadRole, int, int]
"""A squad's seat, label, unit and role, and the number and points of what it struck down."""

MOST_KILLERS = 5
_CHART = (PICTURE_WIDTH // 2, 440)
_LEFT, _TOP, _RIGHT, _LOW = 96, 84, 30, 56
_FINENESS, _ROW, _EMBLEMS = 2, 62, 4


def draw_summary(
    view: RtsView,
    names: Sequence[str],
    income: Series,
    army: Series,
    deadliest: Sequence[KillerRow],
) -> bytes:
    """A palette PNG. `view` is the game's last."""
    charts = Image.new("RGB", (PICTURE_WIDTH, _CHART[1]))
    charts.paste(_chart("Income a turn", income), (0, 0))
    charts.paste(_chart("Army, in points", army), (_CHART[0], 0))
    table = _table(deadliest[:MOST_KILLERS])
    return as_png(strips.stacked([strips.players(view, names), charts, table]))


def scale_top(most: int) -> int:
    """A round number no less than it, whose half is round too."""
    unit: int = 10 ** max(1, len(str(most)) - 1)
    tops = (unit * tenths // 10 for tenths in (10, 16, 20, 30, 40, 50, 60, 80, 100))
    return next(top for top in tops if top >= most)


def _chart(title: str, series: Series) -> Image.Image:
    width, height = _CHART
    turns, top = max(2, *map(len, series)), scale_top(max(max(s, default=0) for s in series))
    right, low = width - _RIGHT, height - _LOW

    def at(turn: int, figure: int) -> tuple[int, int]:
        return _LEFT + (right - _LEFT) * turn // (turns - 1), low - (low - _TOP) * figure // top

    fine = Image.new("RGB", (width * _FINENESS, height * _FINENESS), PAPER)
    pen, levels = ImageDraw.Draw(fine), (0, top // 2, top)
    lines = [([at(0, level), at(turns - 1, level)], PANEL, 4) for level in levels]
    for seat, figures in enumerate(series):
        lines.append(([at(turn, figure) for turn, figure in enumerate(figures)], SIDES[seat], 6))
    for points, colour, weight in lines:
        if spots := [(x * _FINENESS, y * _FINENESS) for x, y in points]:
            pen.line(spots, colour, weight * _FINENESS, "curve")
    image = fine.reduce(_FINENESS)
    for seat, figures in enumerate(series):
        # Staggered, so that lines which run together still each show their shape.
        gap = max(1, turns // _EMBLEMS)
        marked = {*range(gap * (seat + 1) // len(series), len(figures), gap), len(figures) - 1}
        for turn in marked if figures else ():
            stamp(image, emblem(seat, 12), at(turn, figures[turn]))
    pen, face = ImageDraw.Draw(image), font(32, "Semibold")
    pen.text(((_LEFT + right) / 2, 54), title, INK, font(40, "Bold"), "ms")
    for level in levels:
        pen.text((_LEFT - 16, at(0, level)[1]), str(level), MUTED, face, "rm")
    pen.text((_LEFT, height - 14), "turn 1", MUTED, face, "ls")
    pen.text((right + 10, height - 14), f"turn {turns}", MUTED, face, "rs")
    return image


def _table(killers: Sequence[KillerRow]) -> Image.Image:
    if not killers:
        return strips.heading("No squad struck an enemy down", MUTED)
    image = Image.new("RGB", (PICTURE_WIDTH, (len(killers) + 1) * _ROW + 16), PAPER)
    pen, bold, plain = ImageDraw.Draw(image), font(40, "Bold"), font(36, "Semibold")
    kills_at, points_at = PICTURE_WIDTH - 200, PICTURE_WIDTH - 28
    pen.text((24, 52), "Deadliest squads", INK, bold, "ls")
    pen.text((kills_at, 52), "kills", MUTED, plain, "rs")
    pen.text((points_at, 52), "points", MUTED, plain, "rs")
    for row, (seat, label, unit, role, kills, points) in enumerate(killers, 1):
        y = row * _ROW + _ROW // 2 + 6
        pen.rounded_rectangle((8, y - 27, PICTURE_WIDTH - 8, y + 27), 8, PANEL)
        stamp(image, emblem(seat, 14), (38, y))
        pen.rounded_rectangle((72, y - 22, 116, y + 22), 6, SIDES[seat])
        stamp(image, icon(role, 36, DARK), (95, y + 1))
        name = f"{fitted(unit, bold, 400)} ({label})"
        pen.text((130, y + 13), name, INK, bold, "ls")
        pen.text((142 + bold.getlength(name), y + 13), role, MUTED, font(30, "Semibold"), "ls")
        pen.text((kills_at, y + 13), str(kills), INK, bold, "rs")
        pen.text((points_at, y + 13), str(points), INK, bold, "rs")
    return image
