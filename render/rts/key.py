"""The key: a sample and a few words for each kind of mark that a picture has, and no others."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import get_args

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, PANEL, PAPER, SIDES, blend, fitted, font
from render.rts.drawing import badges
from render.rts.drawing.brush import ALARM, DARK, RIM, WHITE, lettering, stamp
from render.rts.drawing.icons import icon
from render.rts.layers import buildings, contested, lines, placing
from render.rts.layers.ground import EDGE, PICTURE_WIDTH
from render.rts.layers.models import base
from render.rts.layers.reach import MOVE, MOVE_OPACITY, RANGE
from render.rts.layers.scenery import GROUND, feature
from rules.rts.codex import BuildingKey, Codex
from rules.rts.units.roles import SquadRole

Entry = tuple[str, str]
"""A mark's name, and its words."""

ROLES: tuple[str, ...] = get_args(SquadRole)
_BUILDINGS: tuple[str, ...] = get_args(BuildingKey)
_TERRAIN = ("mine", "wood", "ruin", "rock", "wreck", "crater")
WORDS: dict[str, str] = {
    "rim": "a team",
    "contested": "hold it to score",
    "held": "held, and scoring",
    **{role: role for role in ROLES},
    "token": "models in squad",
    "wounds": "wounds left",
    "melee": "in melee",
    "fleeing": "fleeing",
    "inside": "in a building",
    "guarding": "on guard",
    "distant": "keeps its distance",
    "retreating": "falling back",
    "cautious": "falls back if hurt",
    "stalk": "points to its squad",
    "model": "one model",
    "wounded": "wounded",
    "hauling": "carrying a load",
    "facing": "vehicle's front",
    "move": "moved",
    "fire": "fired",
    "charge": "charged",
    "grave": "destroyed",
    "slain": "models lost",
    "hurt": "wounds lost",
    "order": "heading for",
    "post": "guarded place",
    "fight": "main fight",
    **{kind: kind for kind in _BUILDINGS},
    "unfinished": "being built",
    "site": "proposed",
    "reach": "can move",
    "range": "gun range",
    **{kind: kind for kind in _TERRAIN},
    "on-turn": "whose turn",
}
"""In the key's order."""
_SAMPLE, _ROW, _SIZE, _GAP, _WIDEST = 36, 44, 35, 16, 420
_SMALL_ROW, _SMALL_SIZE = 40, 30


def entries(marks: Collection[str], codex: Codex, reworded: Mapping[str, str]) -> list[Entry]:
    named: dict[str, str] = {kind.key: kind.name for kind in codex.buildings}
    words = {**WORDS, **named, **reworded}
    return [(mark, words[mark]) for mark in sorted(marks, key=list(WORDS).index)]


@lru_cache(maxsize=32)
def draw_key(listed: tuple[Entry, ...], seat: int, small: bool = False) -> Image.Image:
    """In as many rows as it takes. Samples are in that seat's colour."""
    spots, x, row = [], EDGE, 0
    pitch, size = (_SMALL_ROW, _SMALL_SIZE) if small else (_ROW, _SIZE)
    for mark, text in listed:
        words = lettering(fitted(text, font(size, "Semibold"), _WIDEST), size, INK, 0, "Semibold")
        width = _SAMPLE + 4 + words.width
        if x + width > PICTURE_WIDTH - EDGE:
            x, row = EDGE, row + 1
        spots.append((sample(mark, seat), words, x, row * pitch + pitch // 2))
        x += width + _GAP
    image = Image.new("RGB", (PICTURE_WIDTH, (row + 1) * pitch + EDGE), PAPER)
    for picture, words, x, y in spots:
        image.paste(picture, (x, y - _SAMPLE // 2))
        stamp(image, words, (x + _SAMPLE + 4 + words.width // 2, y))
    return image


@lru_cache(maxsize=160)
def sample(mark: str, seat: int) -> Image.Image:
    """Drawn by the same code as the thing that it explains."""
    image = Image.new("RGB", (_SAMPLE, _SAMPLE), PAPER)
    pen, half, last = ImageDraw.Draw(image, "RGBA"), _SAMPLE // 2, _SAMPLE - 1
    middle, start, end = (half, half), (0, half), (last, half)
    match mark:
        case _ if mark in ROLES or mark == "token":
            pen.rounded_rectangle((0, 0, last, last), 6, SIDES[seat])
            picture = lettering("5", 34, DARK) if mark == "token" else icon(mark, 30, DARK)
            stamp(image, picture, middle)
        case _ if mark in _BUILDINGS:
            stamp(image, buildings.roof(seat, half, False), middle)
            stamp(image, icon(mark, 27, WHITE), middle)
        case _ if mark in _TERRAIN:
            stamp(image, feature(mark, 16), middle)
        case "contested" | "held":
            stamp(image, contested.ring(15, seat if mark == "held" else None), middle)
        case "stalk":
            placing.stalk(pen, (2, 6), (last - 6, last - 8), seat)
        case "model":
            stamp(image, base(seat, mark, 9), middle)
        case "wounded" | "hauling" | "facing":
            stamp(image, base(seat, mark, 15), middle)
        case "rim":
            pen.rounded_rectangle((0, 0, last, last), 8, PANEL, WHITE, RIM + 1)
        case "post":
            stamp(image, lines.post(32), middle)
        case _ if mark in ("melee", "fleeing", "inside", *badges.STANCES):
            stamp(image, badges.sign(mark, half), middle)
        case "slain" | "hurt":
            pen.rounded_rectangle((0, 0, last, last), 6, ALARM)
            stamp(image, icon(mark, 26, WHITE), middle)
        case "grave":
            pen.rounded_rectangle((0, 0, last, last), 6, DARK, ALARM, 3)
            stamp(image, icon("slain", 26, WHITE), middle)
        case "wounds":
            badges.draw_bar(pen, (0, 10, last, 26), 2, 3)
        case "move":
            lines.move(pen, start, end, SIDES[seat])
        case "fire":
            lines.fire(pen, start, end)
        case "charge":
            lines.charge(pen, start, end)
        case "order":
            lines.order(pen, start, (_SAMPLE - 9, half))
        case "fight":
            lines.corners(pen, (0, 0, last, last), 8)
        case "on-turn":
            pen.rounded_rectangle((0, 6, last, last - 6), 6, PANEL, GOLD, 3)
        case "unfinished":
            stamp(image, buildings.roof(seat, half - 1, True), middle)
        case "site":
            stamp(image, buildings.ghost(9), middle)
        case "reach":
            tint = blend(GROUND, MOVE, MOVE_OPACITY / 255)
            pen.rectangle((2, 2, last - 2, last - 2), tint, MOVE, 2)
        case "range":
            pen.circle(middle, 15, outline=RANGE, width=4)
    return image
