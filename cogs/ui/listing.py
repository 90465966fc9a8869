"""A list that may be too long for a message."""

from collections.abc import Sequence

from cogs.ui.card import Card
from cogs.ui.text import paginate, plain

_ROOM = 3000


def listing(title: str, lines: Sequence[str], accent: int, filename: str) -> Card:
    """As many lines as fit, and all of them in a file if that is not all."""
    bullets = [f"- {plain(line)}" for line in lines]
    card = Card(f"### {title}", accent).text(*paginate(bullets, _ROOM)[:1])
    if len("\n".join(bullets)) > _ROOM:
        card.text("-# The whole list is in this file.")
        card.download(filename, "\n".join(lines).encode())
    return card
