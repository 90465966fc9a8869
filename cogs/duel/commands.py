"""The /duel commands."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext.commands import Bot

from cogs.duel import (
    battle_plan,
    challenge_controls,
    challenging,
    controls,
    odds,
    replay,
    table_controls,
)
from cogs.duel.challenge_card import MODES
from cogs.duel.challenging import mode_named
from cogs.duel.table_controls import Charging, opening_named, table_panel
from cogs.feature import Feature, Suggestions
from cogs.fighters.library import suggest_fighters
from cogs.games import lookup, whereabouts
from cogs.games import menu as game_menu
from cogs.games.rule_sets import RULES_CHOICES, rules_named
from cogs.games.status import PACE_CHOICES, pace_named
from cogs.ui.reply import Reply
from referee.guild import house_rules
from referee.guild.fighter_library import FighterLibrary
from referee.kinds import DUEL
from referee.kinds.duel import challenges
from rules.duel.game import check
from rules.duel.state import USUAL_OPENING, Terms

MODE_CHOICES = [
    app_commands.Choice(name=f"{mode}: {text.lower()}", value=str(mode))
    for mode, text in MODES.items()
]
TABLE_OPTIONS = {
    "my_wounds_lost": "At a real table: wounds that your fighter has already lost (honour mode)",
    "their_wounds_lost": "At a real table: wounds that the other has already lost (honour mode)",
    "charging": "At a real table: who charges (honour mode; default: you)",
}
WoundsLost = app_commands.Range[int, 0, 9]


class Duels(Feature):
    controls = (
        challenge_controls.routes,
        controls.routes,
        replay.routes,
        battle_plan.routes,
        table_controls.routes,
    )
    duel = app_commands.Group(name="duel", description="Fight another player, one on one")

    async def cog_load(self) -> None:
        await super().cog_load()
        assert isinstance(self.app.client, Bot)
        menu = app_commands.ContextMenu(name="Challenge", callback=self.challenge_member)
        self.app.client.tree.add_command(menu)

    async def challenge_member(self, interaction: Interaction, member: discord.User) -> None:
        """From a right-click, or a long press, on someone's name."""
        async with Reply(interaction) as reply:
            await challenging.challenge(self.app, reply, member)

    @duel.command(description="Challenge someone to a duel")
    @app_commands.describe(
        opponent="Who to fight. Name me to play the computer (default: anyone who accepts)",
        fighter="Your fighter (default: the one you use, or a ready-made one)",
        mode="What kind of duel (default: the server's, usually epic)",
        stun="Whether hammers and the like can stun (default: yes)",
        pace="How long each move may take",
        hints="Whether players may see each choice's expected wounds (default: yes)",
        level="If you challenge me: how well I play (default: greedy)",
        rules="Original, Balanced, or this server's own (default: the server's choice)",
        best_of="Play a match of 3 or 5 duels (default: 1)",
        **TABLE_OPTIONS,
    )
    @app_commands.choices(mode=MODE_CHOICES, pace=PACE_CHOICES, rules=RULES_CHOICES)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        fighter: str | None = None,
        mode: str | None = None,
        stun: bool = True,
        pace: str | None = None,
        hints: bool = True,
        level: Literal["random", "greedy", "best"] | None = None,
        rules: str | None = None,
        best_of: Literal[1, 3, 5] = 1,
        my_wounds_lost: WoundsLost = 0,
        their_wounds_lost: WoundsLost = 0,
        charging: Charging | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            await challenging.challenge(
                self.app,
                reply,
                opponent,
                fighter=fighter,
                mode=mode,
                stun=stun,
                pace=pace_named(pace),
                hints=hints,
                level=level,
                rules=rules_named(rules),
                best_of=best_of,
                opening=opening_named(my_wounds_lost, their_wounds_lost, charging),
            )

    @duel.command(description="Settle a challenge between two models on a real table")
    @app_commands.describe(
        opponent="Who you are playing", fighter="Your fighter (default: the one you use)"
    )
    async def table(
        self, interaction: Interaction, opponent: discord.User, fighter: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            game = await challenging.challenge(
                self.app, reply, opponent, fighter=fighter, mode="honour"
            )
            await reply.private(table_panel(game))

    @duel.command(name="odds", description="The chances of one fighter against another")
    @app_commands.describe(
        fighter="The challenger (default: the one you use)",
        against="The other fighter (default: a ready-made one of its class)",
        mode="What kind of duel (default: epic)",
        rules="Original, Balanced, or this server's own (default: the server's choice)",
        **TABLE_OPTIONS,
    )
    @app_commands.choices(mode=MODE_CHOICES, rules=RULES_CHOICES)
    async def show_odds(
        self,
        interaction: Interaction,
        fighter: str | None = None,
        against: str | None = None,
        mode: str | None = None,
        rules: str | None = None,
        my_wounds_lost: WoundsLost = 0,
        their_wounds_lost: WoundsLost = 0,
        charging: Charging | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            storage, guild_id = self.app.storage, reply.guild_id
            ruleset = await house_rules.of_guild(storage, guild_id, rules_named(rules))
            library = FighterLibrary(storage, ruleset.catalogue, guild_id, reply.user_id)
            lent = ruleset.ready_made
            own = await library.named_or_usual(fighter)
            own = own or lent[0]
            other = (
                library.fighter(await library.find(against))
                if against
                else challenges.peers(own, lent)[0]
            )
            opening = opening_named(my_wounds_lost, their_wounds_lost, charging)
            terms = Terms(
                (own, other),
                mode_named(mode or ("honour" if opening or own.hull or other.hull else "epic")),
                attacks=ruleset.attacks,
                changes=ruleset.changes,
            ).opened(opening or USUAL_OPENING)
            check(terms)
            await reply.private("Working it out…")
            await reply.revise(
                lambda: odds.odds_card(
                    self.app, guild_id, terms, challenges.name_of(ruleset) or "Original"
                )
            )

    @duel.command(description="Show your duel, wherever its card has got to")
    @app_commands.describe(game="Which duel (default: the one here, or your latest)")
    async def status(self, interaction: Interaction, game: str | None = None) -> None:
        async with Reply(interaction) as reply:
            found = await lookup.own_game(self.app, reply, DUEL, game, sure=False)
            await whereabouts.show_status(self.app, reply, found.id)

    @duel.command(
        description="Give up a duel and any match that it is part of, or call off a challenge"
    )
    @app_commands.describe(game="Which duel, if you have several")
    async def resign(self, interaction: Interaction, game: str | None = None) -> None:
        async with Reply(interaction) as reply:
            found = await lookup.own_game(self.app, reply, DUEL, game, sure=True)
            await game_menu.resign(self.app, reply, found.id)

    @challenge.autocomplete("fighter")
    @table.autocomplete("fighter")
    @show_odds.autocomplete("fighter")
    @show_odds.autocomplete("against")
    async def fighters(self, interaction: Interaction, typed: str) -> Suggestions:
        return await suggest_fighters(self.app, interaction, typed)

    @status.autocomplete("game")
    @resign.autocomplete("game")
    async def duels(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_games(self.app, interaction, typed, DUEL)
