"""A finished campaign's summary: a picture for its card, and the same facts as text."""

from collections.abc import Iterator, Sequence

from cogs.app import App
from cogs.games.replay import finished_game
from cogs.rts import words
from cogs.rts.history import retracing
from cogs.rts.history.film import Retraced
from cogs.rts.pictures import Picture
from cogs.ui.card import Card
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes
from cogs.ui.text import plain
from referee.game import Game
from render.rts import SIDE_MARKS
from rules.names import count
from tactics.rts.summary import CampaignSummary

routes: Routes[App] = Routes()


async def if_ready(app: App, game: Game) -> Picture | None:
    """It takes a replay of the whole game, so the card goes up first and is shown again."""
    retraced = await retracing.if_ready(app, game)
    return _picture(retraced) if retraced else None


@routes.on("rts-summary")
async def show_summary(app: App, reply: Reply, game_id: str, page: int) -> None:
    game = await finished_game(app, reply, game_id)

    async def summary() -> Card:
        retraced = await retracing.when_ready(app, game)
        card = paged("Summary", _lines(game, retraced.figures), page, "rts-summary", game.id)
        return card.picture(*_picture(retraced))

    await reply.panel("Adding up the campaign…")
    await reply.revise(summary)


def _picture(retraced: Retraced) -> Picture:
    return Picture("summary.png", retraced.png, retraced.alt)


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
