"""Text too long for one message."""

from collections.abc import Iterable

from cogs.ui.card import GREY, Button, Card, button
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
        last = len(pages) - 1
        turns = {"First": 0, "Earlier": page - 1, "Later": page + 1, "Last": last}
        card.buttons(*steps(turns, page, last, route, *arguments))
    return card


def steps(
    turns: dict[str, int], here: int, last: int, route: str, *arguments: object
) -> list[Button]:
    """One that leads nowhere is disabled, not left out, so that none moves under the thumb."""
    within = {label: max(0, min(number, last)) for label, number in turns.items()}
    return [
        button(label, control(route, *arguments, number), enabled=number != here)
        for label, number in within.items()
    ]
