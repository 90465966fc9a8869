"""A tournament's picture. `names` are by entrant, and pages count from 0."""

from collections.abc import Collection, Sequence

from PIL import Image, ImageDraw

from render.canvas import GOLD, MUTED, PAPER, as_png, font, wrap
from render.lettering import squeezed
from render.tournaments import bracket, layout, table
from render.tournaments.marks import LIVE, MARGIN, MEANINGS, WIDTH, name_of
from rules.names import shorten
from rules.tournaments.model import Pairing
from rules.tournaments.overview import CompetitionView
from rules.tournaments.tables import TableRow

ALT_LIMIT = 256

_LINE = 26
_UNPLAYED = {"walkover": " by walkover", "awarded": " by award", "time": " on time"}


def page_count(view: CompetitionView) -> int:
    if view.is_bracket:
        return len(layout.pages(view))
    return -(-len(view.table) // table.ROWS_ON_A_PAGE)


def main_page(view: CompetitionView) -> int:
    """The one for the card: a table's top, or a bracket's with most live games, or its last."""
    if not view.is_bracket:
        return 0
    live = [
        sum(shown.pairing.is_open for block in blocks for shown in block.pairings())
        for blocks in layout.pages(view)
    ]
    return live.index(max(live)) if any(live) else len(live) - 1


def draw(view: CompetitionView, names: Sequence[str], page: int = 0) -> bytes:
    """A PNG. A page that there is not, as after a correction, gives the nearest."""
    return as_png(compose(view, names, page))


def compose(view: CompetitionView, names: Sequence[str], page: int = 0) -> Image.Image:
    page = _nearest(view, page)
    parts = [] if view.champion is None else [_banner(name_of(names, view.champion))]
    if view.is_bracket:
        blocks = layout.pages(view)[page]
        parts += [bracket.draw_block(block, names) for block in blocks]
        marks = {mark for block in blocks for mark in bracket.marks_in(block)}
    else:
        rows = _rows(view, page)
        parts.append(table.draw_rows(view, rows, names))
        marks = {table.latest_mark(view, row) for row in rows}
    parts.append(_footer(marks, _page_words(view, page)))
    image, top = Image.new("RGB", (WIDTH, sum(part.height for part in parts))), 0
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    return image


def alt_text(view: CompetitionView, names: Sequence[str], page: int = 0) -> str:
    """The most telling facts first, as many whole ones as Discord has room for."""
    page = _nearest(view, page)
    what = "Bracket" if view.is_bracket else table.heading(view)
    facts = [", ".join(filter(None, [what, _page_words(view, page).lower()]))]
    if view.champion is not None:
        facts.append(f"Champion: {names[view.champion]}")
    if view.is_bracket:
        shown = (each for block in layout.pages(view)[page] for each in block.pairings())
        latest_first = sorted(shown, key=lambda each: (not each.pairing.is_open, -each.number))
        facts += filter(None, (_pairing_words(each.pairing, names) for each in latest_first))
    else:
        facts += [_row_words(view, row, names) for row in _rows(view, page)]
    more = " The text view has the rest."
    text = ""
    for fact in facts:
        if len(f"{text} {fact}.") > ALT_LIMIT - len(more):
            return shorten(text + more, ALT_LIMIT)
        text = f"{text} {fact}.".lstrip()
    return text


def _nearest(view: CompetitionView, page: int) -> int:
    return max(0, min(page, page_count(view) - 1))


def _rows(view: CompetitionView, page: int) -> Sequence[TableRow]:
    return view.table[page * table.ROWS_ON_A_PAGE : (page + 1) * table.ROWS_ON_A_PAGE]


def _page_words(view: CompetitionView, page: int) -> str:
    pages = page_count(view)
    return f"Page {page + 1} of {pages}" if pages > 1 else ""


def _banner(champion: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, 52), GOLD)
    text, face = squeezed(f"Champion: {champion}", 34, "Black", WIDTH - 4 * MARGIN)
    ImageDraw.Draw(image).text((WIDTH // 2, 26), text, PAPER, face, "mm")
    return image


def _footer(marks: Collection[str], page_words: str) -> Image.Image:
    notes = [page_words, *(meaning for mark, meaning in MEANINGS.items() if mark in marks)]
    text = " · ".join(filter(None, notes))
    lines = wrap(text, font(22), WIDTH - 2 * MARGIN) if text else []
    image = Image.new("RGB", (WIDTH, _LINE * len(lines) + MARGIN), PAPER)
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((MARGIN, _LINE * number), line, MUTED, font(22))
    return image


def _pairing_words(pairing: Pairing, names: Sequence[str]) -> str:
    both, decision = [names[entrant] for entrant in pairing.entrants], pairing.decision
    if decision is None or not both:
        return f"Live: {' v '.join(both)}" if pairing.is_open else ""
    if pairing.winner is None:
        return f"Absent: {' and '.join(both)}"
    if pairing.loser is None:
        return f"{both[0]} had a bye"
    return f"{names[pairing.winner]} beat {names[pairing.loser]}{_UNPLAYED.get(decision.how, '')}"


def _row_words(view: CompetitionView, row: TableRow, names: Sequence[str]) -> str:
    state = ", playing" if table.latest_mark(view, row) == LIVE else ""
    return f"{row.place}: {names[row.entrant]}, {row.points} points{state}"
