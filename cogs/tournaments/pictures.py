"""A tournament's bracket or table, drawn off the event loop."""

from functools import lru_cache
from typing import NamedTuple

from cogs.app import App
from referee.tournaments.model import Tournament
from render.tournaments import picture
from rules.tournaments import overview
from rules.tournaments.model import Competition
from rules.tournaments.overview import CompetitionView


class DrawnPage(NamedTuple):
    view: CompetitionView
    number: int
    pages: int
    png: bytes
    alt: str


async def draw(app: App, tournament: Tournament, page: int | None = None) -> DrawnPage:
    """By default the page on which most is happening."""
    names = tuple(each.name for each in tournament.entrants)
    return await app.pictures.run(tournament.guild_id, _drawn, tournament.competition, names, page)


@lru_cache(maxsize=32)  # Everybody looks as a round starts, and its games change nothing drawn.
def _drawn(competition: Competition, names: tuple[str, ...], page: int | None) -> DrawnPage:
    view = overview.view(competition)
    pages = picture.page_count(view)
    page = picture.main_page(view) if page is None else max(0, min(page, pages - 1))
    png, alt = picture.draw(view, names, page), picture.alt_text(view, names, page)
    return DrawnPage(view, page, pages, png, alt)
