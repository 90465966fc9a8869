"""The public card of a campaign: the map, what happened, how the sides stand, and the dangers."""

from typing import NamedTuple

from cogs.app import App
from cogs.games import status
from cogs.games.words import name_of
from cogs.rts import advice, duels, pictures, scoreboard, scores, words
from cogs.rts.history import happenings, summary, watching
from cogs.rts.history.happenings import Recent, ShortReport
from cogs.rts.pictures import Picture
from cogs.rts.rounds import progress
from cogs.ui.card import GOLD, GREEN, PRIMARY, SUCCESS, Button, Card, button
from cogs.ui.pages import LAST
from cogs.ui.routes import control
from cogs.ui.text import plain
from referee.game import Game
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts import game as campaign
from rules.rts import teams
from rules.rts.game import RtsView
from rules.rts.map import layout
from tactics.rts.perils import Peril, UnitAtRisk, public_perils

_REPORT_ROOM = 520
_ROUNDS_OF_HELP = 2
_FIRST_STEPS = (
    "-# Win by destroying every enemy Troops/HQ building. **Give orders** to train miners, "
    "who earn your points, and then **End turn**."
)


class Scene(NamedTuple):
    """What the card shows that has to be read, drawn or worked out first."""

    view: RtsView
    pictures: list[Picture]
    """Empty if the bot is too busy to draw them yet."""
    report: ShortReport
    last_round: str
    perils: list[Peril | UnitAtRisk]
    """Of the side on turn, or each person's gravest, as a spectator can tell them."""


async def public_scene(app: App, game: Game) -> Scene:
    happened = await happenings.recent(app, game, happenings.first_on_card(game))
    view = campaign.view(game.campaign, None)
    names = pictures.names_on(game)
    drawn = await app.draw_for_card(game, pictures.overview, view, names, happened.events) or []
    if drawn and _has_summary(game) and (picture := await summary.if_ready(app, game)):
        drawn = [drawn[0], picture]
    return await app.pictures.run_next(_scene, game, view, drawn, happened)


def _scene(game: Game, view: RtsView, drawn: list[Picture], happened: Recent) -> Scene:
    return Scene(
        view,
        drawn,
        happenings.short_report(game, happened, _REPORT_ROOM),
        duels.last_round(game, happened.events),
        _perils(game, view),
    )


def _perils(game: Game, view: RtsView) -> list[Peril | UnitAtRisk]:
    if progress.is_being_planned(game):
        return [peril for seat in game.people for peril in public_perils(view, seat)[:1]]
    is_planning = game.status == "active" and view.world.stage == "orders"
    return public_perils(view, view.world.seat) if is_planning else []


def _has_summary(game: Game) -> bool:
    return game.status != "active" and watching.has_turns(game)


def campaign_card(game: Game, scene: Scene) -> Card:
    view = scene.view
    card = pictures.add(_headed(game, view), scene.pictures)
    if not scene.pictures:
        card.picture_to_come("map")
    card.text(*scene.report.lines).text(scene.last_round)
    card.rule().text(*_sides(game, view))
    if game.status == "active":
        card.text(*_outlook(game, scene))
        duels.add_challenge(card, game, view, game.is_playable)
    if progress.is_being_planned(game):
        card.text(*progress.readiness(game), progress.HOW_IT_GOES)
    status.add_clock(card, game)
    card.buttons(*_moves(game, view), button("Inspect", control("rts-units", game.id)))
    watch = button("Watch the turn", control("rts-watch", game.id, 0))
    return card.buttons(
        watch if watching.has_turns(game) else None,
        None if scene.report.is_whole else button("Full report", control("rts-report", game.id, 0)),
        button("Every roll", control("rts-rolls", game.id, LAST)),
        button("As text", control("rts-text", game.id, 0)),
        status.more_button(game),
    )


def _headed(game: Game, view: RtsView) -> Card:
    world, name = view.world, name_of(game, view.world.seat)
    if game.status != "active":
        return Card(f"## {status.verdict(game)}", GREEN)
    if world.stage == "mines":
        return Card(f"### {name} places mine {len(world.mines) + 1} of {layout.MINES}", GOLD)
    turn = f"{progress.heading(view.setup, world.turn)} of {view.setup.turn_limit}"
    return Card(f"### {turn}: {'everyone plans' if view.on_turn is None else name}", GOLD)


def _outlook(game: Game, scene: Scene) -> list[str]:
    lines = advice.warnings(scene.perils) + scores.countdown(game, scene.view)
    if scene.view.setup.skirmish and scene.view.world.turn <= _ROUNDS_OF_HELP:
        return [*lines, scoreboard.how_to_win(scene.view.field())]
    return [*lines, _FIRST_STEPS] if scene.view.world.turn == 1 else lines


def _moves(game: Game, view: RtsView) -> list[Button | None]:
    if game.status != "active":
        rematch = button("Rematch", control("rts-rematch", game.id), PRIMARY)
        figures = button("Summary", control("rts-summary", game.id, 0))
        is_settled = game.rematch or game.fixture
        return [None if is_settled else rematch, figures if _has_summary(game) else None]
    if not game.is_playable:
        return []
    ending = button("End turn", control("rts-finish", game.id, view.decision), SUCCESS)
    can_reopen = progress.is_being_planned(game) and not set(game.people) <= set(game.waiting)
    return [
        button("Give orders", control("rts-open", game.id), PRIMARY),
        ending if view.world.stage == "orders" else None,
        button("Reopen", control("rts-reopen", game.id, view.decision)) if can_reopen else None,
    ]


def _sides(game: Game, view: RtsView) -> list[str]:
    """In the order of play, or else team by team."""
    if not teams.has_allies(view.setup):
        return [_side(game, view, seat) for seat in view.world.order]
    lines = []
    for team in teams.line_up(view.setup):
        lines += [scores.team_heading(view, team[0]), *(_side(game, view, seat) for seat in team)]
    return lines


def _side(game: Game, view: RtsView, seat: int) -> str:
    player, outcome = view.world.players[seat], view.world.outcome
    models = sum(len(squad.models) for squad in view.world.squads if squad.seat == seat)
    pool = f"{count(player.pool, 'point')} to spend · last income {player.income}"
    facts = f"{pool} · {words.ages(player)} · {count(models, 'model')}"
    if outcome and outcome.scores:
        facts = scores.breakdown(view.field(), seat)
    army = plain(words.army_name(view.setup.armies[seat]))
    return (
        f"{SIDE_MARKS[seat]} **{name_of(game, seat)}**, {army}\n-# {'out' if player.out else facts}"
    )
