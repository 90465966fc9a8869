"""A finished campaign, a step at a time or as an animation."""

import rules
from cogs.app import App
from cogs.games.replay import finished_game, with_steps
from cogs.games.status import verdict
from cogs.games.words import matchup
from cogs.rts import pictures
from cogs.rts.history import film, retracing
from cogs.rts.history.happenings import every_roll
from cogs.rts.report import report
from cogs.rts.words import names_of
from cogs.ui.card import FILE_LIMIT, GOLD, Card, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.shapes import Event
from render.rts.animation import MOST_FRAMES, thinned

_REPORT_ROOM = 3000

routes: Routes[App] = Routes()


def has_maps(game: Game) -> bool:
    return game.rules_version <= rules.VERSION


async def step_card(app: App, game: Game, step: int) -> Card:
    public = (await app.referee.histories.outline(game)).public
    step = max(0, min(step, len(public) - 1))
    card = Card(f"### Replay: {matchup(game)}", GOLD)
    events = await _events_in(app, game, public[step])
    if has_maps(game):
        view = film.view_of(game.campaign.setup, (await _worlds(app, game))[step])
        names = pictures.names_on(game)
        drawn = await app.pictures.run(game.guild_id, pictures.overview, view, names, events)
        pictures.add(card, drawn)
    card.text(*report(names_of(game), events, _REPORT_ROOM, teams=game.campaign.setup.teams))
    return with_steps(card, game, step, len(public)).buttons(
        button("Every roll", control("replay-rolls", game.id, step, 0)),
        button("Animate", control("replay-film", game.id)) if has_maps(game) else None,
    )


@routes.on("replay-rolls")
async def show_rolls(app: App, reply: Reply, game_id: str, step: int, page: int) -> None:
    game = await finished_game(app, reply, game_id)
    public = (await app.referee.histories.outline(game)).public
    lines = every_roll(game, await _events_in(app, game, public[step]))
    card = paged("Every roll", lines, page, "replay-rolls", game_id, step)
    await reply.panel(card.buttons(button("Back", control("replay", game_id, step))))


@routes.on("replay-film")
async def show_film(app: App, reply: Reply, game_id: str) -> None:
    game = await finished_game(app, reply, game_id)

    async def animated() -> Card:
        worlds = thinned(await _worlds(app, game), MOST_FRAMES)
        names = tuple(player.name for player in game.players)
        key = "film", game.guild_id, game.id, names
        gif = await app.referee.drawings.answer(
            game.guild_id, key, film.draw, game.campaign.setup, worlds, names, FILE_LIMIT
        )
        card = Card(f"### {verdict(game)}", GOLD).picture(
            "campaign.gif", gif, "The campaign, turn by turn."
        )
        return card.buttons(button("Step through it", control("replay", game.id, 0)))

    await reply.panel("Drawing the campaign…")
    await reply.revise(animated)


async def _worlds(app: App, game: Game) -> list[bytes]:
    return (await retracing.when_ready(app, game)).worlds


async def _events_in(app: App, game: Game, number: int) -> tuple[Event, ...]:
    [entry] = await app.storage.entries(game, number, number + 1)
    return entry.events
