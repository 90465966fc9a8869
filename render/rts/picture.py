"""Putting the layers of the map together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from render.canvas import GOLD
from render.rts import key, strips
from render.rts.drawing.badges import headstone
from render.rts.drawing.board import Board
from render.rts.drawing.window import Box, Window
from render.rts.graves import Grave
from render.rts.layers import buildings, contested, lines, reach
from render.rts.layers.ground import framed, ground, name_mines
from render.rts.layers.models import draw_models, looks_in
from render.rts.layers.placing import Placed, draw_stalks, draw_tokens, place
from render.rts.layers.tokens import token_of
from rules.rts.field import Field
from rules.rts.game import RtsView
from rules.rts.geometry import INCH, Shape, square_of
from rules.rts.orders import Construct
from rules.rts.state import Trail


class DrawnMap(NamedTuple):
    """A drawn board, with what is to be written round it."""

    board: Board
    placed: list[Placed]
    left_out: int = 0
    """Squads for whose tokens there was no room."""
    headings: Sequence[str] = ()
    reworded: Mapping[str, str] = {}
    """Words for the key, where a mark means something particular here."""


def map_scene(
    view: RtsView,
    window: Window,
    squad: int | None = None,
    site: Construct | None = None,
    fight: Window | None = None,
    graves: Sequence[Grave] = (),
) -> DrawnMap:
    field, headings = view.field(), []
    board = ground(window, view.world)
    tokens = {each.id: token_of(field, each) for each in view.world.squads}
    # A squad that has died since it was asked about gets the plain map.
    if chosen := field.squad(squad):
        found = reach.reach_of(field, chosen)
        reach.shade(board, found.cells)
        reach.outline_range(board, field, found)
        tokens[chosen.id] = tokens[chosen.id]._replace(chosen=True)
        headings.append(_reach_in_words(found))
    if fight:
        lines.draw_frame(board, fight)
        # The close-up has no key of its own.
        board.marks |= looks_in(fight, field) | {"token", "stalk"}
    lines.draw_orders(board, field, view.viewer)
    draw_forces(board, field, view.world.trails)
    stones = _place_graves(board, graves)
    if site:
        buildings.draw_site(board, field, site)
        name = field.codex.building(site.kind).name
        headings.append(f"Proposed: {name} in {square_of(Shape(site.x, site.y))}")
    placed, left_out = place(board, field, tokens)
    draw_over_forces(board, field, view.world.trails, placed)
    for sprite, box in stones:
        board.image.paste(sprite, box[:2], sprite)
    return DrawnMap(board, placed, left_out, headings)


def draw_forces(board: Board, field: Field, trails: Sequence[Trail]) -> None:
    """All that tokens must be placed round."""
    contested.draw_zones(board, field)
    lines.draw_moves(board, trails)
    buildings.draw_roofs(board, field)
    draw_models(board, field)


def draw_over_forces(
    board: Board, field: Field, trails: Sequence[Trail], placed: Sequence[Placed]
) -> None:
    lines.draw_attacks(board, trails, [*(each.box for each in placed), *board.taken])
    draw_stalks(board, placed)
    name_mines(board, field.world)
    buildings.draw_plaques(board, field)
    draw_tokens(board, placed)


def _place_graves(board: Board, graves: Sequence[Grave]) -> list[tuple[Image.Image, Box]]:
    """Keeps their ground clear of tokens. One that would cover something goes above or below."""
    window, stones = board.window, []
    for who, at in graves:
        if window.shows(at):
            sprite = headstone(who.seat, who.label, 44 if window.zoomed else 28)
            x, y = window.at(at.x, at.y)
            spots = [board.fit(sprite.size, (x, y + n * sprite.height)) for n in (0, -1, 1, -2, 2)]
            box = next(filter(board.is_clear, spots), spots[0])
            board.taken.append(box)
            board.marks.add("grave")
            stones.append((sprite, box))
    return stones


def bare_page(scene: DrawnMap) -> Image.Image:
    """With nothing under the board."""
    above = [strips.heading(text) for text in scene.headings]
    if scene.left_out:
        advice = "" if scene.board.window.zoomed else ": zoom in"
        above.append(strips.heading(f"No room for {scene.left_out} of the tokens{advice}", GOLD))
    return strips.stacked([*above, framed(scene.board)])


def page(scene: DrawnMap, view: RtsView, names: Sequence[str]) -> Image.Image:
    marks = scene.board.marks | strips.marks_of(view)
    listed = key.entries(marks, view.setup.codex, scene.reworded)
    below = strips.players(view, names), key.draw_key(tuple(listed), view.viewer or 0)
    return strips.stacked([*strips.scores(view), bare_page(scene), *below])


def _reach_in_words(found: reach.Reach) -> str:
    moves = f'can move {found.inches}"'
    if found.hindrance:
        moves = f"cannot move ({found.hindrance})"
    elif found.squad.fleeing:
        moves += " if it regroups"
    shoots = f'shoots {found.range // INCH}"' if found.range else "has no guns"
    return f"{found.squad.label} {moves}, and {shoots}"
