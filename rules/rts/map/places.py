"""Reading a place: a square of the map such as C4, or a label such as M2."""

import re

from rules import names
from rules.errors import BadInput
from rules.rts.field import Field, middle
from rules.rts.geometry import SQUARE, Shape, on_board
from rules.rts.state import Mine, Unit

_SQUARE = re.compile(r"([a-z])(\d{1,3})(nw|ne|sw|se|n|s|e|w)?")


def labelled(field: Field, text: str) -> Unit | Mine | None:
    wanted = names.fold(text.strip().partition(" ")[0]), names.fold(text)
    things: list[Unit | Mine] = [*field.units.values(), *field.world.mines]
    return next((thing for thing in things if thing.label.lower() in wanted), None)


def thing_at(field: Field, text: str) -> Unit | Mine:
    if thing := labelled(field, text):
        return thing
    shown = names.shorten(names.tidy(text), 20)
    raise BadInput(f'Nothing on the map is labelled "{shown}". Labels look like S3, HQ1 or M2.')


def point_at(field: Field, text: str) -> Shape:
    """The middle of a label or a square, or of one part of a square, as in "C4 ne"."""
    if thing := labelled(field, text):
        return Shape(thing.x, thing.y) if isinstance(thing, Mine) else middle(thing)
    shown = names.shorten(names.tidy(text), 20)
    found = _SQUARE.fullmatch(names.fold(text))
    if not found:
        raise BadInput(
            f'"{shown}" is not a place. Give a square such as C4, or a label such as M2.'
        )
    letter, number, part = found.groups("")
    x = (
        (ord(letter) - ord("a")) * SQUARE
        + SQUARE // 2
        + (("e" in part) - ("w" in part)) * SQUARE // 3
    )
    y = (int(number) - 1) * SQUARE + SQUARE // 2 + (("s" in part) - ("n" in part)) * SQUARE // 3
    if not on_board(Shape(x, y)):
        raise BadInput(f"{shown} is off the board, and no label either. Squares run from A1 to L8.")
    return Shape(x, y)
