"""A moment of a duel: the fighters, their wounds, what each just did, and who is likely to win."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.duel import parts
from render.duel.figures.bodies import Pose, figure
from render.duel.figures.looks import Look
from render.duel.figures.pen import Pen
from render.duel.palette import (
    BLACK,
    GOLD,
    PAINTS,
    RED,
    SLATE,
    WHITE,
    Sprite,
    dark,
    index,
    light,
    png,
)
from render.duel.parts import GROUND, HEIGHT, MIDDLE, WIDTH

_MARGIN, _BAR = 12, 34
_MOST_CONDITIONS = 3


class Corner(NamedTuple):
    """One fighter's half of a scene. All of it is public."""

    look: Look
    name: str
    player: str
    wounds: int
    most_wounds: int
    pose: Pose = "guard"
    lost: int = 0
    """The wounds that it has just lost."""
    action: str = ""
    won_read: bool = False
    conditions: tuple[str, ...] = ()
    chance: int | None = None
    """Of winning, in hundredths."""


class DuelScene(NamedTuple):
    corners: tuple[Corner, Corner]
    turn: int
    in_melee: bool
    is_rough: bool = False
    """The chances are approximate."""


def draw_scene(scene: DuelScene) -> bytes:
    return png(compose(scene))


def compose(scene: DuelScene) -> Image.Image:
    picture = parts.arena(*(corner.look.livery.main for corner in scene.corners))
    gap = 112 if scene.in_melee else 170
    # Whoever has the better of it is in front.
    for seat in sorted((0, 1), key=lambda seat: -scene.corners[seat].lost):
        corner = scene.corners[seat]
        figure(corner.look, corner.pose, seat == 1).put(
            picture, _across(seat, MIDDLE - gap), GROUND
        )
    for seat, corner in enumerate(scene.corners):
        _label(picture, seat, corner)
    parts.words("TURN", 20, 60, colour=GOLD).put(picture, MIDDLE, 16)
    parts.words(str(scene.turn), 36, 64, weight="Black").put(picture, MIDDLE, 43)
    _chances(picture, scene.corners, scene.is_rough)
    return picture


def _across(seat: int, x: int) -> int:
    return WIDTH - x if seat else x


def _label(picture: Image.Image, seat: int, corner: Corner) -> None:
    edge, anchor = _across(seat, _MARGIN), "lr"[seat]
    parts.words(corner.name, 28, 250, anchor).put(picture, edge, 19)
    _wounds(corner.wounds, corner.lost, corner.most_wounds, seat).put(picture, edge, 40)
    shown = corner.conditions
    if len(shown) > _MOST_CONDITIONS:
        shown = (*shown[: _MOST_CONDITIONS - 1], f"+{len(shown) - _MOST_CONDITIONS + 1} more")
    for row, condition in enumerate(shown):
        tag = parts.tag(condition, 20, light(PAINTS["violet"], 2), BLACK, anchor)
        tag.put(picture, _across(seat, 4), 84 + 30 * row)
    if corner.lost:
        parts.burst(f"−{corner.lost}", 36, RED).put(picture, _across(seat, 52), 190)
    if corner.action:
        fill, ink = (GOLD, BLACK) if corner.won_read else (dark(SLATE, 6), WHITE)
        parts.tag(corner.action, 24, fill, ink).put(picture, _across(seat, 160), GROUND + 4)
    if corner.won_read:
        parts.tag("OUT-READS", 20, BLACK, GOLD).put(picture, _across(seat, 160), GROUND - 26)


@lru_cache(maxsize=128)
def _wounds(left: int, lost: int, most: int, seat: int) -> Sprite:
    """A row of blocks, which empties towards the middle of the picture."""
    pen, step = Pen((256, 26), 4 + 4j), min(48, 240 // max(1, most))
    for number in range(most):
        colour = dark(SLATE, 5)
        if number < left:
            colour = PAINTS["green"] if left > 1 or most == 1 else PAINTS["orange"]
        elif number < left + lost:
            colour = dark(RED, 4)
        with pen.at(number * step):
            pen.shape(colour, f"0,0 {step - 11},0 {step - 5},17 6,17")
            if number < left:
                pen.patch(light(colour), f"0,0 {step - 11},0 {step - 9},6 2,6")
    return pen.sprite().mirrored() if seat else pen.sprite()


def _chances(picture: Image.Image, corners: tuple[Corner, Corner], is_rough: bool) -> None:
    """A bar that each player fills from their own side. What is left is the chance of a draw."""
    top, middle = HEIGHT - _BAR, HEIGHT - _BAR // 2 + 1
    picture.paste(index(BLACK), (0, top, WIDTH, HEIGHT))
    for seat, corner in enumerate(corners):
        if corner.chance:
            reach = max(0, WIDTH * corner.chance // 100 - 2)
            left, right = sorted((_across(seat, 0), _across(seat, reach)))
            picture.paste(index(PAINTS[corner.look.livery.main]), (left, top + 3, right, HEIGHT))
    for seat, corner in enumerate(corners):
        anchor, inset = "lr"[seat], _MARGIN
        if corner.chance is not None:
            figures = f"~{corner.chance}%" if is_rough else f"{corner.chance}%"
            chance = parts.words(figures, 28, 90, anchor, weight="Black")
            chance.put(picture, _across(seat, inset), middle)
            inset += chance.image.width + 4
        parts.words(corner.player, 24, 160, anchor).put(picture, _across(seat, inset), middle)
    if corners[0].chance is not None:
        parts.words("to win", 20, 80).put(picture, MIDDLE, middle)
