"""A finished campaign's summary: a picture for its card, and the same facts as text."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from cogs.app import App
from cogs.games.replay import finished_game
from cogs.rts import pictures, words
from cogs.rts.history import rewinding
from cogs.rts.pictures import Picture
from cogs.ui.card import Card
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import plain
from referee.game import Game
from referee.log import Entry
from render.rts import SIDE_MARKS, alt_text
from render.rts.summary import draw_summary
from rules.names import count
from rules.rts import game as campaign
from rules.rts.state import Campaign
from tactics.rts.summary import CampaignSummary, summarise

routes: Routes[App] = Routes()


class DrawnSummary(NamedTuple):
    picture: Picture
    figures: CampaignSummary


async def if_ready(app: App, game: Game) -> Picture | None:
    """It takes a replay of the whole game, so the card goes up first and is shown again."""
    drawings, key = app.referee.drawings, _key(game)
    packed = drawings.known(key)
    if packed is None and drawings.would_start(game.guild_id, key):
        show_again = partial(app.referee.odds.on_arrival, game.guild_id, game.id)
        drawings.ask(game.guild_id, key, game.id, show_again, _draw, *await _material(app, game))
    return _unpack(packed).picture if isinstance(packed, bytes) else None


@routes.on("rts-summary")
async def show_summary(app: App, reply: Reply, game_id: str, page: int) -> None:
    game = await finished_game(app, reply, game_id)

    async def summary() -> Card:
        drawings, key = app.referee.drawings, _key(game)
        packed = drawings.known(key)
        if not isinstance(packed, bytes):
            packed = await drawings.answer(game.guild_id, key, _draw, *await _material(app, game))
        drawn = _unpack(packed)
        card = paged("Summary", _lines(game, drawn.figures), page, "rts-summary", game.id)
        return card.picture(*drawn.picture)

    await reply.panel("Adding up the campaign…")
    await reply.revise(summary)


def _lines(game: Game, figures: CampaignSummary) -> Iterator[str]:
    names = words.names_of(game)
    for seat, (income, army) in enumerate(zip(figures.income, figures.army, strict=True)):
        yield f"{SIDE_MARKS[seat]} **{names[seat]}** mined {count(sum(income), 'point')} in all"
        if income:
            yield f"-# Income a turn: {_course(income)}"
            yield f"-# Army, in points: {_course(army)}"
    yield "**Deadliest squads**" if figures.deadliest else "No squad struck an enemy down."
    for killer in figures.deadliest:
        tally = f"{count(killer.kills, 'kill')}, worth {count(killer.points, 'point')}"
        squad = f"{names[killer.seat]}'s {plain(killer.unit)} ({killer.label})"
        yield f"{SIDE_MARKS[killer.seat]} {squad}: {tally}"


def _course(figures: Sequence[int]) -> str:
    peak = f"{max(figures)} at most (turn {figures.index(max(figures)) + 1})"
    return f"{figures[0]} at first, {peak}, {figures[-1]} at the end"


def _key(game: Game) -> Hashable:
    return "summary", game.guild_id, game.id, tuple(pictures.names_on(game))


async def _material(app: App, game: Game) -> tuple[Campaign, list[Entry], list[str]]:
    return game.campaign, await app.storage.entries(game), pictures.names_on(game)


def _draw(last: Campaign, entries: Sequence[Entry], names: Sequence[str]) -> bytes:
    """Packed, so that the cache can tell its size."""
    steps = rewinding.steps(rewinding.START, entries)
    figures = summarise(last.setup, ((state.world, events) for state, events in steps if events))
    data = draw_summary(campaign.view(last, None), names, *figures)
    picture = Picture("summary.png", data, alt_text.of_summary(names, *figures))
    return msgspec.msgpack.encode(DrawnSummary(picture, figures))


def _unpack(packed: bytes) -> DrawnSummary:
    return msgspec.msgpack.decode(packed, type=DrawnSummary)
