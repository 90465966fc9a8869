"""The events that a card reports, and every roll behind them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cogs.app import App
from cogs.rts import duels, narration
from cogs.rts.report import report
from cogs.rts.words import names_of
from cogs.ui.card import Button, button
from cogs.ui.pages import LAST, paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.kinds.rts import turns
from referee.shapes import Event
from rules.rts.events import Duelled, MineScored
from rules.rts.state import World

MOST_ENTRIES = 300
"""That are read for a card. Its Full report reads them all."""

routes: Routes[App] = Routes()


class Recent(NamedTuple):
    events: list[Event]
    is_whole: bool = True


class ShortReport(NamedTuple):
    lines: list[str]
    is_whole: bool = True


def first_on_card(game: Game) -> int:
    """The entry with which the player on turn last ended one; for a computer, anyone.

    Under turns together, that with which the last round resolved.
    """
    if game.campaign.setup.together:
        return turns.notes_of(game).resolved_at
    seat = game.campaign.world.seat
    is_awaited = game.status == "active" and seat in game.people
    return turns.first_unseen(game, seat if is_awaited else None)


def first_for(game: Game, user_id: int) -> int:
    """Far enough back for both the card's report and that on the user's own panel."""
    seat = game.seat_of(user_id)
    own = [turns.first_unseen(game, seat)] if seat in game.people else []
    return min([first_on_card(game), *own])


async def recent(app: App, game: Game, first: int) -> Recent:
    """However many secret orders have been given since, it is the same."""
    end = turns.notes_of(game).news_until or game.log.length
    start = max(first, end - MOST_ENTRIES)
    return Recent(await _events(app, game, start, end), start == first)


def squad_sizes(world: World) -> dict[str, int]:
    return {squad.label: len(squad.models) for squad in world.squads}


def short_report(game: Game, happened: Recent, room: int) -> ShortReport:
    names, sizes = names_of(game), squad_sizes(game.campaign.world)
    teams, events = game.campaign.setup.teams, happened.events
    if game.status == "active":  # The standings are shown just below.
        events = [event for event in events if not isinstance(event, MineScored)]
    lines = report(names, events, room, sizes, teams)
    if not happened.is_whole:
        return ShortReport([*lines, "-# Earlier turns are in the full report."], False)
    return ShortReport(lines, lines == report(names, events, None, sizes, teams))


def every_roll(game: Game, happened: Iterable[Event]) -> Iterator[str]:
    names = names_of(game)
    for event in happened:
        if isinstance(event, Duelled):
            yield from duels.told(game, event)
        elif line := narration.tell(names, event):
            yield line


@routes.on("rts-report")
async def show_report(app: App, reply: Reply, game_id: str, page: int) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    happened = await _events(app, game, first_for(game, reply.user_id))
    sizes = squad_sizes(game.campaign.world)
    lines = await app.pictures.run(
        game.guild_id, report, names_of(game), happened, None, sizes, game.campaign.setup.teams
    )
    card = paged("Full report", lines, page, "rts-report", game_id)
    await reply.panel(card.buttons(_way_back(game, reply)))


@routes.on("rts-rolls")
async def show_rolls(app: App, reply: Reply, game_id: str, page: int) -> None:
    """The last round, from its start. /replay has the rest."""
    game = await app.storage.load(reply.guild_id, game_id)
    seen = (turns.first_unseen(game, seat) for seat in game.people)
    happened = await _events(app, game, min([first_on_card(game), *seen]))
    told = await app.pictures.run(game.guild_id, lambda: list(every_roll(game, happened)))
    page = 0 if page == LAST else page
    card = paged("Every roll", told, page, "rts-rolls", game_id)
    await reply.panel(card.buttons(_way_back(game, reply)))


def _way_back(game: Game, reply: Reply) -> Button | None:
    """These pages take the place of the panel that they were opened from."""
    is_playing = game.status == "active" and game.seat_of(reply.user_id) is not None
    return button("Back to my orders", control("rts-open", game.id)) if is_playing else None


async def _events(app: App, game: Game, first: int, end: int | None = None) -> list[Event]:
    entries = await app.storage.entries(game, first, end)
    return [event for entry in entries for event in entry.events]
