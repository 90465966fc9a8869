"""A squad's token: its role and size, over its label, over its wounds, in its side's outline."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.canvas import SIDES, blend, font
from render.rts.drawing.badges import draw_bar, sign, toll
from render.rts.drawing.brush import DARK, RIM, WHITE, Spot, lettering, overlay, polar
from render.rts.drawing.icons import icon
from render.rts.drawing.sides import is_rimmed
from rules.rts.field import Field
from rules.rts.orders import FallBack, GuardFriend, GuardPlace, KeepDistance
from rules.rts.state import Squad
from rules.rts.units.roles import SquadRole, role_of

_FINENESS = 3
_WINGS = (0.22, 0.42, 0.1, 0.1)
"""For each side, how far its outline reaches left and right of the words, in letter sizes."""
_ROOFS = (0, 0, 0, 0.5)


class Token(NamedTuple):
    seat: int
    label: str
    role: SquadRole
    models: int
    wounds: int
    full_wounds: int
    state: str = ""
    chosen: bool = False
    threat: str = ""
    """The wounds that it may cause, in a threat view."""
    brief: bool = False
    """Only its role and label, for want of room."""
    rimmed: bool = False
    """Of the team that has the white rim."""
    lean: bool = False
    """On a crowded map: with no bar while unhurt, and no label if it is only mining."""

    @property
    def is_minor(self) -> bool:
        return self.role == "miner" and not (self.chosen or self.state or self.threat)

    @property
    def has_bar(self) -> bool:
        return not self.brief and (not self.lean or self.wounds < self.full_wounds)

    @property
    def marks(self) -> set[str]:
        some = {"hurt": self.threat, "rim": self.rimmed, "token": not self.brief}
        marks = {mark for mark, is_shown in some.items() if is_shown}
        return marks | {self.role, self.state, "wounds" if self.has_bar else ""} - {""}


def token_of(field: Field, squad: Squad) -> Token:
    kits = field.kits(squad)
    full = sum(kit.profile.w for kit in kits)
    wounds = sum(model.wounds for model in squad.models)
    role = role_of(field, squad)
    token = Token(squad.seat, squad.label, role, len(kits), wounds, full, _state(squad))
    return token._replace(rimmed=is_rimmed(field.setup, squad.seat))


def _state(squad: Squad) -> str:
    if squad.inside is not None:
        return "inside"
    return "fleeing" if squad.fleeing else "melee" if squad.foes else _stance(squad)


def _stance(squad: Squad) -> str:
    match squad.task:
        case GuardPlace() | GuardFriend():
            return "guarding"
        case KeepDistance():
            return "distant"
        case FallBack():
            return "retreating"
    return "cautious" if squad.caution else ""


@lru_cache(maxsize=512)
def sprite_of(token: Token, size: int) -> Image.Image:
    """`size` is that of its letters."""
    image = _tag(token, size) if token.brief else _face(token, size)
    if token.state:
        radius = round(size * 0.6)
        image = _joined(image, sign(token.state, radius), (image.width - radius // 2, 0))
    if token.threat:
        figure = toll("hurt", token.threat, size)
        image = _joined(image, figure, (max(0, image.width - figure.width) // 2, image.height - 2))
    return image


def _joined(first: Image.Image, second: Image.Image, corner: tuple[int, int]) -> Image.Image:
    size = max(first.width, corner[0] + second.width), max(first.height, corner[1] + second.height)
    image = Image.new("RGBA", size)
    image.paste(first)
    image.alpha_composite(second, corner)
    return image


def _tag(token: Token, size: int) -> Image.Image:
    words = "" if token.lean and token.is_minor else token.label
    picture, label = icon(token.role, round(size * 0.8), DARK), lettering(words, size, DARK)
    corner, rim = size // 2, RIM - 1 if token.rimmed else 0
    wing, roof = round(corner * _WINGS[token.seat]) + 3 + rim, round(corner * _ROOFS[token.seat])
    width, height = picture.width + label.width + 2 * wing, roof + size + 2 + 2 * rim
    image = plate(token.seat, (width, height), height, corner, rimmed=token.rimmed).copy()
    y = (roof + height) // 2
    overlay(image, picture, (wing + picture.width // 2, y))
    overlay(image, label, (wing + picture.width + label.width // 2, y))
    return image


def _face(token: Token, size: int) -> Image.Image:
    count = lettering(str(token.models), size, DARK)
    label = lettering(token.label, size, DARK if token.rimmed else WHITE)
    picture = icon(token.role, round(size * 0.95), DARK)
    pair = picture.width + count.width
    inner = max(pair + 2, round(font(size, "Bold").getlength(token.label)) + 2)
    width = inner + 2 * round(size * _WINGS[token.seat]) + 4 + (RIM if token.rimmed else 0)
    roof, band, bar = round(size * _ROOFS[token.seat]), round(size * 1.2), max(9, size // 3)
    roof += RIM // 2 if token.rimmed else 0
    waist = roof + band
    height = waist + round(size * 0.82) + (bar if token.has_bar else 5)
    image = plate(token.seat, (width, height), waist, size, token.chosen, token.rimmed).copy()
    left, y = (width - pair) // 2, roof + band // 2 + 1
    overlay(image, picture, (left + picture.width // 2, y))
    overlay(image, count, (left + picture.width + count.width // 2 + 1, y))
    overlay(image, label, (width // 2, waist + round(size * 0.45)))
    if token.has_bar:
        inset = (width - inner) // 2 + (size // 5 if token.seat == 0 else 0)
        box = inset, height - bar, width - 1 - inset, height - 1
        draw_bar(ImageDraw.Draw(image), box, token.wounds, token.full_wounds)
    return image


@lru_cache(maxsize=128)
def plate(
    seat: int,
    extent: tuple[int, int],
    waist: int,
    size: int,
    chosen: bool = False,
    rimmed: bool = False,
) -> Image.Image:
    """Bright above the waist and dark below, unless a white rim fills the foot."""
    width, height = (_FINENESS * length for length in extent)
    image = Image.new("RGBA", (width, height))
    pen, colour, fine = ImageDraw.Draw(image), SIDES[seat], size * _FINENESS

    def fill(inset: int, paint: tuple[int, int, int]) -> None:
        spots = _outline(seat, width - 1 - 2 * inset, height - 1 - 2 * inset, fine)
        pen.polygon([(x + inset, y + inset) for x, y in spots], paint)

    fill(0, DARK)
    if rimmed:
        fill(_FINENESS, WHITE)
    fill(_FINENESS * (1 + RIM if rimmed else 1), WHITE if chosen else colour)
    top = image.crop((0, 0, width, waist * _FINENESS))
    if rimmed:
        fill(_FINENESS, WHITE)
    else:
        fill(_FINENESS * (4 if chosen else 3), blend(colour, DARK, 0.88))
    image.paste(top)
    return image.reduce(_FINENESS)


def _outline(seat: int, width: int, height: int, size: int) -> list[Spot]:
    """Round, pointed, square or peaked, like the side's emblem."""
    radius, wing, roof = min(size * 0.85, width / 2), size * 0.55, size * _ROOFS[3] * 1.25
    arc = [polar(radius, n / 32) for n in range(9)]
    halves: tuple[list[Spot], ...] = (
        [(radius - x, radius - y) for x, y in reversed(arc)]
        + [(radius - x, height - radius + y) for x, y in arc],
        [(wing, 0), (0, height / 2), (wing, height)],
        [(0, 0), (0, height)],
        [(width / 2, 0), (0, roof), (0, height)],
    )
    return [*halves[seat], *((width - x, y) for x, y in reversed(halves[seat]))]
