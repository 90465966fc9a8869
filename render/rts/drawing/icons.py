"""The icons, all from the Material Design Icons font."""

from functools import cache, lru_cache

from fonticon_mdi7 import MDI7  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from render.canvas import Colour

GLYPHS = {
    "miner": "pickaxe",
    "troops": "account",
    "elite": "star",
    "fast": "lightning_bolt",
    "heavy": "bomb",
    "character": "crown",
    "monster": "paw",
    "walker": "robot",
    "tank": "tank",
    # A building that trains one role has that role's icon.
    "troops-hq": "castle",
    "elites": "star",
    "heavy-support": "bomb",
    "fast-attack": "lightning_bolt",
    "resource-dump": "treasure_chest",
    "upgrade-station": "wrench",
    "melee": "sword_cross",
    "fleeing": "flag",
    "inside": "home",
    "guarding": "shield",
    "distant": "arrow_expand_horizontal",
    "retreating": "arrow_u_left_bottom_bold",
    "cautious": "bandage",
    "slain": "skull",
    "hurt": "heart_broken",
    "trophy": "trophy",
    "streak": "fire",
    "medal": "medal",
}
_THIN = {"pickaxe", "sword_cross", "arrow_expand_horizontal"}
"""Their strokes would vanish on a phone unless thickened."""
_DRAWN_AT = 120


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> Image.Image:
    """As large as fits a square of that size."""
    shape = _shape(GLYPHS[name])
    image = Image.new("RGBA", (size, size), colour)
    image.putalpha(shape.resize(image.size, Image.Resampling.LANCZOS))
    return image


@cache
def _shape(glyph: str) -> Image.Image:
    face = ImageFont.truetype(MDI7.__font_file__, _DRAWN_AT, layout_engine=ImageFont.Layout.BASIC)
    mask = Image.new("L", (2 * _DRAWN_AT, 2 * _DRAWN_AT))
    letter, stroke = getattr(MDI7, glyph).removeprefix("mdi7."), 2 if glyph in _THIN else 0
    ImageDraw.Draw(mask).text((_DRAWN_AT, _DRAWN_AT), letter, 255, face, "mm", stroke_width=stroke)
    mask = mask.crop(mask.getbbox())
    side = max(mask.size)
    left, top = (mask.width - side) // 2, (mask.height - side) // 2
    return mask.crop((left, top, left + side, top + side))
