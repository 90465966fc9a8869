"""One turn as a run of boards: how it stood, the moves, the attacks, and the losses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from render.rts import strips
from render.rts.drawing.badges import toll
from render.rts.drawing.board import Board
from render.rts.drawing.window import WHOLE, Point, middle_of
from render.rts.layers import lines
from render.rts.layers.ground import ground
from render.rts.layers.placing import Placed, place
from render.rts.layers.tokens import token_of
from render.rts.losses import Loss, losses_between, new_trails
from render.rts.picture import draw_forces, draw_over_forces
from rules.rts.field import Field, middle
from rules.rts.game import RtsView
from rules.rts.state import Building, Trail, World

_MOVE_STEPS, _ATTACK_STEPS = 4, 2
_STILL, _STEP, _ATTACKS, _LOSSES, _SPENDING = 600, 130, 900, 1800, 1200
"""In milliseconds."""


class Beat(NamedTuple):
    view: RtsView
    board: Board
    caption: str
    milliseconds: int


def beats_of_turns(views: Sequence[RtsView], names: Sequence[str]) -> Iterator[Beat]:
    first = _tokens(views[0].field(), [])
    for before, after in pairwise(views):
        last = _tokens(after.field(), first)
        if before.on_turn is None:  # Under turns together, all spend before anyone moves.
            caption = f"Round {before.world.turn}{': spending' if after.world.to_play else ''}"
            yield Beat(before, _board(after.field(), [], last), caption, _SPENDING)
        else:
            yield from _beats(before, after, names, first, last)
        first = last


def _beats(
    before: RtsView, after: RtsView, names: Sequence[str], first: list[Placed], last: list[Placed]
) -> Iterator[Beat]:
    word = "Round" if before.setup.together else "Turn"
    title = f"{word} {before.world.turn}, {strips.name_of(names, before.world.seat)}"
    trails = new_trails(before.world, after.world)
    moves = [trail for trail in trails if trail.kind == "move" and trail.seat == before.world.seat]
    attacks = [trail for trail in trails if trail.kind != "move"]
    start, end = before.field(), after.field()
    yield Beat(before, _board(start, [], first), title, _STILL)

    moved, placed = start, first
    for step in range(1, _MOVE_STEPS + 1) if moves or attacks else ():
        share = step / _MOVE_STEPS
        moved = Field(before.setup, _part_way(before.world, after.world, share))
        placed = _slid(first, last, before.world.seat, share)
        if moves:
            board = _board(moved, _grown(moves, share), placed)
            yield Beat(before, board, f"{title}: moves", _STEP)
    for step in range(1, _ATTACK_STEPS + 1) if attacks else ():
        board = _board(moved, moves, placed)
        # Over the tokens for once: in a crowd they would hide what this frame is for.
        lines.draw_attacks(board, _grown(attacks, step / _ATTACK_STEPS), [], bold=True)
        milliseconds = _ATTACKS if step == _ATTACK_STEPS else _STEP
        yield Beat(before, board, f"{title}: attacks", milliseconds)

    board, losses = _board(end, trails, last), losses_between(before.world, after.world)
    for loss in losses:
        _draw_loss(board, loss, last)
    caption = f"{title}: {'losses' if losses else 'no losses'}"
    yield Beat(before, board, caption, _LOSSES if losses else _STILL)


def _tokens(field: Field, earlier: list[Placed]) -> list[Placed]:
    board = ground(WHOLE, field.world)
    draw_forces(board, field, [])
    tokens = {squad.id: token_of(field, squad) for squad in field.world.squads}
    return place(board, field, tokens, earlier)[0]


def _board(field: Field, trails: Sequence[Trail], placed: Sequence[Placed]) -> Board:
    board = ground(WHOLE, field.world)
    draw_forces(board, field, trails)
    draw_over_forces(board, field, trails, placed)
    return board


def _between(start: Point, end: Point, share: float) -> Point:
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
    )


def _grown(trails: Sequence[Trail], share: float) -> list[Trail]:
    return [replace(trail, end=_between(trail.start, trail.end, share)) for trail in trails]


def _part_way(before: World, after: World, share: float) -> World:
    """Only the side on turn has moved, and nobody has fallen yet."""
    world, ends = before.copy(), {squad.id: squad.models for squad in after.squads}
    for squad in world.squads:
        if squad.seat == before.seat and squad.id in ends:
            goals = ends[squad.id]
            for number, model in enumerate(squad.models):
                goal = goals[min(number, len(goals) - 1)]
                model.x, model.y = _between((model.x, model.y), (goal.x, goal.y), share)
    return world


def _slid(first: list[Placed], last: list[Placed], seat: int, share: float) -> list[Placed]:
    ends, slid = {each.squad: each for each in last}, []
    for each in first:
        if each.token.seat == seat and (end := ends.get(each.squad)):
            left, top = _between(each.box[:2], end.box[:2], share)
            box = left, top, left + each.sprite.width, top + each.sprite.height
            slid.append(each._replace(box=box, anchor=_between(each.anchor, end.anchor, share)))
        else:
            slid.append(each)
    return slid


def _draw_loss(board: Board, loss: Loss, placed: list[Placed]) -> None:
    """Over the top of its token, to leave the label showing; or where it fell."""
    here = middle(loss.unit)
    x, y = WHOLE.at(here.x, here.y)
    for each in placed:
        if each.squad == loss.unit.id:
            x, y = middle_of(each.box)[0], each.box[1] + 10
    if isinstance(loss.unit, Building):
        y -= WHOLE.length(loss.unit.half)
    board.pin(toll(loss.kind, f"−{loss.number}", 32), (x, y))
    board.marks.add(loss.kind)
