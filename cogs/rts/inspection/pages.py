"""The private pages behind Inspect and As text. Each is made from the asker's own view."""

from cogs.app import App
from cogs.games.words import name_of
from cogs.rts import choices, pictures, scoreboard, words
from cogs.rts.history import happenings
from cogs.rts.inspection import datasheet, threat_view
from cogs.ui.card import GREY, PRIMARY, Button, Card, button
from cogs.ui.pages import paged
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from cogs.ui.text import plain
from referee.game import Game
from render.rts import SIDE_MARKS, find_fight
from rules.errors import Refusal, Remedy
from rules.rts import game as campaign
from rules.rts import teams
from rules.rts.game import RtsView
from rules.rts.geometry import square_of
from rules.rts.state import Unit
from tactics.rts import intents

routes: Routes[App] = Routes()


def units_card(game: Game, view: RtsView) -> Card:
    card, field = Card("### Inspect", GREY), view.field()
    card.text("Pick any squad or building, to see what it is and what threatens it.")
    for seat in view.world.order:
        placeholder = f"{SIDE_MARKS[seat]} {game.players[seat].name}'s forces{_team(view, seat)}"
        options = choices.forces(field, seat, view.viewer)
        card.menu(control("rts-unit-pick", game.id, seat), placeholder, options)
    return card.buttons(_orders(game, view))


def datasheet_card(game: Game, view: RtsView, unit: Unit, page: int = 0) -> Card:
    field = view.field()
    title = f"{SIDE_MARKS[unit.seat]} {plain(words.title(field, unit))}"
    army = plain(words.army_name(view.setup.armies[unit.seat]))
    lines = [
        f"-# {name_of(game, unit.seat)}'s {army}{_team(view, unit.seat)}",
        *datasheet.lines(field, unit, view.viewer),
    ]
    threats = button("Threats", control("rts-threats", game.id, unit.id, 0))
    special = button("Special rules", control("rts-unit-rules", game.id, unit.id, 0))
    return paged(title, lines, page, "rts-unit", game.id, unit.id).buttons(
        _orders(game, view, unit),
        threats if game.status == "active" else None,
        special if datasheet.keywords(field, unit) else None,
        button("Inspect another", control("rts-units", game.id)),
    )


@routes.on("rts-units")
async def show_units(app: App, reply: Reply, game_id: str) -> None:
    await reply.panel(units_card(*await _seen(app, reply, game_id)))


@routes.on("rts-unit-pick")
async def pick_unit(app: App, reply: Reply, game_id: str, _: int) -> None:
    game, view = await _seen(app, reply, game_id)
    await reply.panel(datasheet_card(game, view, intents.unit_at(view.field(), reply.value)))


@routes.on("rts-unit")
async def show_unit(app: App, reply: Reply, game_id: str, unit_id: int, page: int) -> None:
    game, view = await _seen(app, reply, game_id)
    await reply.panel(datasheet_card(game, view, _unit(view, unit_id), page))


@routes.on("rts-unit-rules")
async def show_special_rules(app: App, reply: Reply, game_id: str, unit_id: int, page: int) -> None:
    game, view = await _seen(app, reply, game_id)
    unit = _unit(view, unit_id)
    lines = datasheet.special_rules(view.field(), unit)
    card = paged(f"Special rules of {unit.label}", lines, page, "rts-unit-rules", game.id, unit.id)
    await reply.panel(card.buttons(button("Datasheet", control("rts-unit", game.id, unit.id, 0))))


@routes.on("rts-threats")
async def show_threats(app: App, reply: Reply, game_id: str, unit_id: int, page: int) -> None:
    game, view = await _seen(app, reply, game_id)
    unit, names = _unit(view, unit_id), pictures.names_on(game)
    found = await app.pictures.run(game.guild_id, threat_view.prepare, view, names, unit.id)
    card = paged(f"Threats to {unit.label}", found.lines, page, "rts-threats", game.id, unit.id)
    sheet = button("Datasheet", control("rts-unit", game.id, unit.id, 0))
    await reply.panel(card.picture(*found.picture).buttons(_orders(game, view, unit), sheet))


@routes.on("rts-text")
async def as_text(app: App, reply: Reply, game_id: str, page: int) -> None:
    game, view = await _seen(app, reply, game_id)
    latest = await happenings.recent(app, game, happenings.first_on_card(game))
    lines = await app.pictures.run(game.guild_id, _map_lines, game, view, latest)
    card = paged("The map as text", lines, page, "rts-text", game_id)
    await reply.panel(
        card.buttons(_orders(game, view), button("Inspect", control("rts-units", game.id)))
    )


def _map_lines(game: Game, view: RtsView, latest: happenings.Recent) -> list[str]:
    field, world, fight = view.field(), view.world, find_fight(view, latest.events)
    lines = [f"**The main fight** is in {fight.squares}."] if fight else []
    for seat, name in enumerate(words.names_of(game)):
        lines.append(f"{SIDE_MARKS[seat]} **{name}**{_team(view, seat)}")
        for option in choices.forces(field, seat, view.viewer):
            lines.append(plain(f"{option.label} · {option.description}"))
    if world.mines:
        lines.append("**Mines** " + ", ".join(f"{m.label} in {square_of(m)}" for m in world.mines))
    if view.setup.skirmish:
        lines += scoreboard.lines(game, field)
    for kind in sorted({feature.kind for feature in world.terrain}):
        squares = sorted({square_of(feature) for feature in world.terrain if feature.kind == kind})
        lines.append(f"**{kind.title()}s** in {', '.join(squares)}")
    return lines


def _team(view: RtsView, seat: int) -> str:
    """Such as " (team 1, your ally)". Nothing if each plays alone."""
    setup = view.setup
    if not teams.has_allies(setup):
        return ""
    is_ally = view.viewer is not None and seat in teams.allies(setup, view.viewer)
    return f" (team {teams.number_of(setup, seat)}{', your ally' if is_ally else ''})"


async def _seen(app: App, reply: Reply, game_id: str) -> tuple[Game, RtsView]:
    game = await app.storage.load(reply.guild_id, game_id)
    return game, campaign.view(game.campaign, game.seat_of(reply.user_id))


def _unit(view: RtsView, unit_id: int) -> Unit:
    if unit := view.field().units.get(unit_id):
        return unit
    raise Refusal("That is no longer on the map.", Remedy("list-units"))


def _orders(game: Game, view: RtsView, unit: Unit | None = None) -> Button | None:
    """The way back to a player's panel: to the unit's own page, if it is theirs."""
    if view.viewer is None or game.status != "active":
        return None
    if unit and unit.seat == view.viewer == view.world.seat:
        return button(f"Order {unit.label}", control("rts-page", game.id, unit.label), PRIMARY)
    return button("Orders", control("rts-open", game.id))
