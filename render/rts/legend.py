"""Who is who, and what the marks on this picture mean."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, SIDES, font, printable
from render.rts.brush import lettering, stamp
from render.rts.ground import EDGE, PICTURE_WIDTH
from render.rts.key import ICON, icon
from render.rts.reach import Reach
from render.rts.sides import emblem
from rules.rts.game import RtsView
from rules.rts.geometry import INCH
from rules.rts.orders import Hold

Entry = tuple[str, str]
"""An icon's name, or nothing, and its words."""

_PLAYER_ROW, _KEY_ROW, _KEY_ROWS, _KEY_SIZE = 54, 40, 2, 27
_LONGEST_NAME = 64


def legend(
    view: RtsView, names: Sequence[str], notes: Sequence[Entry], hidden: int, zoomed: bool
) -> list[Image.Image]:
    """Strips to go under the board. Only `notes` add to their height."""
    world, own = view.world, view.viewer or 0
    players = tuple(
        (
            names[seat][:_LONGEST_NAME] if seat < len(names) else "",
            army.chapter[:_LONGEST_NAME] or army.faction,
            world.players[seat].out,
        )
        for seat, army in enumerate(view.setup.armies)
    )
    strips = [_key(tuple(notes), own, 1, 32, True)] if notes else []
    strips.append(_players(players, None if world.outcome else world.seat))
    advice = "" if zoomed else ": zoom in"
    entries = [("", f"{hidden} unlabelled{advice}")] if hidden else []
    return [*strips, _key((*entries, *_entries(view)), own, _KEY_ROWS, _KEY_SIZE, False)]


def reach_notes(reach: Reach) -> list[Entry]:
    label = reach.squad.label
    moves = f'{label} can move up to {reach.inches}"'
    if reach.squad.fleeing:
        moves += " if it regroups"
    shoots = f'shoots {reach.range // INCH}" from here'
    return [
        ("", f"{label} cannot move: {reach.hindrance}") if reach.hindrance else ("reach", moves),
        ("range", shoots) if reach.range else ("", "it has no guns"),
    ]


def _entries(view: RtsView) -> list[Entry]:
    """Only what the game has just now, the least obvious first in case not all of it fits."""
    world, codex = view.world, view.setup.codex
    squads, kinds = world.squads, {trail.kind for trail in world.trails}
    hulls = {kind.key: kind.hull_points for kind in codex.buildings}
    terrain = {feature.kind for feature in world.terrain}
    entries = (
        ("fighter", "fighter", bool(squads)),
        ("miner", "miner", bool(squads)),
        ("engaged", "melee", any(squad.foes for squad in squads)),
        ("fleeing", "fleeing", any(squad.fleeing for squad in squads)),
        ("moved", "moved", "move" in kinds),
        ("fired", "fired", "fire" in kinds),
        ("charged", "charged", "charge" in kinds),
        ("order", "order", any(not isinstance(squad.task, Hold) for squad in squads)),
        ("garrison", "inside", any(squad.inside is not None for squad in squads)),
        ("hull", "hull", any(b.wounds < hulls[b.kind] for b in world.buildings)),
        ("unfinished", "unbuilt", any(building.turns_left for building in world.buildings)),
        ("mine", "mine", bool(world.mines)),
        *((kind, kind, kind in terrain) for kind in ("wood", "ruin", "rock", "wreck", "crater")),
    )
    return [(name, words) for name, words, present in entries if present]


@lru_cache(maxsize=16)
def _players(players: tuple[tuple[str, str, bool], ...], on_turn: int | None) -> Image.Image:
    rows, width = (len(players) + 1) // 2, (PICTURE_WIDTH - EDGE) // 2
    image = Image.new("RGB", (PICTURE_WIDTH, rows * _PLAYER_ROW + EDGE), PAPER)
    pen, bold, plain = ImageDraw.Draw(image), font(32, "Bold"), font(27, "Semibold")
    for seat, (name, army, out) in enumerate(players):
        left, top = EDGE + seat % 2 * width, EDGE + seat // 2 * _PLAYER_ROW
        box = left, top, left + width - EDGE, top + _PLAYER_ROW - 7
        pen.rounded_rectangle(box, 8, PANEL, GOLD if seat == on_turn else None, 2)
        stamp(image, emblem(seat, 14), (left + 28, top + 24))
        room, army = width - 84, "out" if out else army
        name = _shortened(name, bold, max(190, room - plain.getlength(printable(army))))
        name = name or f"Player {seat + 1}"
        used = bold.getlength(name)
        pen.text((left + 54, top + 35), name, MUTED if out else SIDES[seat], bold, "ls")
        pen.text(
            (left + 66 + used, top + 35), _shortened(army, plain, room - used), INK, plain, "ls"
        )
    return image


def _shortened(text: str, face: ImageFont.FreeTypeFont, width: float) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    text = printable("".join(filter(str.isprintable, spaced))).strip()
    if face.getlength(text) <= width + 1:
        return text
    while text and face.getlength(f"{text}…") > width:
        text = text[:-1].rstrip()
    return f"{text}…"


@lru_cache(maxsize=32)
def _key(entries: tuple[Entry, ...], seat: int, rows: int, size: int, grows: bool) -> Image.Image:
    spots, x, row = [], EDGE, 0
    for name, text in entries:
        words = lettering(text, size, INK if grows else MUTED if name else GOLD, 0, "Semibold")
        width = words.width + (ICON + 4 if name else 0)
        if x + width > PICTURE_WIDTH - EDGE:
            x, row = EDGE, row + 1
        spots.append((name, words, x, row))
        x += width + 16
    rows = row + 1 if grows else rows
    image = Image.new("RGB", (PICTURE_WIDTH, rows * _KEY_ROW + 6), PAPER)
    for name, words, x, row in spots:
        y = row * _KEY_ROW + _KEY_ROW // 2 + (6 if grows else 0)
        if row < rows:
            if name:
                image.paste(icon(name, seat), (x, y - ICON // 2))
            stamp(image, words, (x + (ICON + 4 if name else 0) + words.width // 2, y))
    return image
