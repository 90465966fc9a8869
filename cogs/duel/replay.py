"""Looking back on a finished duel: a step at a time, as an animation, or in review."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from cogs.app import App
from cogs.duel import board, narration, odds
from cogs.duel.pictures import drawing, staging
from cogs.duel.pictures.drawing import DuelPicture
from cogs.duel.prose.beats import beats_of
from cogs.games.replay import finished_game, with_steps
from cogs.games.status import verdict
from cogs.games.words import matchup
from cogs.ui.card import GOLD, PRIMARY, Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import tail
from referee.game import Game
from referee.log import Entry
from referee.shapes import Event
from render.duel.animation import animate, highlights
from render.duel.posters import ResultPoster
from render.duel.scene import DuelScene
from rules.duel import game as duel
from rules.duel.events import Settled
from rules.duel.state import SEATS
from tactics.duel.odds.solution import Solution

routes: Routes[App] = Routes()


async def step_card(app: App, game: Game, step: int) -> Card:
    settled = (await app.referee.histories.outline(game)).settled
    last = len(settled) - 1
    step = max(0, min(step, last))
    # A step can begin in the entry that settled the one before, and an entry can settle several.
    first, end = settled[step - 1] if step else 0, None if step == last else settled[step] + 1
    entries = await app.storage.entries(game, first, end)
    steps = _steps([event for entry in entries for event in entry.events], step == last)
    events = steps[step - bisect_left(settled, first)]
    scene = _scene(game, events, app.referee.odds.solution(game))
    card = _told(game, events, await drawing.for_card(app, game, scene))
    animate_it = button("Animate", control("duel-film", game.id), PRIMARY)
    return with_steps(card, game, step, len(settled)).buttons(animate_it)


@routes.on("duel-film")
async def show_film(app: App, reply: Reply, game_id: str) -> None:
    game = await finished_game(app, reply, game_id)

    async def film() -> Card:
        players = tuple(player.name for player in game.players)
        entries, solution = await app.storage.entries(game), app.referee.odds.solution(game)
        scenes = await app.pictures.run(game.guild_id, _scenes, game, entries, solution)
        versus, outcome = staging.versus(game.duel.terms.fighters, players), outcome_of(game)
        key = "film", game.guild_id, game.id, players
        gif = await app.referee.drawings.answer(
            game.guild_id, key, animate, versus, scenes, outcome
        )
        alt = f"The duel, blow by blow. {staging.alt_text(outcome)}"
        card = Card(f"### {verdict(game)}", GOLD).picture("duel.gif", gif, alt)
        return card.buttons(button("Step through it", control("replay", game.id, 0)))

    await reply.panel("Drawing the duel…")
    await reply.revise(film)


@routes.on("duel-review")
async def show_review(app: App, reply: Reply, game_id: str) -> None:
    game = await finished_game(app, reply, game_id)
    if hindsight := app.referee.odds.hindsight(game):
        await reply.private(await odds.review_card(app, game, hindsight))
    else:
        await app.referee.odds.ask_for(game)
        await reply.private("The review is being worked out again. Press Review in a moment.")


def outcome_of(game: Game) -> ResultPoster:
    players = [player.name for player in game.players]
    return staging.outcome(game.duel, players, is_agreed_draw=game.closure == "drawn")


def _steps(events: Sequence[Event], are_the_last: bool) -> list[list[Event]]:
    """Each holds one Settled; whatever follows the duel's last one goes with it."""
    steps: list[list[Event]] = [[]]
    for event in events:
        steps[-1].append(event)
        if isinstance(event, Settled):
            steps.append([])
    rest = steps.pop()
    if are_the_last:
        steps[-1] += rest
    return steps


def _settled(events: Sequence[Event]) -> Settled:
    return next(event for event in events if isinstance(event, Settled))


def _scene(game: Game, events: Sequence[Event], solution: Solution | None) -> DuelScene:
    settled, players = _settled(events), [player.name for player in game.players]
    turn, beats = max(1, settled.turn), beats_of(events)
    return staging.scene(game.duel.terms, settled.position, turn, players, beats, solution)


def _scenes(game: Game, entries: Sequence[Entry], solution: Solution | None) -> list[DuelScene]:
    steps = _steps([event for entry in entries for event in entry.events], True)
    return highlights([_scene(game, events, solution) for events in steps[1:]])


def _told(game: Game, events: list[Event], picture: DuelPicture | None) -> Card:
    view = replace(duel.view(game.duel, None), position=_settled(events).position)
    players = [player.name for player in game.players]
    told = narration.narrate(view.terms, narration.fighter_names(view.terms, players), events)
    card = Card(f"### Replay: {matchup(game)}", GOLD)
    drawing.add_picture(card, picture)
    card.text(tail(told, 2500, "…")).rule()
    return card.text(*(board.standing(view, seat, players[seat]) for seat in SEATS))
