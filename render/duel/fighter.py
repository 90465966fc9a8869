"""A fighter's card, drawn to be read at half size on a phone."""

import colorsys
import math

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, Colour, as_png, blend, font, wrap
from rules.dice import seeded
from rules.fighters import summary
from rules.fighters.catalogue import EXTRA_RULES
from rules.fighters.model import Fighter
from rules.names import tally

WIDTH, MARGIN = 720, 32
_TALLEST = 4000
_CREST = 150
_SHIELD = ((0, 0), (100, 0), (100, 55), (92, 76), (75, 96), (50, 112), (25, 96), (8, 76), (0, 55))


def draw_fighter(fighter: Fighter) -> bytes:
    page = _Page()
    page.heading(fighter)
    page.stats(summary.stats(fighter))
    page.line(summary.saves(fighter).capitalize(), 30, INK, "Semibold")
    profiles = {weapon.label: summary.weapon_profile(weapon) for weapon in fighter.weapons}
    labels = tally(weapon.label for weapon in fighter.weapons)
    sections = {
        "Weapons": list(zip(labels, profiles.values(), strict=True)),
        "Wargear": [(label, "") for label in summary.gear_labels(fighter)],
        "Extra rules": [
            (summary.extra_label(extra), f"{EXTRA_RULES[extra.key]}. {extra.text}")
            for extra in fighter.extras
        ],
    }
    for title, entries in sections.items():
        page.section(title, entries)
    if fighter.story:
        page.y += 16
        page.line(fighter.story, 28, MUTED, "It")
    return as_png(page.image.crop((0, 0, WIDTH, min(_TALLEST, page.y + MARGIN))))


class _Page:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, _TALLEST), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.y = MARGIN

    def line(
        self, text: str, size: int, colour: Colour, weight: str = "Regular", left: int = MARGIN
    ) -> None:
        for line in wrap(text, font(size, weight), WIDTH - MARGIN - left):
            self.pen.text((left, self.y), line, colour, font(size, weight))
            self.y += round(size * 1.25)

    def heading(self, fighter: Fighter) -> None:
        colour = _livery(fighter.faction)
        left = MARGIN + _CREST
        self.pen.rectangle((0, 0, WIDTH, 12), colour)
        crest = _crest(fighter.name, colour)
        self.image.paste(crest, (MARGIN, MARGIN + 8), crest)
        self.line(fighter.name, 48, INK, "Bold", left)
        self.line(summary.with_base(fighter, fighter.faction), 28, MUTED, left=left)
        self.line(summary.class_and_points(fighter), 32, GOLD, "Bold", left)
        self.y = max(self.y, MARGIN + _CREST) + 20

    def stats(self, values: dict[str, int]) -> None:
        step = (WIDTH - 2 * MARGIN + 8) / len(values)
        for index, (label, value) in enumerate(values.items()):
            left = MARGIN + index * step
            middle = left + (step - 8) / 2
            self.pen.rounded_rectangle((left, self.y, left + step - 8, self.y + 100), 10, PANEL)
            self.pen.text((middle, self.y + 24), label, MUTED, font(26, "Semibold"), "mm")
            self.pen.text((middle, self.y + 66), str(value), INK, font(46, "Bold"), "mm")
        self.y += 114

    def section(self, title: str, entries: list[tuple[str, str]]) -> None:
        if entries:
            self.y += 14
            self.pen.line((MARGIN, self.y, WIDTH - MARGIN, self.y), PANEL, 3)
            self.y += 10
            self.line(title.upper(), 24, GOLD, "Bold")
        for name, detail in entries:
            self.line(name, 32, INK, "Semibold")
            if detail:
                self.line(detail, 27, MUTED)
            self.y += 4


def _livery(faction: str) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(seeded(faction, "livery").roll(360) / 360, 0.62, 190)
    return round(red), round(green), round(blue)


def _crest(name: str, colour: Colour) -> Image.Image:
    """A coat of arms of the fighter's own, drawn large and shrunk to smooth it."""
    dice, scale = seeded(name, "crest"), 4
    arms = Image.new("RGBA", (101 * scale, 113 * scale), colour)
    pen = ImageDraw.Draw(arms)
    divisions = (
        ((50, 0), (100, 0), (100, 113), (50, 113)),
        ((0, 0), (100, 100), (100, 113), (0, 113)),
        ((0, 85), (50, 40), (100, 85), (100, 113), (0, 113)),
        ((0, 0), (100, 0), (100, 50), (0, 50)),
    )
    division = divisions[dice.roll(len(divisions)) - 1]
    pen.polygon([(x * scale, y * scale) for x, y in division], blend(colour, PAPER, 0.55))
    rays, inner = 3 + dice.roll(), 8 + 3 * dice.roll(3)
    corners = [(inner if n % 2 else 32, math.pi * n / rays) for n in range(2 * rays)]
    star = [((50 + r * math.sin(a)) * scale, (50 - r * math.cos(a)) * scale) for r, a in corners]
    pen.polygon(star, INK)
    outline = [(x * scale, y * scale) for x, y in _SHIELD]
    pen.polygon(outline, outline=GOLD, width=4 * scale)
    mask = Image.new("L", arms.size)
    ImageDraw.Draw(mask).polygon(outline, 255)
    arms.putalpha(mask)
    return arms.resize((125, 140), Image.Resampling.LANCZOS)
