"""A player's private panel: the turn at a glance, and a page for each squad and building."""

from cogs.app import App
from cogs.rts import pictures
from cogs.rts.history import happenings
from cogs.rts.panel import overview, units
from cogs.rts.panel.desk import WAITING, Desk
from cogs.ui.card import Card
from referee.game import Game
from referee.kinds.rts import turns
from rules.rts.field import middle
from rules.rts.map import places
from rules.rts.state import Building, Squad
from tactics.rts import intents


async def panel_for(app: App, game: Game, seat: int, page: str = "") -> Card:
    """`page` is a unit's label, ARMY or WAITING. Anything else gives the overview."""
    desk, names = Desk(game, seat), pictures.names_on(game)
    draw, view = app.pictures.run, desk.view
    if page == WAITING and desk.is_ahead and not view.planned:
        desk.on_turn = False
    unit = places.labelled(desk.field, page) if page and desk.on_turn else None
    if isinstance(unit, Squad) and unit.seat == seat:
        shown = await draw(game.guild_id, pictures.focused, view, names, squad=unit.id)
        return units.squad_page(desk, unit, shown)
    if isinstance(unit, Building) and unit.seat == seat:
        shown = await draw(game.guild_id, pictures.focused, view, names, zoom=middle(unit))
        return units.building_page(desk, unit, shown)
    latest = await happenings.recent(app, game, happenings.first_on_card(game))
    if desk.on_turn and page == intents.ARMY:
        shown = await draw(game.guild_id, pictures.overview, view, names, latest.events)
        return units.army_page(desk, shown)
    happened = happenings.Recent([])
    if not view.planned:
        happened = await happenings.recent(app, game, turns.first_unseen(game, seat))
    return overview.page(desk, await draw(game.guild_id, overview.prepare, desk, happened, latest))
