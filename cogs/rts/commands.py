"""The /rts commands: the quick way to the same orders that the panel gives."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from discord import Interaction, app_commands

from cogs.feature import Feature, Suggestions, suggest
from cogs.games import lookup, showing, whereabouts
from cogs.games.status import PACE_CHOICES, pace_named
from cogs.games.words import player
from cogs.rts import (
    autopilot,
    controls,
    lobby_controls,
    ordering,
    pictures,
    purchases,
    replay,
    suggestions,
)
from cogs.rts.history import happenings, summary, watching
from cogs.rts.inspection import pages
from cogs.ui.card import DANGER, GOLD, Card, button, way_back
from cogs.ui.reply import Reply
from cogs.ui.routes import control
from referee.game import Game
from referee.guild import house_rules
from referee.kinds import RTS
from referee.kinds.rts import lobbies
from referee.kinds.rts.autopilot import DEFAULT_TURNS, MOST_TURNS
from referee.lobbies import RtsLobby
from rules import names
from rules.errors import Refusal
from rules.rts import game as campaign
from rules.rts.field import Field
from rules.rts.map import places
from rules.rts.orders import Planned
from rules.rts.state import Squad
from tactics.rts import intents
from tactics.rts.computers import COMMANDERS

Chapter = app_commands.Range[str, 1, names.NAME_LIMIT]
_SQUAD = "A squad's label, such as S3; several with commas; or all"
_PLACE = "A square such as C4, or a label such as M2"
_describe, _complete = app_commands.describe, app_commands.autocomplete
_site = _describe(at=f"{_PLACE} (default: a good spot near a miner)")


class Campaigns(Feature):
    controls = (
        controls.routes,
        lobby_controls.routes,
        autopilot.routes,
        replay.routes,
        purchases.routes,
        pages.routes,
        happenings.routes,
        summary.routes,
        watching.routes,
    )
    rts = app_commands.Group(name="rts", description="The base-building campaign")
    build = app_commands.Group(name="build", description="Place a building", parent=rts)
    order = app_commands.Group(
        name="order", description="Give a squad a standing order", parent=rts
    )

    async def _own(self, reply: Reply) -> Game:
        return await lookup.own_game(self.app, reply, RTS, None, sure=True)

    async def _plan(
        self, interaction: Interaction, intend: Callable[[Field, int], list[Planned]]
    ) -> None:
        async with (
            Reply(interaction) as reply,
            self.app.hold(reply, (await self._own(reply)).id) as game,
        ):
            await ordering.give(self.app, reply, game, intend)

    async def _give(
        self, interaction: Interaction, intent: intents.Intent, who: str, what: str = ""
    ) -> None:
        await self._plan(interaction, lambda field, seat: intent(field, seat, who, what))

    @rts.command(description="Open a lobby for two to four players")
    @_describe(
        faction="Your faction",
        computer="Seat a computer player",
        start="quick adds 600 points, to reach the fighting sooner (default: classic)",
        mines="Who places the mines (default: bot)",
        turn_limit="After this many turns each, most points wins (default: 100)",
        chapter="Your chapter, if you are a Space Marine",
        pace="How long each turn may take",
        if_absent="What three missed turns in a row lead to (default: forfeit)",
        duels="How many challenges between champions the game allows (default: 2)",
        leaders_duel="Whether sergeants and a squad's last model may duel too (default: no)",
    )
    @app_commands.choices(pace=PACE_CHOICES)
    @app_commands.choices(
        computer=[app_commands.Choice(name=level, value=level) for level in COMMANDERS]
    )
    async def new(
        self,
        interaction: Interaction,
        faction: str | None = None,
        computer: str | None = None,
        start: Literal["classic", "quick"] = "classic",
        mines: Literal["bot", "players"] = "bot",
        turn_limit: app_commands.Range[int, 1, 500] = 100,
        chapter: Chapter | None = None,
        pace: str | None = None,
        if_absent: Literal["forfeit", "computer"] = "forfeit",
        duels: app_commands.Range[int, 0, 2] = 2,
        leaders_duel: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            host = [player(interaction.user)]
            game = await showing.new_game(self.app, reply, RTS, host, pace_named(pace))
            game.timing.computer_takes_over = if_absent == "computer"
            lobby = RtsLobby(start == "quick", mines == "players", turn_limit, duels, leaders_duel)
            rules = await house_rules.of_guild(self.app.storage, reply.guild_id)
            lobbies.host(game, lobby, rules, faction, chapter or "")
            if computer:
                await lobby_controls.add_computer(self.app, reply, game, computer)
            await showing.open_game(self.app, reply, game)

    @rts.command(description="Join the newest lobby in this channel")
    @_describe(faction="Your faction", chapter="Your chapter, if you are a Space Marine")
    async def join(
        self, interaction: Interaction, faction: str | None = None, chapter: Chapter | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            waiting = await self.app.storage.find(reply.guild_id, kind=RTS, statuses=["open"])
            here = [game for game in waiting if game.place.channel_id == reply.channel_id]
            if not here:
                raise Refusal("There is no open lobby in this channel. Open one with /rts new.")
            await lobby_controls.join(self.app, reply, here[0].id, faction, chapter or "")

    @rts.command(description="Open your panel: points, what needs attention, and every order")
    async def status(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await lookup.own_game(self.app, reply, RTS, None, sure=False)
            await whereabouts.catch_up(self.app, reply, game)

    @rts.command(name="map", description="See the map")
    @_describe(zoom=_PLACE, squad="Show where this squad can move and shoot")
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
            drawn = await self.app.pictures.run(
                game.guild_id, pictures.focused, view, names, point, chosen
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

    @rts.command(description="Train models, now or every turn")
    @_describe(
        unit="What to train. A miner earns points, and can never fight well",
        count="How many (default: 1)",
        repeat="Train as many as possible every turn, instead of now",
        send_to="Where this building's new models go: a square, a mine or a squad",
        building="Which building, if you have several",
    )
    @_complete(
        unit=suggestions.units, send_to=suggestions.landmarks, building=suggestions.buildings
    )
    async def train(
        self,
        interaction: Interaction,
        unit: str,
        count: app_commands.Range[int, 1, 20] = 1,
        repeat: bool = False,
        send_to: str | None = None,
        building: str | None = None,
    ) -> None:
        def intend(field: Field, seat: int) -> list[Planned]:
            where = intents.maker(
                field, seat, building or "", intents.trainee(field, seat, unit)[0]
            ).label
            rally = intents.rally(field, seat, where, send_to) if send_to else []
            make = intents.repeat if repeat else partial(intents.train, count=count)
            return rally + make(field, seat, where, unit)

        await self._plan(interaction, intend)

    @rts.command(description="Buy an age, which opens new buildings")
    @_describe(age="2, 3 or 4")
    @_complete(age=suggestions.ages)
    async def research(self, interaction: Interaction, age: str) -> None:
        await self._give(interaction, intents.research, "", names.fold(age).removeprefix("age"))

    @rts.command(description="Buy a sergeant or a weapon at an upgrade station")
    @_describe(
        squad="A squad's label, such as S3", upgrade="What to buy", count="How many (default: 1)"
    )
    @_complete(squad=suggestions.one_squad, upgrade=suggestions.upgrades)
    async def upgrade(
        self,
        interaction: Interaction,
        squad: str,
        upgrade: str,
        count: app_commands.Range[int, 1, 20] = 1,
    ) -> None:
        await self._plan(
            interaction, lambda field, seat: intents.upgrade(field, seat, squad, upgrade) * count
        )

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
            await reply.private(Card("Leave this campaign for good?").buttons(confirm, stay))

    @build.command(
        name="troops-hq",
        description="Trains Troops and HQ, takes miners' loads, and is one more home base",
    )
    @_site
    async def troops_hq(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "troops-hq")

    @build.command(name="elites", description="Trains Elites")
    @_site
    async def elites(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "elites")

    @build.command(name="heavy-support", description="Trains Heavy Support")
    @_site
    async def heavy_support(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "heavy-support")

    @build.command(name="fast-attack", description="Trains Fast Attack")
    @_site
    async def fast_attack(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "fast-attack")

    @build.command(
        name="resource-dump", description="Beside a far mine, it saves your miners the long haul"
    )
    @_site
    async def resource_dump(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "resource-dump")

    @build.command(name="upgrade-station", description="Sells sergeants and better weapons")
    @_site
    async def upgrade_station(self, interaction: Interaction, at: str = "") -> None:
        await self._give(interaction, intents.build, at, "upgrade-station")

    @order.command(description="Move to a place, shooting at whatever is in range")
    @_describe(squad=_SQUAD, to=_PLACE)
    @_complete(squad=suggestions.squads, to=suggestions.landmarks)
    async def move(self, interaction: Interaction, squad: str, to: str) -> None:
        await self._give(interaction, intents.move, squad, to)

    @order.command(description="Close in on an enemy, shoot it and charge it")
    @_describe(
        squad=_SQUAD,
        target="An enemy's label, such as HQ2",
        charge="Always or never charge (default: if blows would do more than guns)",
    )
    @_complete(squad=suggestions.armed, target=suggestions.targets)
    async def attack(
        self, interaction: Interaction, squad: str, target: str, charge: bool | None = None
    ) -> None:
        await self._give(interaction, partial(intents.attack, charge=charge), squad, target)

    @order.command(description="Send a champion to duel an enemy champion")
    @_describe(squad="The squad with your HQ model, monster or walker", target="Theirs")
    @_complete(squad=suggestions.one_squad, target=suggestions.rivals)
    async def challenge(self, interaction: Interaction, squad: str, target: str) -> None:
        await self._give(interaction, intents.challenge, squad, target)

    @order.command(description="Work a mine, hauling each load to a dump unaided")
    @_describe(squad="A squad of miners, such as S1", mine="M1 to M6 (default: the nearest)")
    @_complete(squad=suggestions.one_squad, mine=suggestions.mines)
    async def mine(self, interaction: Interaction, squad: str, mine: str | None = None) -> None:
        await self._give(interaction, intents.mine, squad, mine or "")

    @order.command(description="Stay put, and fire at the best target in range")
    @_describe(squad=_SQUAD)
    @_complete(squad=suggestions.armed)
    async def hold(self, interaction: Interaction, squad: str) -> None:
        await self._give(interaction, intents.hold, squad)

    @order.command(
        name="hold-fire",
        description="Silence a building's guns, until it is told to hold or attack",
    )
    @_describe(building="Its label, such as HQ1")
    @_complete(building=suggestions.buildings)
    async def hold_fire(self, interaction: Interaction, building: str) -> None:
        await self._give(interaction, intents.hold_fire, building)

    @order.command(description="Shelter in one of your buildings, and fire from it")
    @_describe(
        squad="A squad of infantry, such as S3",
        building="Its label, such as HQ1",
        sergeant="Whether the squad's sergeant goes in",
    )
    @_complete(squad=suggestions.one_squad, building=suggestions.buildings)
    async def garrison(
        self, interaction: Interaction, squad: str, building: str, sergeant: bool | None = None
    ) -> None:
        await self._give(interaction, partial(intents.garrison, sergeant=sergeant), squad, building)

    @order.command(description="Walk to a squad of the same unit and join it")
    @_describe(squad="The squad or character that goes", into="The squad that it joins")
    @_complete(squad=suggestions.one_squad, into=suggestions.one_squad)
    async def merge(self, interaction: Interaction, squad: str, into: str) -> None:
        await self._give(interaction, intents.merge, squad, into)

    @order.command(description="Make a new squad out of part of one")
    @_describe(squad="Its label, such as S3", models="How many leave; 0 is its characters")
    @_complete(squad=suggestions.one_squad)
    async def split(
        self, interaction: Interaction, squad: str, models: app_commands.Range[int, 0, 50]
    ) -> None:
        await self._give(interaction, intents.split, squad, str(models))

    @new.autocomplete("faction")
    @join.autocomplete("faction")
    async def factions(self, interaction: Interaction, typed: str) -> Suggestions:
        codex = (await house_rules.of_guild(self.app.storage, interaction.guild_id or 0)).codex
        return suggest(typed, {faction.name: faction.name for faction in codex.factions})

    @resign.autocomplete("game")
    async def campaigns(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_games(self.app, interaction, typed, RTS)
