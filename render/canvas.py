"""Fonts, colours and encoding that all pictures share."""

import io
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageFont

Colour = tuple[int, int, int]

PAPER: Colour = (27, 29, 34)
PANEL: Colour = (42, 45, 53)
INK: Colour = (240, 236, 226)
MUTED: Colour = (170, 174, 184)
GOLD: Colour = (226, 178, 84)

SIDES: tuple[Colour, ...] = ((86, 180, 233), (240, 130, 30), (240, 228, 66), (225, 130, 190))
"""After Okabe and Ito's palette, which colour-blind readers can tell apart."""

_LONGEST_LINE = 120


@cache
def font(size: int, weight: str = "Regular") -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def printable(text: str) -> str:
    """The font has Latin letters and their accents. The card's text carries any others."""
    return "".join(letter if _has_glyph(letter) else "?" for letter in text)


@lru_cache(maxsize=1024)
def _has_glyph(letter: str) -> bool:
    return letter.isascii() or bytes(font(16).getmask(letter)) != bytes(font(16).getmask("\uffff"))


def wrap(text: str, face: ImageFont.FreeTypeFont, width: int) -> list[str]:
    lines = [""]
    for word in printable(text).split():
        if face.getlength(joined := f"{lines[-1]} {word}".strip()) <= width:
            lines[-1] = joined
            continue
        lines += [""] if lines[-1] else []
        for letter in word:
            if face.getlength(lines[-1] + letter) > width:
                lines.append("")
            lines[-1] += letter
    return lines


def fitted(text: str, face: ImageFont.FreeTypeFont, width: float) -> str:
    """Anyone's text as one printable line, cut short if it is wider than that."""
    spaced = " ".join(unicodedata.normalize("NFC", text[:_LONGEST_LINE]).split())
    text = printable("".join(filter(str.isprintable, spaced))).strip()
    if face.getlength(text) <= width + 1:
        return text
    while text and face.getlength(f"{text}…") > width:
        text = text[:-1].rstrip()
    return f"{text}…"


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def as_png(image: Image.Image) -> bytes:
    output = io.BytesIO()
    paletted = image if image.mode == "P" else image.quantize(256, Image.Quantize.FASTOCTREE)
    paletted.save(output, "PNG", compress_level=3)
    return output.getvalue()
