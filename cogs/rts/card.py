"""The public card of a campaign: the map, the sides and the report."""

from typing import TYPE_CHECKING, Any

from cogs.rts import narration, words
from cogs.ui.card import GOLD, GREEN, PRIMARY, SUCCESS, Card, button
from cogs.ui.pages import LAST
from cogs.ui.routes import control
from cogs.ui.text import name_of, plain
from referee.game import Game
from render.map import SIDE_MARKS, draw_map
from rules.names import count, shorten
from rules.rts import game as campaign
from rules.rts import layout
from rules.rts.game import View

if TYPE_CHECKING:
    from cogs.app import App


def names_of(game: Game) -> list[str]:
    return [name_of(game, seat) for seat in range(len(game.players))]


async def add_map(app: "App", card: Card, game: Game, view: View, **focus: Any) -> Card:
    picture = await app.studio.run(
        draw_map, view, [player.name for player in game.players], **focus
    )
    alt = f"The map on turn {view.world.turn}. The button 'As text' lists everything on it."
    return card.picture("map.png", picture, alt)


async def report_for(app: "App", game: Game, seat: int | None) -> str:
    """What has happened since that seat last ended a turn; by default, since anyone did."""
    latest = max(game.data.last_seen.values(), default=0)
    first = latest if seat is None else game.data.last_seen.get(seat, 0)
    happened = [event for entry in await app.referee.entries(game, first) for event in entry.events]
    return "\n".join(shorten(line, 400) for line in narration.report(names_of(game), happened))


async def campaign_card(app: "App", game: Game) -> Card:
    view = campaign.view(game.campaign, None)
    world, outcome = view.world, view.world.outcome
    if outcome:
        how = "by conquest" if outcome.reason == "conquest" else "on points"
        won = outcome.winner is not None
        verdict = (
            f"🏆 {name_of(game, outcome.winner or 0)} wins {how}"
            if won
            else "The campaign is a draw"
        )
        card = Card(f"## {verdict}", GREEN)
    elif world.stage == "mines":
        card = Card(
            f"### {name_of(game, world.seat)} places mine {len(world.mines) + 1} of {layout.MINES}",
            GOLD,
        )
    else:
        card = Card(
            f"### Turn {world.turn} of {view.setup.turn_limit}: {name_of(game, world.seat)}", GOLD
        )
    await add_map(app, card, game, view)
    card.text(*(_side(game, view, seat) for seat in world.order))
    if report := await report_for(app, game, None if outcome else world.seat):
        card.rule().text(report)

    playing = outcome is None
    ending = button("End turn", control("rts-end", game.id, view.decision), SUCCESS)
    return card.buttons(
        button("Give orders", control("rts-open", game.id), PRIMARY) if playing else None,
        ending if playing and world.stage == "orders" else None,
        button("Every roll", control("rts-rolls", game.id, LAST)),
        button("As text", control("rts-text", game.id, 0)),
    )


def _side(game: Game, view: View, seat: int) -> str:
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
