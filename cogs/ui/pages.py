"""Text too long for one message."""

from collections.abc import Iterable

from cogs.ui.card import GREY, Card, button
from cogs.ui.routes import control
from cogs.ui.text import paginate

PAGE_LENGTH = 3000
LAST = -1


def paged(title: str, blocks: Iterable[str], page: int, route: str, *arguments: object) -> Card:
    """One page, with buttons that call `route` with the arguments and a page number."""
    pages = paginate(blocks, PAGE_LENGTH) or ["Nothing has happened yet."]
    page = len(pages) - 1 if page == LAST else max(0, min(page, len(pages) - 1))
    card = Card(f"### {title}", GREY).text(pages[page])
    if len(pages) > 1:
        card.text(f"-# Page {page + 1} of {len(pages)}")
        # Of two buttons for one page, the later label wins.
        labels = {0: "First", page - 1: "Earlier", len(pages) - 1: "Last", page + 1: "Later"}
        others = [
            number for number in sorted(labels) if number != page and 0 <= number < len(pages)
        ]
        card.buttons(*(button(labels[n], control(route, *arguments, n)) for n in others))
    return card
