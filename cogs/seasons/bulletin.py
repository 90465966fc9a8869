"""The weekly bulletin, in words."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogs.app import App
from cogs.games import access
from cogs.games.results import ladder_title, signed
from cogs.games.words import link_to, matchup, name_of
from cogs.ui.card import GOLD, Card, button
from cogs.ui.pages import paged
from cogs.ui.routes import control
from cogs.ui.text import listed, paginate, plain, when
from referee.seasons import bulletin
from referee.seasons.bulletin import Bulletin, Mover, Played, StuckGame
from referee.seasons.season import Season, SeasonPerformance

NOTHING = "No games between players were finished, and none is stuck."

_ROOM_FOR_A_SECTION = 850
_RISERS, _FALLERS = 3, 2


class BulletinSection(NamedTuple):
    title: str
    lines: Sequence[str]
    highlights: Sequence[str]


async def gather(app: App, season: Season, channel_id: int, after: float, until: float) -> Bulletin:
    """With only the games that all who can see that channel could see anyway."""
    target = await app.venues.find(season.guild_id, channel_id)

    async def may_show(home_id: int) -> bool:
        home = await app.venues.find(season.guild_id, home_id)
        return home_id == channel_id or access.is_as_open(home, target)

    return await bulletin.gather(app.storage, season, after, until, may_show)


def bulletin_card(season: Season, found: Bulletin, after: float, until: float) -> Card:
    card, is_cut = Card(f"## {_title(season)}\n{_span(season, after, until)}", GOLD), False
    for title, lines, highlights in _sections(found):
        shown = paginate(highlights, _ROOM_FOR_A_SECTION)[0]
        more = len(lines) - len(shown.split("\n"))
        card.text(f"### {title}", shown, f"-# And {more} more" if more else "")
        is_cut |= more > 0
    whole = control("season-bulletin", season.number, math.floor(after), math.ceil(until), 0)
    return card.text("" if any(found) else NOTHING).buttons(
        button("The whole bulletin", whole) if is_cut else None,
        button("The table", control("season", season.number)),
    )


def whole_card(season: Season, found: Bulletin, after: int, until: int, page: int) -> Card:
    blocks = [line for each in _sections(found) for line in (f"**{each.title}**", *each.lines)]
    arguments = season.number, after, until
    lines = [_span(season, after, until), *(blocks or [NOTHING])]
    return paged(_title(season), lines, page, "season-bulletin", *arguments)


def _title(season: Season) -> str:
    return f"📰 {plain(season.name)}: bulletin"


def _span(season: Season, after: float, until: float) -> str:
    return f"-# <t:{int(max(after, season.started_at))}:D> to <t:{int(until)}:D>"


def _sections(found: Bulletin) -> list[BulletinSection]:
    results, stuck = [_result(each) for each in found.results], [_stuck(s) for s in found.stuck]
    upsets = [
        f"{_sides(each)}, though rated {bulletin.upset_in(each)} lower" for each in found.upsets
    ]
    risers = [_move(mover) for mover in found.movers if mover.gain > 0]
    fallers = [_move(mover) for mover in found.movers if mover.gain < 0]
    sections = (
        BulletinSection("Results", results, results[:6]),
        BulletinSection("Upsets", upsets, upsets[:3]),
        BulletinSection("Movers", risers + fallers, risers[:_RISERS] + fallers[-_FALLERS:]),
        BulletinSection("Stuck", stuck, stuck[:5]),
    )
    return [section for section in sections if section.lines]


def _result(people: Played) -> str:
    return f"{_sides(people)} · {people[0].kind}"


def _sides(people: Played) -> str:
    won, drawn, lost = (
        _named(each for each in people if each.outcome == outcome)
        for outcome in ("won", "drawn", "lost")
    )
    if won:
        return f"- {won} beat {lost}" if lost else f"- {won} won together"
    if drawn:
        return f"- {drawn} drew" + (f", ahead of {lost}" if lost else "")
    return f"- {lost} lost"


def _named(people: Iterable[SeasonPerformance]) -> str:
    return listed(f"**{plain(each.name)}** ({plain(each.fielded)})" for each in people)


def _move(mover: Mover) -> str:
    return f"- **{plain(mover.name)}** {signed(mover.gain)} · {ladder_title(mover.ladder)}"


def _stuck(stuck: StuckGame) -> str:
    game = stuck.game
    awaited = listed(name_of(game, seat) for seat in game.awaited)
    state = "paused" if game.timing.paused_by else f"waiting for {awaited}"
    which = f"[{game.kind.name.title()}]({link_to(game)}) {matchup(game)}"
    return f"- {which}: {state}, last touched {when(stuck.since)}"
