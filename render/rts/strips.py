"""The strips above and below the board: a heading, and who is who."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, SIDES, Colour, fitted, font
from render.rts.drawing.badges import team_badge
from render.rts.drawing.brush import lettering, stamp
from render.rts.drawing.sides import emblem, rimmed_team
from render.rts.layers.ground import EDGE, PICTURE_WIDTH
from rules.rts import teams
from rules.rts.game import RtsView
from rules.rts.skirmish import scoring

_PLAYER_ROW, _HEADING_ROW, _SCORE_ROW = 54, 54, 72


def stacked(strips: Sequence[Image.Image]) -> Image.Image:
    image, y = Image.new("RGB", (strips[0].width, sum(strip.height for strip in strips))), 0
    for strip in strips:
        image.paste(strip, (0, y))
        y += strip.height
    return image


@lru_cache(maxsize=16)
def heading(text: str, colour: Colour = INK) -> Image.Image:
    image, face = Image.new("RGB", (PICTURE_WIDTH, _HEADING_ROW), PAPER), font(40, "Bold")
    text = fitted(text, face, PICTURE_WIDTH - 2 * EDGE)
    ImageDraw.Draw(image).text((PICTURE_WIDTH / 2, 42), text, colour, face, "ms")
    return image


def scores(view: RtsView) -> list[Image.Image]:
    """A skirmish's target, and each side's emblems and score. Nothing in other campaigns."""
    if not view.setup.skirmish:
        return []
    image, y = Image.new("RGB", (PICTURE_WIDTH, _SCORE_ROW), PANEL), _SCORE_ROW // 2
    target = scoring.target_with(view.setup, len(scoring.contested(view.world)))
    title = lettering(f"First to {target} wins", 46, GOLD)
    stamp(image, title, (2 * EDGE + title.width // 2, y))
    x = PICTURE_WIDTH - 2 * EDGE
    for side in reversed(teams.line_up(view.setup)):
        figure = lettering(str(view.world.players[side[0]].score), 56, INK)
        for sprite in (figure, *(emblem(seat, 15) for seat in reversed(side))):
            stamp(image, sprite, (x - sprite.width // 2, y))
            x -= sprite.width
        x -= 4 * EDGE
    return [image]


def name_of(names: Sequence[str], seat: int, width: float = 300, size: int = 34) -> str:
    name = fitted(names[seat], font(size, "Bold"), width) if seat < len(names) else ""
    return name or f"Player {seat + 1}"


def marks_of(view: RtsView) -> set[str]:
    """Those that `players` draws."""
    return set() if view.on_turn is None else {"on-turn"}


def players(view: RtsView, names: Sequence[str]) -> Image.Image:
    world = view.world
    armies = tuple(
        "" if player.out else army.chapter or army.faction
        for player, army in zip(world.players, view.setup.armies, strict=True)
    )
    line_up = tuple(teams.line_up(view.setup)) if teams.has_allies(view.setup) else ()
    return _players(tuple(names), armies, view.on_turn, line_up, rimmed_team(view.setup))


@lru_cache(maxsize=16)
def _players(
    names: tuple[str, ...],
    armies: tuple[str, ...],
    on_turn: int | None,
    line_up: tuple[tuple[int, ...], ...],
    rimmed: int,
) -> Image.Image:
    """A player who is out has no army. Each team starts a row, with its badge in the margin."""
    groups = line_up or (tuple(range(len(armies))),)
    rows = [
        (number, group[first : first + 2])
        for number, group in enumerate(groups, 1)
        for first in range(0, len(group), 2)
    ]
    margin = _PLAYER_ROW if line_up else 0
    width = (PICTURE_WIDTH - EDGE - margin) // 2
    image = Image.new("RGB", (PICTURE_WIDTH, len(rows) * _PLAYER_ROW + EDGE), PAPER)
    corners: dict[int, tuple[int, int]] = {}
    for row, (number, seats) in enumerate(rows):
        top = EDGE + row * _PLAYER_ROW
        corners |= {seat: (EDGE + margin + n * width, top) for n, seat in enumerate(seats)}
        if line_up:
            stamp(image, team_badge(number, 22, number == rimmed), (EDGE + 23, top + 24))
    pen, bold, plain = ImageDraw.Draw(image), font(34, "Bold"), font(30, "Semibold")
    for seat, army in enumerate(armies):
        left, top = corners[seat]
        box = left, top, left + width - EDGE, top + _PLAYER_ROW - 7
        pen.rounded_rectangle(box, 8, PANEL, GOLD if seat == on_turn else None, 3)
        stamp(image, emblem(seat, 14), (left + 28, top + 24))
        room, words = width - 84, fitted(army or "out", plain, width)
        name = name_of(names, seat, max(190, room - plain.getlength(words)))
        used = bold.getlength(name)
        pen.text((left + 54, top + 35), name, SIDES[seat] if army else MUTED, bold, "ls")
        pen.text((left + 66 + used, top + 35), fitted(words, plain, room - used), INK, plain, "ls")
    return image
