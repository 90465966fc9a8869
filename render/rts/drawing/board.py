"""A part of the board that is being drawn."""

from dataclasses import dataclass, field

from PIL import Image, ImageDraw

from render.rts.drawing.window import Box, Point, Window


@dataclass
class Board:
    image: Image.Image
    window: Window
    marks: set[str] = field(default_factory=set)
    """The name of every kind of mark drawn so far. The key is made from these."""
    taken: list[Box] = field(default_factory=list)
    """What no token may cover."""
    on_top: list[tuple[Image.Image, Box]] = field(default_factory=list)
    """What is drawn last of all."""
    crowded: bool = False
    """Whether to leave out what another picture shows."""

    @property
    def pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image, "RGBA")

    @property
    def shows_models(self) -> bool:
        return self.window.zoomed or not self.crowded

    def fit(self, size: Point, middle: Point) -> Box:
        """A box as near there as it can be while wholly in view."""
        left = min(self.image.width - size[0], max(0, middle[0] - size[0] // 2))
        top = min(self.image.height - size[1], max(0, middle[1] - size[1] // 2))
        return left, top, left + size[0], top + size[1]

    def is_clear(self, box: Box) -> bool:
        left, top, right, low = box
        return not any(
            left < b[2] and b[0] < right and top < b[3] and b[1] < low for b in self.taken
        )

    def keep_on_top(self, sprite: Image.Image, box: Box) -> None:
        self.on_top.append((sprite, box))
        self.taken.append(box)

    def pin(self, sprite: Image.Image, middle: Point) -> None:
        """Stamps something that must be read: wholly in view, and safe from tokens."""
        box = self.fit(sprite.size, middle)
        self.image.paste(sprite, box[:2], sprite)
        self.taken.append(box)
