"""Ladders on a card, whether they are the all-time ones or a season's."""

from collections.abc import Sequence

from cogs.games.results import ladder_title, record_words
from cogs.ui.card import Button, Card, button
from cogs.ui.routes import control
from cogs.ui.text import plain
from referee.guild.ladder import LADDERS, Rung

_KEPT_FREE = 500
"""Characters, for what follows them on the card."""


def lines(rungs: Sequence[Rung], ladder: str) -> list[str]:
    return [
        f"{place}. **{plain(each.name)}** {each.rating} · {record_words(each.tally)}"
        for place, each in enumerate(_on(rungs, ladder), 1)
    ]


def add_tops(card: Card, rungs: Sequence[Rung], most: int, route: str) -> list[Button]:
    """The top of each ladder, as far down as there is room for.

    Returns a button for each that is longer, which calls `route` with its name and a page.
    """
    boards = {name: found for name in LADDERS if (found := lines(rungs, name))}

    def text(depth: int) -> str:
        tops = ([f"### {ladder_title(name)}", *found[:depth]] for name, found in boards.items())
        return "\n".join(line for top in tops for line in top) if depth else ""

    depth = most
    while depth and not card.has_room_for(text(depth), _KEPT_FREE):
        depth -= 1
    card.text(text(depth))
    return [
        button(f"All {len(found)}: {ladder_title(name)}", control(route, name, 0))
        for name, found in boards.items()
        if len(found) > depth
    ]


def places_of(rungs: Sequence[Rung], user_id: int) -> list[str]:
    """A line for each ladder that the player is on."""
    return [
        f"**{ladder_title(name)}**: {each.rating}, place {place} · {record_words(each.tally)}"
        for name in LADDERS
        for place, each in enumerate(_on(rungs, name), 1)
        if each.user_id == user_id
    ]


def _on(rungs: Sequence[Rung], ladder: str) -> list[Rung]:
    return [rung for rung in rungs if rung.ladder == ladder]
