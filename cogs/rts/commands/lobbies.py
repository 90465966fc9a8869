"""/rts new and /rts join."""

from collections.abc import Mapping
from typing import Literal

from discord import Interaction, app_commands

from cogs.feature import Suggestions, suggest
from cogs.games import showing
from cogs.games.rule_sets import RULES_CHOICES, rules_named
from cogs.games.status import PACE_CHOICES, pace_named
from cogs.games.words import player
from cogs.rts.commands.group import RtsGroup
from cogs.rts.lobby import controls
from cogs.rts.lobby.terms import TEAMS
from cogs.ui.reply import Reply
from referee.guild import house_rules
from referee.kinds import RTS
from referee.kinds.rts import lobbies, lobby_options, lobby_teams
from referee.lobbies import RtsLobby
from rules import names
from rules.errors import Refusal
from rules.rts import presets
from rules.rts.map import layouts
from rules.rts.presets import PRESETS, CampaignOptions
from tactics.rts.computers import COMMANDERS

Chapter = app_commands.Range[str, 1, names.NAME_LIMIT]
_describe = app_commands.describe


def _choices(labels: Mapping[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=value) for value, label in labels.items()]


class LobbyCommands(RtsGroup):
    rts = RtsGroup.rts

    @rts.command(description="Open a lobby for two to four players")
    @_describe(
        preset="A ready set of options, which any others override (recommended: Skirmish)",
        faction="Your faction",
        computer="Seat a computer player",
        start="skirmish begins with an army; quick adds 600 points (default: classic)",
        turns="together has everyone plan at once, in secret (default: alternate)",
        teams="A team for each seat, such as 1,2,1,2; or people, against the computers",
        rules="Original, Balanced, or this server's own (default: the server's choice)",
        layout="Where the mines and terrain are (default: Open ground)",
        mines="Who places the mines (default: bot)",
        turn_limit="Turns each, then the best score wins (default: 100, or 15 in a skirmish)",
        chapter="Your chapter, if you are a Space Marine",
        pace="How long each turn may take",
        if_absent="What three missed turns in a row lead to (default: forfeit)",
        duels="How many challenges between champions the game allows (default: 2)",
        leaders_duel="Whether sergeants and a squad's last model may duel too (default: no)",
    )
    @app_commands.choices(
        preset=_choices({key: f"{each.name}: {each.summary}" for key, each in PRESETS.items()}),
        computer=_choices({level: level for level in COMMANDERS}),
        rules=RULES_CHOICES,
        layout=_choices({key: f"{x.name}: {x.summary}" for key, x in layouts.LAYOUTS.items()}),
        pace=PACE_CHOICES,
    )
    async def new(
        self,
        interaction: Interaction,
        preset: str | None = None,
        faction: str | None = None,
        computer: str | None = None,
        start: presets.Start | None = None,
        turns: Literal["alternate", "together"] | None = None,
        teams: app_commands.Range[str, 1, 30] | None = None,
        rules: str | None = None,
        layout: str | None = None,
        mines: Literal["bot", "players"] = "bot",
        turn_limit: app_commands.Range[int, 1, 500] | None = None,
        chapter: Chapter | None = None,
        pace: str | None = None,
        if_absent: Literal["forfeit", "computer"] = "forfeit",
        duels: app_commands.Range[int, 0, 2] = 2,
        leaders_duel: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            host, storage = [player(interaction.user)], self.app.storage
            game = await showing.new_game(self.app, reply, RTS, host, pace_named(pace))
            game.timing.computer_takes_over = if_absent == "computer"
            chosen = presets.named(preset) if preset else None
            usual = chosen.options if chosen else CampaignOptions()
            options = CampaignOptions(
                start or usual.start,
                turns == "together" if turns else usual.together,
                layouts.named(layout) if layout else usual.layout,
                mines == "players",
                turn_limit,
                duels,
                leaders_duel,
            )
            ruleset = await house_rules.of_guild(storage, reply.guild_id, rules_named(rules))
            if chosen and not rules:
                ruleset = lobby_options.rules_for(chosen, ruleset)
            lobby = RtsLobby(server_pace=None if pace else game.timing.pace)
            lobby.take(options, ruleset.codex)
            lobby_teams.arrange(lobby, teams or lobby_teams.NONE)
            lobbies.host(game, lobby, ruleset, faction, chapter or "")
            if chosen:
                game.timing.pace = lobby_options.pace_for(chosen, game)
            if computer:
                controls.add_computer(reply, game, computer)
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
            await controls.join(self.app, reply, here[0].id, faction, chapter or "")

    @new.autocomplete("faction")
    @join.autocomplete("faction")
    async def factions(self, interaction: Interaction, typed: str) -> Suggestions:
        codex = (await house_rules.of_guild(self.app.storage, interaction.guild_id or 0)).codex
        return suggest(typed, {faction.name: faction.name for faction in codex.factions})

    @new.autocomplete("teams")
    async def arrangements(self, interaction: Interaction, typed: str) -> Suggestions:
        """Numbers are left as they are typed."""
        return [] if typed[:1].isdecimal() else suggest(typed, TEAMS)
