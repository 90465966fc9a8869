"""Heads, facing right, about (0, 0)."""

from collections.abc import Callable

from render.canvas import Colour
from render.duel.figures.looks import Head
from render.duel.figures.pen import Pen
from render.duel.palette import (
    BLACK,
    BONE,
    GOLD,
    PAINTS,
    RED,
    SKIN,
    SLATE,
    STEEL,
    WHITE,
    dark,
    light,
)


def _helm(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(trim, "6,-16 2,-27 -12,-28 -25,-17 -27,-2 -16,-10")
    _visor(pen, main, glow)


def _visor(pen: Pen, main: Colour, glow: Colour) -> None:
    pen.shape(main, "-14,10 -15,-8 -8,-17 7,-17 15,-9 17,8 8,17 -5,15")
    pen.patch(dark(main), "-14,10 -15,-8 -8,-17 -7,-2 -5,15")
    pen.patch(light(main), "-4,-15 6,-15 12,-9 -3,-10")
    pen.patch(BLACK, "-5,-7 7,-4 16,-7 17,2 10,3 10,15 5,15 5,3 -4,1")
    pen.patch(glow, "-2,-4 7,-1 15,-4 15,0 7,2 -2,-1")


def _horned(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(BONE, "9,-14 19,-20 20,-35 27,-19 15,-5")
    _visor(pen, main, glow)
    pen.shape(BONE, "-6,-13 -18,-20 -17,-37 -28,-19 -13,-3")
    pen.patch(trim, "2,-17 7,-17 8,-6 5,-6")


def _tusked(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    hide = light(PAINTS["green"])
    pen.shape(hide, "-10,-5 -28,-14 -14,6")
    pen.shape(hide, "-13,8 -13,-9 -4,-16 11,-14 18,-5 19,8")
    pen.shape(trim, "-14,-9 -5,-19 11,-17 17,-9")
    pen.patch(BLACK, "-2,-7 9,-3 18,-7 18,-1 9,0 0,0")
    pen.dot(RED, 4 - 2j, 2.4)
    pen.dot(RED, 15 - 2j, 2.2)
    pen.shape(dark(hide, 2), "-10,6 25,6 23,18 0,20")
    pen.shape(BONE, "0,8 1,0 6,8")
    pen.shape(BONE, "19,8 25,-3 24,8")


def _crested(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(glow, "-8,-31 -22,-30 -32,-16 -31,4 -23,-14 -10,-20")
    pen.shape(trim, "-11,7 -13,-12 -10,-36 5,-22 14,-6 13,7 6,17")
    pen.patch(dark(trim), "-11,7 -13,-12 -10,-36 -6,-8 -2,12")
    pen.shape(dark(main, 5), "-2,-6 14,-6 13,7 6,15 0,7")
    pen.patch(glow, "-1,-4 7,0 14,-4 13,1 7,3 1,1")


def _skull(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(dark(main, 4), "-17,13 -19,-9 -9,-21 8,-21 17,-11 15,12")
    pen.shape(BONE, "-9,2 -10,-9 -3,-16 9,-16 16,-9 17,3 13,7 12,17 0,17 -2,7")
    pen.patch(BLACK, "-5,-7 5,-3 3,3 -4,2")
    pen.patch(BLACK, "8,-3 16,-7 16,2 10,3")
    pen.dot(glow, -1j, 2.2)
    pen.dot(glow, 13 - 1j, 2)
    for x in (2, 6, 10):
        pen.patch(BLACK, f"{x},10 {x + 1},10 {x + 1},17 {x},17")


def _face(pen: Pen) -> None:
    pen.shape(SKIN, "-11,6 -12,-10 0,-15 13,-10 15,7 9,16 -2,15")
    pen.patch(BLACK, "-2,-5 6,-2 5,1 0,0")
    pen.patch(BLACK, "9,-2 15,-5 14,0 10,1")


def _cap(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    _face(pen)
    pen.patch(BLACK, "2,8 12,8 12,10 1,11")
    pen.shape(dark(SLATE), "-13,-9 -19,-19 2,-24 19,-30 15,-9")
    pen.patch(trim, "-14,-13 16,-14 15,-9 -13,-8")
    pen.shape(dark(SLATE, 5), "0,-8 15,-9 23,-5")
    pen.dot(GOLD, 9 - 19j, 3.6)


def _bearded(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    hair = PAINTS["orange"]
    pen.shape(hair, "14,-11 7,-22 -8,-23 -24,-17 -19,-11 -31,-3 -21,0 -26,13 -8,10")
    _face(pen)
    pen.shape(STEEL, "-11,4 -2,7 16,6 13,18 5,21 -7,15")
    pen.patch(trim, "-12,-12 13,-12 13,-8 -12,-8")


def _bobbed(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    _face(pen)
    pen.patch(RED, "4,8 11,8 10,10 5,10")
    pen.shape(WHITE, "17,-7 13,-17 1,-21 -12,-17 -18,-4 -17,13 -4,12 -4,-7")


def _hooded(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(main, "-19,16 -19,-6 -22,-27 2,-22 16,-13 21,-1 16,18")
    pen.shape(trim, "-7,16 -7,-7 6,-15 18,-7 20,2 15,17")
    pen.patch(BLACK, "-3,13 -3,-5 6,-11 15,-5 17,2 12,14")
    pen.patch(SKIN, "0,5 15,5 11,14 2,13")
    pen.dot(glow, 3 - 1j, 2.2)
    pen.dot(glow, 12 - 1j, 2)


def _lens(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(trim, "-9,-6 -24,-32 -17,-31 -2,-10")
    pen.shape(trim, "-14,10 -14,-10 -6,-15 14,-13 19,-5 17,12")
    pen.patch(main, "-14,10 -14,-10 -6,-15 -3,-14 -3,11")
    pen.ball(glow, 8 - 1j, 5)


def _beast(pen: Pen, main: Colour, trim: Colour, glow: Colour) -> None:
    pen.shape(dark(RED), "-2,0 26,3 22,15 0,12")
    pen.shape(trim, "-9,5 6,12 26,14 20,20 -2,17")
    pen.shape(trim, "-12,6 -10,-10 12,-11 31,0 29,5 25,10 22,4 18,10 15,4 11,9 8,4")
    pen.shape(main, "24,-7 10,-18 4,-30 -2,-20 -16,-30 -16,-19 -34,-20 -14,-2 2,-9")
    pen.patch(BLACK, "3,-7 18,-3 15,2 6,0")
    pen.patch(glow, "6,-5 15,-2 13,0 7,-1")


HEADS: dict[Head, Callable[[Pen, Colour, Colour, Colour], None]] = {
    "helm": _helm,
    "horned": _horned,
    "tusked": _tusked,
    "crested": _crested,
    "skull": _skull,
    "cap": _cap,
    "bearded": _bearded,
    "bobbed": _bobbed,
    "hooded": _hooded,
    "lens": _lens,
    "beast": _beast,
}
