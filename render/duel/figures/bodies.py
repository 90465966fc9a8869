"""A whole figure in a pose, as a sprite that is placed by the ground between its feet."""

from functools import lru_cache
from typing import Literal, NamedTuple

from render.duel.figures.heads import HEADS
from render.duel.figures.looks import Frame, Look
from render.duel.figures.pen import Pen, points
from render.duel.figures.weapons import draw_arm, draw_gun
from render.duel.palette import (
    BLACK,
    BONE,
    GOLD,
    PAINTS,
    SLATE,
    STEEL,
    WHITE,
    Sprite,
    dark,
    light,
)

Pose = Literal["guard", "charge", "strike", "shoot", "cast", "reel", "triumph", "fallen"]


class _Joints(NamedTuple):
    """Legs are measured from the ground, and arms from the hip. Angles are clockwise."""

    hip: complex
    lean: int
    legs: str
    """The rear knee and foot, then the front ones."""
    weapon_arm: str
    """Elbow and hand."""
    weapon_angle: int
    gun_arm: str
    gun_angle: int


_STANDING, _LUNGING = "-20,-30 -30,-6 22,-32 24,-6", "-20,-24 -46,-6 34,-34 32,-6"
_POSES: dict[Pose, _Joints] = {
    "guard": _Joints(-56j, 3, _STANDING, "-38,-22 -52,-34", -16, "32,-22 46,-20", 16),
    "charge": _Joints(6 - 52j, 20, _LUNGING, "-44,-36 -52,-56", -58, "34,-26 48,-32", -16),
    "strike": _Joints(6 - 50j, 14, _LUNGING, "4,-24 36,-30", 38, "30,-18 30,-4", 50),
    "shoot": _Joints(-56j, -4, _STANDING, "-36,-22 -46,-14", -52, "38,-38 54,-38", 4),
    "cast": _Joints(-56j, -4, _STANDING, "-36,-22 -46,-14", -52, "40,-38 58,-46", 0),
    "reel": _Joints(
        -8 - 54j, -18, "-28,-30 -34,-6 14,-34 28,-6", "-38,-24 -50,-14", -70, "38,-34 48,-48", -30
    ),
    "triumph": _Joints(-58j, -2, _STANDING, "-42,-50 -46,-70", 8, "34,-22 36,-6", 58),
    "fallen": _Joints(
        -56j, 0, "-8,-30 -8,-4 24,-36 8,-10", "-24,-62 -22,-82", -4, "22,-20 16,-4", 0
    ),
}
_SIZES: dict[Frame, float] = {"monster": 1.14, "bloated": 1.14, "walker": 1.1}
_LIMBS: dict[Frame, int] = {
    "plated": 17,
    "robed": 12,
    "lean": 11,
    "hovering": 15,
    "monster": 16,
    "bloated": 19,
    "walker": 19,
}


@lru_cache(maxsize=256)
def figure(look: Look, pose: Pose, faces_left: bool, scale: float = 1) -> Sprite:
    if faces_left:
        return figure(look, pose, False, scale).mirrored()
    half, ground, height = round(175 * scale), round(250 * scale), round(290 * scale)
    pen = Pen((2 * half, height), complex(half, ground), scale * _SIZES.get(look.frame, 1))
    if pose == "fallen":
        with pen.at(64 - 22j, -88, 0.85):
            _Figure(pen, look._replace(rides=False, flies=False, gun=None), pose).draw()
    else:
        _Figure(pen, look, pose).draw()
    return pen.sprite()


class _Figure:
    def __init__(self, pen: Pen, look: Look, pose: Pose) -> None:
        self.pen, self.look, self.pose, self.joints = pen, look, pose, _POSES[pose]
        self.main, self.trim, glow = (PAINTS[paint] for paint in look.livery)
        self.glow = SLATE if pose == "fallen" else glow
        self.limb = _LIMBS[look.frame]
        self.shoulder = complex(30 if look.frame == "walker" else self.limb + 6, -42)

    def draw(self) -> None:
        pen, joints = self.pen, self.joints
        with pen.at(joints.hip, joints.lean):
            self._back()
        if self.look.rides:
            self._bike()
        elif self.look.frame == "hovering":
            self._skimmer()
        else:
            self._legs()
        with pen.at(joints.hip, joints.lean):
            self._gun_arm()
            self._torso()
            if self.look.frame != "walker":
                with pen.at(5 - 64j, scale=1.08):
                    HEADS[self.look.head](pen, self.main, self.trim, self.glow)
            self._weapon_arm()

    def _back(self) -> None:
        pen, look = self.pen, self.look
        if look.frame == "walker":
            pen.limb(SLATE, [-26 - 50j, -30 - 84j], 9)
            pen.limb(SLATE, [-12 - 50j, -14 - 88j], 9)
            return
        if look.flies:
            pen.shape(
                dark(self.trim, 2),
                "-8,-48 -34,-92 -92,-104 -74,-84 -90,-74 -66,-62 -76,-48 -50,-42 -52,-28 -14,-28",
            )
            pen.patch(self.trim, "-8,-48 -34,-92 -92,-104 -42,-78 -22,-42")
        if look.frame == "monster" and look.head == "beast":
            pen.shape(self.main, "-8,-12 -44,8 -70,-2 -86,-34 -80,8 -48,28 -4,12")
        elif not (look.flies or look.rides or look.frame in ("hovering", "bloated")):
            pen.shape(
                dark(self.trim, 4), "-20,-50 -40,-20 -62,34 -46,30 -38,42 -24,32 -10,40 12,-40"
            )
        if look.frame == "monster":
            pen.shape(self.trim, "-26,-40 -50,-66 -26,-58 -30,-84 -10,-58 22,-56 38,-74 32,-42")

    def _legs(self) -> None:
        pen, hip = self.pen, self.joints.hip
        rear_knee, rear_foot, knee, foot = points(self.joints.legs)
        for side, bend, end, colour in (
            (8, knee, foot, dark(self.main, 2)),
            (-8, rear_knee, rear_foot, self.main),
        ):
            pen.limb(dark(colour), [hip + side, bend], self.limb - 1)
            pen.limb(colour, [bend, end - 3j], self.limb + 1)
            with pen.at(end, scale=self.limb / 16):
                pen.shape(dark(colour, 2), "-11,6 -10,-5 8,-5 18,1 19,6")
            pen.ball(self.trim, bend + 2, self.limb / 2.6)
        with pen.at(hip):
            if self.look.frame == "robed":
                pen.shape(self.main, "-14,-4 14,-4 32,38 10,42 4,16 -4,42 -34,38")
                pen.patch(self.trim, "30,33 32,38 10,42 9,37")
                pen.patch(self.trim, "-32,33 -34,38 -4,42 -3,37")
            elif self.look.frame != "walker":
                pen.shape(self.trim, "-7,0 11,0 10,24 3,30 -5,24")

    def _bike(self) -> None:
        pen = self.pen
        for middle in (-44 - 22j, 52 - 22j):
            pen.ball(dark(SLATE, 4), middle, 22)
            pen.ball(STEEL, middle, 9)
        pen.shape(
            self.main, "-68,-48 -20,-52 16,-46 36,-66 58,-58 76,-38 40,-40 24,-16 -22,-16 -34,-40"
        )
        pen.patch(self.trim, "36,-66 58,-58 76,-38 62,-39 50,-53 31,-60")
        pen.limb(STEEL, [-12 - 20j, -62 - 30j], 6)
        pen.limb(dark(self.main), [self.joints.hip, 18 - 42j, 6 - 20j], self.limb - 2)

    def _skimmer(self) -> None:
        pen = self.pen
        with pen.at(self.joints.hip):
            for x in (-48, -20, 8):
                pen.shape(self.glow, f"{x - 8},26 {x + 8},26 {x},44")
            pen.shape(self.main, "-74,-2 -52,-14 -14,-4 22,-2 38,14 24,30 -62,30")
            pen.patch(dark(self.main), "-68,16 36,16 24,30 -62,30")
            pen.patch(self.trim, "-64,2 26,4 30,9 -66,8")

    def _torso(self) -> None:
        pen, main = self.pen, self.main
        if self.look.frame == "walker":
            pen.shape(SLATE, "-16,8 16,8 20,-10 -20,-10")
            pen.shape(main, "-30,-6 30,-6 40,-28 36,-66 24,-76 -26,-76 -36,-64 -36,-24")
            pen.patch(light(main), "36,-66 24,-76 -26,-76 -36,-64")
            pen.patch(dark(main), "-30,-6 -36,-24 -36,-64 -16,-64 -14,-6")
            pen.shape(self.trim, "-6,-60 28,-60 28,-28 11,-14 -6,-28")
            pen.patch(BLACK, "-3,-54 26,-54 26,-42 -3,-42")
            pen.patch(self.glow, "0,-51 24,-51 24,-45 0,-45")
            return
        wide = self.limb + 9
        pen.shape(main, f"-13,0 14,0 {wide},-30 {wide - 3},-52 {3 - wide},-52 {-wide},-30")
        pen.patch(dark(main), f"-13,0 14,0 19,-16 4,-20 -10,-30 {3 - wide},-52 {-wide},-30")
        if self.look.frame == "monster":
            for y in (-38, -27, -16):
                pen.shape(self.trim, f"-8,{y} 5,{y + 3} 18,{y} 5,{y + 8}")
        else:
            pen.shape(self.trim, "-8,-41 6,-36 19,-41 6,-24")
        if self.look.frame == "bloated":
            pen.ball(main, 4 - 12j, 36)
            pen.shape(dark(self.trim, 2), "-8,-14 8,-8 26,-16 20,0 4,2")
            for boil in (-18 - 4j, -10 + 10j, 22 - 28j):
                pen.ball(self.glow, boil, 4)
            return
        pen.shape(dark(SLATE), "-15,-5 16,-5 16,2 -15,2")
        pen.ball(GOLD, 3 - 1j, 3.5)

    def _gun_arm(self) -> None:
        pen = self.pen
        elbow, hand = points(self.joints.gun_arm)
        pen.limb(dark(self.main), [self.shoulder, elbow, hand], self.limb - 3)
        self._pauldron(self.shoulder, 24)
        is_casting = self.pose == "cast" or (self.look.psyker and not self.look.gun)
        if self.look.gun and not is_casting:
            with pen.at(hand, self.joints.gun_angle):
                draw_gun(pen, self.look.gun, self.trim, self.glow, self.pose == "shoot")
        pen.ball(dark(self.main, 2), hand, self.limb / 2.3)
        if is_casting:
            with pen.at(hand + 18 - 10j, scale=1.4 if self.pose == "cast" else 0.8):
                pen.shape(
                    self.glow,
                    "0,-19 5,-8 17,-11 10,0 18,10 5,8 0,19 -5,8 -15,10 -9,0 -15,-11 -5,-8",
                )
                pen.dot(WHITE, 0, 6)

    def _weapon_arm(self) -> None:
        pen, look = self.pen, self.look
        elbow, hand = points(self.joints.weapon_arm)
        shoulder = -self.shoulder.conjugate()
        pen.limb(dark(self.main), [shoulder, elbow], self.limb - 4)
        pen.limb(self.main, [elbow, hand], self.limb - 2)
        plain_edge = BONE if look.head == "beast" else STEEL
        with pen.at(hand, self.joints.weapon_angle, 1.3 if look.frame == "walker" else 1):
            draw_arm(pen, look.arm, self.main, self.trim, self.glow if look.powered else plain_edge)
        if look.arm not in ("fist", "claws"):
            pen.ball(light(self.main), hand, self.limb / 2.3)
        self._pauldron(shoulder, -16)

    def _pauldron(self, shoulder: complex, degrees: int) -> None:
        with self.pen.at(shoulder, degrees, self.limb / 17):
            if self.look.head in ("horned", "tusked", "beast"):
                self.pen.shape(BONE, "-9,-10 -7,-27 2,-12")
            self.pen.shape(self.main, "-16,8 -15,-6 -7,-14 7,-14 15,-6 16,8")
            self.pen.patch(light(self.main), "-12,-5 -6,-11 6,-11 9,-7 -4,-6")
            self.pen.shape(self.trim, "-17,6 17,6 17,11 -17,11")
