"""The /rts commands: the quick way to the same orders that the panel gives."""

from discord import Interaction, app_commands

from cogs.feature import Suggestions
from cogs.games import lookup, menu, whereabouts
from cogs.rts import (
    autopilot,
    controls,
    ordering,
    pictures,
    purchases,
    replay,
    suggestions,
)
from cogs.rts.commands.buying import BuyingCommands
from cogs.rts.commands.group import PLACE, RtsGroup
from cogs.rts.commands.lobbies import LobbyCommands
from cogs.rts.commands.orders import OrderCommands
from cogs.rts.history import happenings, summary, watching
from cogs.rts.inspection import pages
from cogs.rts.lobby import controls as lobby_controls
from cogs.rts.panel import away, passing
from cogs.ui.card import DANGER, GOLD, Card, button, way_back
from cogs.ui.reply import Reply
from cogs.ui.routes import control
from referee.kinds import RTS
from referee.kinds.rts.autopilot import DEFAULT_TURNS, MOST_TURNS
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.map import places
from rules.rts.state import Squad
from tactics.rts import intents

_describe, _complete = app_commands.describe, app_commands.autocomplete


class Campaigns(LobbyCommands, BuyingCommands, OrderCommands):
    controls = (
        controls.routes,
        lobby_controls.routes,
        autopilot.routes,
        replay.routes,
        purchases.routes,
        pages.routes,
        away.routes,
        passing.routes,
        happenings.routes,
        summary.routes,
        watching.routes,
    )
    rts = RtsGroup.rts

    @rts.command(description="Open your panel: points, what needs attention, and every order")
    async def status(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await lookup.own_game(self.app, reply, RTS, None, sure=False)
            await whereabouts.catch_up(self.app, reply, game)

    @rts.command(name="map", description="See the map")
    @_describe(zoom=PLACE, squad="Show where this squad can move and shoot")
    @_complete(zoom=suggestions.landmarks, squad=suggestions.one_squad)
    async def show_map(
        self, interaction: Interaction, zoom: str | None = None, squad: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            game = await lookup.game_in_view(self.app, reply, RTS)
            view = campaign.view(game.campaign, game.seat_of(reply.user_id))
            field = view.field()
            shown = intents.unit_at(field, squad) if squad else None
            if shown and not isinstance(shown, Squad):
                raise Refusal(f"{shown.label} is a building. Name a squad, such as S1.")
            point = places.point_at(field, zoom) if zoom else None
            names, chosen = pictures.names_on(game), shown.id if shown else None
            happened = await happenings.recent(self.app, game, happenings.first_on_card(game))
            drawn = await self.app.pictures.run(
                game.guild_id, pictures.focused, view, names, point, chosen, None, happened.events
            )
            card = pictures.add(Card(accent=GOLD), drawn)
            await reply.private(card.buttons(button("As text", control("rts-text", game.id, 0))))

    @rts.command(description="See what any squad or building is, and what threatens it")
    @_describe(unit="Its label on the map, such as S3 or HQ2 (default: choose from a list)")
    @_complete(unit=suggestions.any_unit)
    async def inspect(self, interaction: Interaction, unit: str | None = None) -> None:
        async with Reply(interaction) as reply:
            game = await lookup.game_in_view(self.app, reply, RTS)
            view = campaign.view(game.campaign, game.seat_of(reply.user_id))
            if unit:
                found = intents.unit_at(view.field(), unit)
                await reply.private(pages.datasheet_card(game, view, found))
            else:
                await reply.private(pages.units_card(game, view))

    @rts.command(description="Take back your last order of this turn")
    async def undo(self, interaction: Interaction) -> None:
        async with (
            Reply(interaction) as reply,
            self.app.hold(reply, (await self._own(reply)).id) as game,
        ):
            await ordering.undo(self.app, reply, game)

    @rts.command(description="End your turn: squads move, shoot and fight")
    async def end(self, interaction: Interaction) -> None:
        async with (
            Reply(interaction) as reply,
            self.app.hold(reply, (await self._own(reply)).id) as game,
        ):
            await ordering.end_with_care(self.app, reply, game)

    @rts.command(
        name="autopilot", description="Let your turns play themselves until you are needed"
    )
    @_describe(buy="What to buy, in order: miners, age 2, elites", turns="The most turns to play")
    async def fly(
        self,
        interaction: Interaction,
        buy: app_commands.Range[str, 1, 300] | None = None,
        turns: app_commands.Range[int, 1, MOST_TURNS] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            game = await self._own(reply)
            if buy or turns:
                await autopilot.start(self.app, reply, game.id, buy or "", turns or DEFAULT_TURNS)
            else:
                await autopilot.show_page(self.app, reply, game.id)

    @rts.command(description="Give up your campaign, or leave its lobby")
    @_describe(game="Which campaign, if you have several")
    async def resign(self, interaction: Interaction, game: str | None = None) -> None:
        async with Reply(interaction) as reply:
            found = await lookup.own_game(self.app, reply, RTS, game, sure=True)
            confirm = button("Resign", control("rts-resign", found.id), DANGER)
            stay = way_back("Keep playing")
            cost = menu.cost_of_resigning(found, reply.user_id) if found.played else ""
            card = Card("Leave this campaign for good?").text(cost)
            await reply.private(card.buttons(confirm, stay))

    @resign.autocomplete("game")
    async def campaigns(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_games(self.app, interaction, typed, RTS)
