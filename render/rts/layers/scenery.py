"""Terrain and mines, in dull colours so that the armies stand out from them."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from render.canvas import GOLD, Colour, blend
from render.rts.drawing.brush import DARK, WHITE, Brush, polar
from rules.dice import Dice, seeded

GROUND: Colour = (52, 54, 47)
_SHADOW = (0, 0, 0, 90)


@lru_cache(maxsize=64)
def feature(kind: str, radius: int, variant: int = 0) -> Image.Image:
    brush = Brush(radius, 1.15)
    _PAINTERS[kind](brush, seeded(variant, kind))
    return brush.sprite()


def _between(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * dice.roll(100) / 100


def _wood(brush: Brush, dice: Dice) -> None:
    brush.disc(0, 0, 1, (33, 62, 42))
    start = _between(dice, 0, 1)
    trees = [polar(_between(dice, 0.64, 0.72), start + n / 9) for n in range(9)]
    trees += [polar(0.27, start + n / 3) for n in range(3)]
    for x, y in sorted(trees, key=lambda tree: tree[1]):
        size = _between(dice, 0.21, 0.28)
        leaf = blend((44, 92, 56), (62, 112, 62), dice.roll(3) / 3)
        brush.disc(x + 0.04, y + 0.05, size, (22, 42, 30))
        for lobe in range(6):
            across, down = polar(size * 0.55, start + lobe / 6)
            brush.disc(x + across, y + down, size * 0.5, leaf)
        brush.disc(x - size * 0.18, y - size * 0.2, size * 0.5, blend(leaf, (150, 190, 110), 0.22))


def _ruin(brush: Brush, dice: Dice) -> None:
    brush.square(1, (76, 72, 68))
    for way in (-0.5, 0, 0.5):
        brush.line(((way, -1), (way, 1)), 0.03, (62, 59, 56))
        brush.line(((-1, way), (1, way)), 0.03, (62, 59, 56))
    for _ in range(9):
        x, y, size = (
            _between(dice, -0.7, 0.6),
            _between(dice, -0.7, 0.6),
            _between(dice, 0.06, 0.16),
        )
        brush.polygon(((x, y), (x + size, y - 0.04), (x + size, y + size), (x, y + size)), _STONE)
    for x, y in ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)):
        wall = ((x * _between(dice, -0.1, 0.7), y), (x, y), (x, y * _between(dice, -0.1, 0.7)))
        brush.line([(a + 0.05, b + 0.06) for a, b in wall], 0.18, (36, 35, 34))
        brush.line(wall, 0.18, (146, 138, 126))


_STONE: Colour = (112, 106, 98)


def _rock(brush: Brush, dice: Dice) -> None:
    start = _between(dice, 0, 1)
    foot = [polar(_between(dice, 0.92, 1.04), start + n / 9) for n in range(9)]
    heights = [_between(dice, 0.38, 0.6) for _ in foot]
    top = [(x * h - 0.08, y * h - 0.1) for (x, y), h in zip(foot, heights, strict=True)]
    brush.polygon([(x + 0.08, y + 0.1) for x, y in foot], _SHADOW)
    for n, (x, y) in enumerate(foot):
        light = 0.5 - (x + y + sum(foot[n - 1])) / 5.6
        face = blend((52, 56, 66), (132, 138, 148), light)
        brush.polygon((foot[n - 1], foot[n], top[n], top[n - 1]), face)
    brush.polygon(top, (116, 122, 132))
    brush.line([*foot, *foot[:2]], 0.04, (26, 28, 32))


def _crater(brush: Brush, dice: Dice) -> None:
    rim = [polar(_between(dice, 0.86, 1.08), n / 20) for n in range(20)]
    brush.polygon(rim, (92, 80, 64))
    brush.disc(0, 0, 0.72, (28, 26, 24))
    brush.disc(0.09, 0.11, 0.56, (50, 44, 38))


def _wreck(brush: Brush, dice: Dice) -> None:
    brush.polygon([polar(_between(dice, 0.85, 1.1), n / 14) for n in range(14)], (28, 26, 25))
    brush.polygon(((-0.8, -0.3), (-0.1, -0.6), (-0.15, -0.1), (0.1, 0.4), (-0.5, 0.6)), _RUST)
    brush.polygon(((0.1, -0.62), (0.6, -0.66), (0.8, 0.2), (0.32, 0.42), (0.08, -0.1)), _RUST)
    brush.line(((-0.82, -0.34), (-0.12, -0.64)), 0.16, _STONE)
    brush.line(((0.3, 0.5), (0.82, 0.26)), 0.16, _STONE)
    brush.disc(-0.36, 0.06, 0.2, (40, 32, 28))
    brush.line(((-0.36, 0.06), (0.05, 0.8)), 0.1, _STONE)


_RUST: Colour = (118, 74, 54)


def _mine(brush: Brush, dice: Dice) -> None:
    brush.disc(0, 0, 1, blend(GOLD, DARK, 0.3))
    brush.disc(0, 0, 0.93, (84, 66, 40))
    brush.disc(0, 0, 0.74, (54, 43, 30))
    brush.disc(0, 0, 0.56, (30, 25, 21))
    for n in range(10):
        x, y = polar(_between(dice, 0.68, 0.76), n / 10 + _between(dice, 0.03, 0.07))
        size = _between(dice, 0.11, 0.17)
        tip, right, low, left = [
            (x + a, y + b) for a, b in (polar(size, k / 4 - 0.2) for k in range(4))
        ]
        brush.polygon((tip, right, low), blend(GOLD, DARK, 0.25))
        brush.polygon((tip, left, low), blend(GOLD, WHITE, 0.25))


_PAINTERS: dict[str, Callable[[Brush, Dice], None]] = {
    "wood": _wood,
    "ruin": _ruin,
    "rock": _rock,
    "crater": _crater,
    "wreck": _wreck,
    "mine": _mine,
}
