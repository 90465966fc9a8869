"""The table of a Swiss or a league."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.canvas import GOLD, INK, MUTED, PANEL, PAPER, font
from render.tournaments.marks import LIVE, MARGIN, UNPLAYED, WIDTH, name_of, plate, write_name
from rules.tournaments.overview import CompetitionView
from rules.tournaments.tables import TableRow

ROWS_ON_A_PAGE = 16
_ROW = 38
_PLACE, _NAME, _RECORD, _POINTS, _LATEST = 30, 58, 400, 490, WIDTH - MARGIN - 8
_NAME_ROOM = 285


def heading(view: CompetitionView) -> str:
    latest = view.rounds[-1].number if view.rounds else 0
    return "Final table" if view.is_over else f"Round {latest} of {view.planned_rounds}"


def latest_mark(view: CompetitionView, row: TableRow) -> str:
    """How the entrant stands in the latest round."""
    pairings = (shown.pairing for each in view.rounds[-1:] for shown in each.pairings)
    pairing = next((each for each in pairings if row.entrant in each.sides), None)
    if pairing is None:
        return "left" if row.has_dropped else ""
    if (decision := pairing.decision) is None:
        return LIVE
    if decision.how == "bye":
        return "bye"
    if decision.winner == row.entrant:
        return UNPLAYED.get(decision.how, "won")
    if decision.how in ("walkover", "no-show"):
        return "abs"
    return "drew" if decision.is_draw else "lost"


def draw_rows(view: CompetitionView, rows: Sequence[TableRow], names: Sequence[str]) -> Image.Image:
    image = Image.new("RGB", (WIDTH, _ROW * (len(rows) + 1) + 6), PAPER)
    pen, small, y = ImageDraw.Draw(image), font(22, "Semibold"), _ROW // 2 + 2
    pen.text((MARGIN, y), heading(view), GOLD, font(24, "Semibold"), "lm")
    pen.text((_RECORD, y), "W–D–L", MUTED, small, "mm")
    pen.text((_POINTS, y), "Points", MUTED, small, "mm")
    if view.rounds:
        pen.text((_LATEST, y), f"Rd {view.rounds[-1].number}", MUTED, small, "rm")
    for row in rows:
        y += _ROW
        pen.rounded_rectangle((MARGIN, y - 17, WIDTH - MARGIN, y + 17), 6, PANEL)
        pen.text((_PLACE, y), str(row.place), MUTED, font(24, "Semibold"), "mm")
        write_name(
            pen,
            (_NAME, y),
            name_of(names, row.entrant),
            _NAME_ROOM,
            26,
            is_bold=row.entrant == view.champion,
            is_faint=row.has_dropped,
            is_struck=row.has_dropped,
        )
        pen.text((_RECORD, y), f"{row.wins}–{row.draws}–{row.losses}", INK, font(24), "mm")
        pen.text((_POINTS, y), str(row.points), INK, font(26, "Bold"), "mm")
        if (mark := latest_mark(view, row)) == LIVE:
            plate(pen, _LATEST + 3, y, mark, INK)
        else:
            pen.text((_LATEST, y), mark, MUTED, font(22), "rm")
    return image
