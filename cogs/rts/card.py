"""The public card of a campaign: the map, the sides and the report."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cogs.app import App
from cogs.games import status
from cogs.games.words import name_of
from cogs.rts import duels, narration, words
from cogs.ui.card import GOLD, GREEN, PRIMARY, SUCCESS, Card, button
from cogs.ui.pages import LAST
from cogs.ui.routes import control
from cogs.ui.text import plain
from referee.game import Game
from referee.kinds.rts import turns
from referee.shapes import Event
from render.rts import SIDE_MARKS, draw_map
from rules.names import count, shorten
from rules.rts import game as campaign
from rules.rts.events import Duelled, TurnBegan
from rules.rts.game import RtsView
from rules.rts.map import layout

LONGEST_REPORT = 300
"""In log entries."""


class Scene(NamedTuple):
    """What a card or panel shows that has to be read or drawn first."""

    view: RtsView
    map: bytes | None
    """None if the bot is too busy to draw it yet."""
    happened: list[Event]


async def public_scene(app: App, game: Game) -> Scene:
    view = campaign.view(game.campaign, None)
    on_turn = view.world.seat if game.status == "active" else None
    happened = await recent_events(app, game, on_turn if on_turn in game.people else None)
    names = [player.name for player in game.players]
    return Scene(view, await app.draw_for_card(game, draw_map, view, names), happened)


def names_of(game: Game) -> list[str]:
    return [name_of(game, seat) for seat in range(len(game.players))]


async def draw(app: App, game: Game, view: RtsView, **focus: Any) -> bytes:
    names = [player.name for player in game.players]
    return await app.pictures.run(game.guild_id, draw_map, view, names, **focus)


def add_map(card: Card, view: RtsView, picture: bytes | None) -> Card:
    if picture is None:
        return card.picture_to_come("map")
    alt = f"The map on turn {view.world.turn}. The button 'As text' lists everything on it."
    return card.picture("map.png", picture, alt)


async def recent_events(app: App, game: Game, seat: int | None) -> list[Event]:
    """What has happened since that seat last ended a turn; by default, since anyone did."""
    first = turns.first_unseen(game, seat)
    entries = await app.storage.entries(game, max(first, game.log.length - LONGEST_REPORT))
    return [event for entry in entries for event in entry.events]


def report(game: Game, happened: list[Event]) -> list[str]:
    began = [event.turn for event in happened if isinstance(event, TurnBegan)]
    span = [f"-# Turns {began[0]} to {began[-1]}"] if began and began[-1] - began[0] > 1 else []
    return span + [shorten(line, 350) for line in narration.report(names_of(game), happened)]


def every_roll(game: Game, happened: Iterable[Event]) -> Iterator[str]:
    names = names_of(game)
    for event in happened:
        yield from (
            duels.told(game, event)
            if isinstance(event, Duelled)
            else filter(None, [narration.tell(names, event)])
        )


def campaign_card(game: Game, scene: Scene) -> Card:
    view, picture, happened = scene
    world, name = view.world, name_of(game, view.world.seat)
    if game.status != "active":
        card = Card(f"## {status.verdict(game)}", GREEN)
    elif world.stage == "mines":
        card = Card(f"### {name} places mine {len(world.mines) + 1} of {layout.MINES}", GOLD)
    else:
        card = Card(f"### Turn {world.turn} of {view.setup.turn_limit}: {name}", GOLD)
    add_map(card, view, picture)
    card.text(*(_side(game, view, seat) for seat in world.order))
    if lines := report(game, happened):
        card.rule().text(*lines)
    card.text(duels.last_round(game, happened))
    playable = game.is_playable
    if game.status == "active":
        duels.add_challenge(card, game, view, playable)
    status.add_clock(card, game)
    ending = button("End turn", control("rts-end", game.id, view.decision), SUCCESS)
    return card.buttons(
        button("Give orders", control("rts-open", game.id), PRIMARY) if playable else None,
        ending if playable and world.stage == "orders" else None,
        button("Every roll", control("rts-rolls", game.id, LAST)),
        button("As text", control("rts-text", game.id, 0)),
        status.more_button(game),
    )


def _side(game: Game, view: RtsView, seat: int) -> str:
    player, outcome = view.world.players[seat], view.world.outcome
    models = sum(len(squad.models) for squad in view.world.squads if squad.seat == seat)
    facts = (
        f"{player.pool} points, +{player.income} · {words.ages(player)} · {count(models, 'model')}"
    )
    if outcome and outcome.scores:
        facts = f"score {outcome.scores[seat]}"
    army = plain(words.army_name(view.setup.armies[seat]))
    return (
        f"{SIDE_MARKS[seat]} **{name_of(game, seat)}**, {army}\n-# {'out' if player.out else facts}"
    )
