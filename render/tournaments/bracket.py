"""One block of a knockout or a double elimination."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, blend, font
from render.lettering import squeezed
from render.tournaments.layout import HEADING, PITCH, BracketBlock, BracketBranch
from render.tournaments.marks import LIVE, MARGIN, UNPLAYED, WIDTH, name_of, plate, write_name
from rules.tournaments.model import Pairing
from rules.tournaments.overview import ShownPairing

_HALF = 32
"""Of a pairing's height: one side's."""
_GAP, _SEED = 14, 30
_BOX_WIDTHS = {1: 400, 2: 285, 3: 185, 4: 204}
"""By the number of rounds. Where they overlap, the boxes can be wider."""
_LINE = blend(PAPER, MUTED, 0.7)


def heading(block: BracketBlock) -> str:
    """As "Winners' round 1 › semi-final › final"."""
    first, *later = (each.name for each in block.rounds)
    if block.section == "final":
        return " › ".join([first, *later])
    owner = first.partition("' ")[0] + "' "
    return " › ".join([first, *(name.removeprefix(owner) for name in later)])


def marks_in(block: BracketBlock) -> set[str]:
    return {_mark(shown.pairing, side) for shown in block.pairings() for side in (0, 1)}


def draw_block(block: BracketBlock, names: Sequence[str]) -> Image.Image:
    image = Image.new("RGB", (WIDTH, block.height), PAPER)
    pen, (lefts, width) = ImageDraw.Draw(image), _columns(block)
    text, face = squeezed(heading(block), 24, "Semibold", WIDTH - 2 * MARGIN)
    pen.text((MARGIN, HEADING // 2), text, GOLD, face, "lm")

    def draw(branch: BracketBranch, column: int, top: int) -> int:
        """Returns the height of its middle."""
        left, middle = lefts[column], top + branch.rows * PITCH // 2
        for feeder in branch.feeders:
            start = lefts[column - 1] + width, draw(feeder, column - 1, top)
            _join(pen, start, (left, middle))
            top += feeder.rows * PITCH
        _draw_box(pen, branch.shown, names, left, left + width, middle)
        return middle

    top = HEADING
    for branch in block.branches:
        draw(branch, len(lefts) - 1, top)
        top += branch.rows * PITCH
    return image


def _columns(block: BracketBlock) -> tuple[list[int], int]:
    """Each round's left, and the width of all.

    Four rounds are too many for plain columns, so from the third on a pairing stands in the gap
    between the two that feed it.
    """
    count = len(block.rounds)
    overlaps, width = count > 3, _BOX_WIDTHS[count]
    lefts = [MARGIN + column * (width + _GAP) for column in range(2 if overlaps else count)]
    if overlaps:
        step = (WIDTH - MARGIN - width - lefts[1]) // (count - 2)
        lefts += [lefts[1] + step * column for column in range(1, count - 1)]
    return lefts, width


def _join(pen: ImageDraw.ImageDraw, start: tuple[int, int], end: tuple[int, int]) -> None:
    """From one box's right to the next one's left, or into its top or bottom if they overlap."""
    is_apart = start[0] < end[0]
    bend = start[0] + (_GAP // 2 if is_apart else 2 * _GAP)
    pen.line([start, (bend, start[1]), (bend, end[1]), *([end] if is_apart else [])], _LINE, 3)


def _draw_box(
    pen: ImageDraw.ImageDraw,
    shown: ShownPairing,
    names: Sequence[str],
    left: int,
    right: int,
    middle: int,
) -> None:
    pairing = shown.pairing
    outline = INK if pairing.is_open else None
    pen.rounded_rectangle((left, middle - _HALF, right, middle + _HALF), 6, PANEL, outline, 2)
    pen.line((left + 4, middle, right - 4, middle), PAPER, 2)
    for side, entrant in enumerate(pairing.sides):
        y = middle + (_HALF // 2 if side else -_HALF // 2)
        if entrant is None:
            pen.text((left + _SEED, y), _vacancy(shown, side), MUTED, font(22, "It"), "lm")
            continue
        mark, has_won, end = _mark(pairing, side), pairing.winner == entrant, right - 4.0
        if mark and has_won:
            end = plate(pen, end, y, mark, GOLD)
        elif mark:
            pen.text((end - 7, y), mark, MUTED, font(22), "rm")
            end -= font(22).getlength(mark) + 7
        pen.text((left + _SEED / 2 + 1, y), str(entrant + 1), MUTED, font(20), "mm")
        write_name(
            pen,
            (left + _SEED, y),
            name_of(names, entrant),
            end - left - _SEED - 3,
            24,
            is_bold=has_won,
            is_faint=pairing.decision is not None and not has_won,
            is_struck=mark == "abs",
        )
    if pairing.is_open:  # On the edge, where it takes no room from the names.
        pen.rounded_rectangle((right - 54, middle - _HALF - 13, right, middle - _HALF + 6), 4, INK)
        pen.text((right - 27, middle - _HALF - 4), LIVE, PAPER, font(20, "Black"), "mm")


def _mark(pairing: Pairing, side: int) -> str:
    decision, entrant = pairing.decision, pairing.sides[side]
    if decision is None or entrant is None or decision.how == "bye":
        return ""
    if decision.winner == entrant:
        return UNPLAYED.get(decision.how) or str(decision.score[side])
    if decision.how in ("walkover", "no-show"):
        return "abs"
    return str(decision.score[side]) if decision.how == "played" else ""


def _vacancy(shown: ShownPairing, side: int) -> str:
    if shown.pairing.decision:
        return "bye"
    if shown.pairing.section == "final":
        return "from the losers'" if side else "from the winners'"
    return "from winners'" if shown.feeds and shown.feeds[side].takes_loser else ""
