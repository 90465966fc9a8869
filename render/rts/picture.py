"""Putting the layers of the map together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from render.canvas import GOLD
from render.rts import crowding, key, strips
from render.rts.allies import with_allied_plans
from render.rts.drawing.badges import headstone
from render.rts.drawing.board import Board
from render.rts.drawing.sides import rimmed_team
from render.rts.drawing.window import Window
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
    has_orders: bool = True,
) -> DrawnMap:
    field, headings = with_allied_plans(view), []
    board, trails = ground(window, view.world), crowding.trails_in(window, view.world)
    board.crowded = crowding.is_crowded(view.world)
    lean = not board.shows_models
    tokens = {s.id: token_of(field, s)._replace(lean=lean) for s in field.world.squads}
    # A squad that has died since it was asked about gets the plain map.
    if chosen := field.squad(squad):
        found = reach.reach_of(field, chosen)
        reach.shade(board, found.cells)
        reach.outline_range(board, field, found)
        tokens[chosen.id] = tokens[chosen.id]._replace(chosen=True, lean=False)
        headings.append(_reach_in_words(found))
    if fight:
        lines.draw_frame(board, fight)
        # Unless it is crowded, the close-up has no key of its own.
        board.marks |= {"token"} if board.crowded else looks_in(fight, field) | {"token", "stalk"}
    if has_orders:
        lines.draw_orders(board, field, view.viewer)
    draw_forces(board, field, trails)
    if chosen and not board.shows_models:
        draw_models(board, field, [chosen])
    _place_graves(board, graves)
    if site:
        buildings.draw_site(board, field, site)
        name = field.codex.building(site.kind).name
        headings.append(f"Proposed: {name} in {square_of(Shape(site.x, site.y))}")
    placed, left_out = place(board, field, tokens)
    draw_over_forces(board, field, trails, placed)
    return DrawnMap(board, placed, left_out, headings)


def draw_forces(board: Board, field: Field, trails: Sequence[Trail]) -> None:
    """All that tokens must be placed round."""
    contested.draw_zones(board, field)
    lines.draw_moves(board, trails)
    buildings.draw_roofs(board, field)
    if board.shows_models:
        draw_models(board, field)


def draw_over_forces(
    board: Board, field: Field, trails: Sequence[Trail], placed: Sequence[Placed]
) -> None:
    lines.draw_attacks(board, trails, [*(each.box for each in placed), *board.taken])
    draw_stalks(board, placed)
    name_mines(board, field.world)
    buildings.draw_plaques(board, field)
    draw_tokens(board, placed)
    for sprite, box in board.on_top:
        board.image.paste(sprite, box[:2], sprite)


def _place_graves(board: Board, graves: Sequence[Grave]) -> None:
    """Keeps their ground clear of tokens. One that would cover something goes above or below."""
    window = board.window
    for who, at in graves:
        if window.shows(at):
            sprite = headstone(who.seat, who.label, 44 if window.zoomed else 28)
            x, y = window.at(at.x, at.y)
            spots = [board.fit(sprite.size, (x, y + n * sprite.height)) for n in (0, -1, 1, -2, 2)]
            board.keep_on_top(sprite, next(filter(board.is_clear, spots), spots[0]))
            board.marks.add("grave")


def bare_page(scene: DrawnMap) -> Image.Image:
    """With nothing under the board."""
    above = [strips.heading(text) for text in scene.headings]
    if scene.left_out:
        advice = "" if scene.board.window.zoomed else ": zoom in"
        above.append(strips.heading(f"No room for {scene.left_out} of the tokens{advice}", GOLD))
    return strips.stacked([*above, framed(scene.board)])


def close_up_page(scene: DrawnMap, view: RtsView) -> Image.Image:
    """It goes under the whole map, so it keys only what that one's key may lack."""
    marks = scene.board.marks & crowding.DETAILS if scene.board.crowded else set()
    return strips.stacked([bare_page(scene), *([key_to(marks, view, small=True)] if marks else [])])


def key_to(
    marks: set[str], view: RtsView, reworded: Mapping[str, str] = {}, small: bool = False
) -> Image.Image:
    words = {"rim": f"team {rimmed_team(view.setup)}", **reworded}
    listed = tuple(key.entries(marks, view.setup.codex, words))
    return key.draw_key(listed, view.viewer or 0, small)


def page(scene: DrawnMap, view: RtsView, names: Sequence[str]) -> Image.Image:
    marks = scene.board.marks | strips.marks_of(view)
    below = strips.players(view, names), key_to(marks, view, scene.reworded, scene.board.crowded)
    return strips.stacked([*strips.scores(view), bare_page(scene), *below])


def _reach_in_words(found: reach.Reach) -> str:
    moves = f'can move {found.inches}"'
    if found.hindrance:
        moves = f"cannot move ({found.hindrance})"
    elif found.squad.fleeing:
        moves += " if it regroups"
    shoots = f'shoots {found.range // INCH}"' if found.range else "has no guns"
    return f"{found.squad.label} {moves}, and {shoots}"
