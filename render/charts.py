"""Charts of a duel's chances, drawn at twice their size and shrunk to smooth them."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.canvas import INK, MUTED, PANEL, PAPER, SIDES, Colour, as_png, blend, font, printable
from rules.names import shorten

WIDTH, MARGIN = 1440, 60
_NAME_LENGTH = 20


def draw_odds(
    names: Sequence[str], shares: Sequence[float], grid: Sequence[Sequence[float | None]]
) -> bytes:
    """`shares` are the first's wins, draws and the second's wins.

    `grid[a][b]` is the first's chance in melee with a + 1 wounds against b + 1.
    """
    cell, top = 120, 470
    image = Image.new("RGB", (WIDTH, top + cell * len(grid) + MARGIN), PAPER)
    pen, left = ImageDraw.Draw(image), float(MARGIN)
    _legend(pen, names, [f"{shares[0]:.0%}", f"{shares[2]:.0%}"])
    for share, colour in zip(shares, (SIDES[0], PANEL, SIDES[1]), strict=True):
        right = left + max(0.0, share) * (WIDTH - 2 * MARGIN)
        pen.rectangle((left, 190, right, 270), colour)
        left = right
    pen.text((WIDTH / 2, 130), f"draw {shares[1]:.0%}", MUTED, font(52), "mm")
    caption = f"{_name(names[0])}'s chance in melee, by wounds left"
    pen.text((WIDTH / 2, 340), caption, INK, font(52, "Semibold"), "mm")
    step = (WIDTH - 2 * MARGIN - 130) / len(grid[0])
    for row, chances in enumerate(reversed(grid)):
        y = top + row * cell
        pen.text(
            (MARGIN + 60, y + cell / 2), str(len(grid) - row), SIDES[0], font(60, "Bold"), "mm"
        )
        for column, chance in enumerate(reversed(chances)):
            x = MARGIN + 130 + column * step
            if row == 0:
                pen.text(
                    (x + step / 2, top - 45),
                    str(len(chances) - column),
                    SIDES[1],
                    font(60, "Bold"),
                    "mm",
                )
            if chance is not None:
                pen.rectangle((x + 4, y + 4, x + step - 4, y + cell - 4), _tint(chance))
                pen.text(
                    (x + step / 2, y + cell / 2), f"{chance:.0%}", INK, font(56, "Semibold"), "mm"
                )
    return as_png(image.reduce(2))


def draw_swings(
    names: Sequence[str], scores: Sequence[tuple[int, float]], marks: dict[int, str]
) -> bytes:
    """The first fighter's chance after each step. `marks` labels the last step of some turns."""
    top, bottom, left, right = 130, 690, 190, WIDTH - MARGIN
    image = Image.new("RGB", (WIDTH, 800), PAPER)
    pen = ImageDraw.Draw(image)
    step = (right - left) / max(1, len(scores) - 1)
    line = [
        (left + n * step, bottom - score * (bottom - top)) for n, (_, score) in enumerate(scores)
    ]
    line = line if len(line) > 1 else [line[0], (right, line[0][1])]
    pen.rectangle((left, top, right, bottom), blend(PAPER, SIDES[1], 0.35))
    pen.polygon([*line, (right, bottom), (left, bottom)], blend(PAPER, SIDES[0], 0.35))
    for share in (0, 0.5, 1):
        y = bottom - share * (bottom - top)
        pen.line((left, y, right, y), MUTED, 2)
        pen.text((left - 20, y), f"{share:.0%}", MUTED, font(50), "rm")
    pen.line(line, INK, 9, "curve")
    pen.text((left, 65), f"{_name(names[0])}'s chance to win", SIDES[0], font(60, "Bold"), "lm")
    pen.text((left, 745), "start", MUTED, font(50), "lm")
    pen.text((right, 745), f"turn {scores[-1][0]}", MUTED, font(50), "rm")
    for turn, label in marks.items():
        x, y = line[max(n for n, (at, _) in enumerate(scores) if at == turn)]
        pen.ellipse((x - 18, y - 18, x + 18, y + 18), INK)
        at = x + (-30 if x > WIDTH / 2 else 30), y + (55 if y < bottom - 100 else -55)
        anchor = "rm" if x > WIDTH / 2 else "lm"
        pen.text(at, label, INK, font(50, "Bold"), anchor, stroke_width=6, stroke_fill=PAPER)
    return as_png(image.reduce(2))


def _legend(pen: ImageDraw.ImageDraw, names: Sequence[str], figures: Sequence[str]) -> None:
    for seat, (x, anchor) in enumerate(((MARGIN, "lm"), (WIDTH - MARGIN, "rm"))):
        pen.text((x, 55), _name(names[seat]), SIDES[seat], font(56, "Bold"), anchor)
        pen.text((x, 130), figures[seat], INK, font(76, "Bold"), anchor)


def _name(name: str) -> str:
    return shorten(printable(name), _NAME_LENGTH)


def _tint(chance: float) -> Colour:
    return blend(PANEL, SIDES[chance < 0.5], abs(chance - 0.5) * 1.1)
