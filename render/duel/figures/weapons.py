"""Weapons, held at (0, 0). Melee weapons point up, and guns to the right."""

from render.canvas import Colour
from render.duel.figures.looks import Arm, Gun
from render.duel.figures.pen import Pen, points
from render.duel.palette import GOLD, LEATHER, PAINTS, SLATE, STEEL, WHITE, dark, light


def draw_arm(pen: Pen, arm: Arm, main: Colour, trim: Colour, edge: Colour) -> None:
    match arm:
        case "sword":
            pen.limb(LEATHER, [12j, -8j], 5)
            pen.shape(edge, "-6,-10 -7,-66 0,-82 7,-66 6,-10")
            pen.patch(WHITE, "0,-10 0,-82 7,-66 6,-10")
            pen.shape(trim, "-15,-15 0,-12 15,-15 12,-7 -12,-7")
        case "saw":
            teeth = " ".join(f"15,{y} 7,{y - 8}" for y in range(-18, -70, -9))
            pen.limb(LEATHER, [12j, -8j], 5)
            pen.shape(edge, f"5,-14 {teeth}")
            pen.shape(trim, "-8,-8 -8,-68 6,-76 6,-8")
        case "axe":
            pen.limb(LEATHER, [16j, -70j], 6)
            pen.shape(edge, "-12,-62 6,-62 22,-76 31,-55 24,-32 7,-47 -12,-50")
            pen.patch(WHITE, "22,-76 31,-55 24,-32 20,-36 25,-55 19,-73")
        case "hammer":
            pen.limb(SLATE, [18j, -60j], 6)
            pen.shape(trim, "-19,-72 19,-72 19,-48 -19,-48")
            pen.shape(edge, "16,-76 27,-76 27,-44 16,-44")
            pen.shape(edge, "-16,-76 -25,-76 -25,-44 -16,-44")
        case "mace":
            pen.limb(SLATE, [14j, -52j], 6)
            pen.shape(
                trim,
                "0,-82 6,-69 20,-71 13,-59 20,-47 6,-48 0,-40 -6,-48 -20,-47 "
                "-13,-59 -20,-71 -6,-69",
            )
            pen.ball(edge, -59j, 6)
        case "spear":
            pen.limb(trim, [42j, -54j], 5)
            pen.shape(edge, "0,-48 -11,-60 0,-90 11,-60")
            pen.patch(WHITE, "0,-48 0,-90 11,-60")
            pen.ball(trim, -47j, 5)
        case "whip":
            pen.limb(edge, points("0,-14 -3,-38 5,-58 22,-68 36,-60 38,-46 48,-38"), 4)
            pen.limb(trim, [9j, -16j], 6)
        case "claws":
            for x in (-9, 0, 9):
                pen.shape(
                    edge,
                    f"{x - 4},-6 {x * 1.6 - 3},-38 {x * 1.8 + 12},-62 {x * 1.4 + 5},-34 {x + 4},-6",
                )
            pen.shape(main, "-13,-12 13,-12 10,9 -10,9")
        case "fist":
            pen.shape(main, "-11,12 -17,-8 -16,-26 16,-26 18,-8 11,12")
            pen.patch(trim, "-13,5 14,5 11,12 -11,12")
            for x in (-12, -4, 4, 12):
                pen.limb(edge, [x - 21j, x - 30j], 6)
        case "bare":
            pen.ball(main, 0, 9)


def draw_gun(pen: Pen, gun: Gun, trim: Colour, glow: Colour, firing: bool) -> None:
    length, depth = {"pistol": (26, 14), "rifle": (44, 15), "cannon": (54, 22)}[gun]
    if firing:
        with pen.at(complex(length + 8, -2 - depth / 2)):
            pen.shape(PAINTS["orange"], "0,0 8,-17 13,-7 28,-13 24,-4 46,0 24,4 28,13 13,7 8,17")
            pen.patch(light(GOLD, 2), "2,0 11,-6 30,0 11,6")
    pen.limb(STEEL, [complex(x, -2 - depth / 2) for x in (0, length + 6)], depth / 2.2)
    if gun != "pistol":
        pen.shape(dark(SLATE), "12,-4 22,-4 25,11 15,12")
    back = -length // 3
    pen.shape(SLATE, f"{back},-2 {back},{-2 - depth} {length},{-2 - depth} {length - 3},-2")
    pen.patch(
        trim, f"{back},{3 - depth} {back},{-2 - depth} {length},{-2 - depth} {length},{3 - depth}"
    )
    pen.patch(glow, f"8,-8 {length - 6},-8 {length - 6},-5 8,-5")
