"""/moderate. Whatever a moderator does is announced in the game's channel."""

from collections.abc import Callable

import discord
from discord import Interaction, app_commands

from cogs.feature import Feature, Suggestions
from cogs.games import access, all_games, lookup, showing
from cogs.games.menu import offer_made
from cogs.games.words import person, player
from cogs.ui.card import Card
from cogs.ui.reply import Reply
from referee.game import Game
from referee.guild import names
from referee.notices import Announce
from referee.timing import moderation

_DONE = "Done, and announced where the game is played."
_OWN_GAME = "-# You are playing in it, so you need the others to agree, or another moderator."
_which = app_commands.describe(game="Which game")


class Moderation(Feature):
    controls = (all_games.routes,)
    moderate = app_commands.Group(
        name="moderate",
        description="Step into a game, as a moderator",
        default_permissions=discord.Permissions(manage_messages=True),
    )

    async def _act(
        self, interaction: Interaction, game_id: str, act: Callable[[Game, int], None]
    ) -> None:
        async with Reply(interaction) as reply:
            found = await lookup.visible_game(self.app, reply, game_id)
            access.require_moderator(reply)
            async with self.app.hold(reply, found.id) as game:
                act(game, reply.user_id)
                is_imposed = any(isinstance(notice, Announce) for notice in game.notices)

                async def as_an_offer() -> Card:
                    return (await offer_made(game)).text(_OWN_GAME)

                await showing.commit(self.app, reply, game, _DONE if is_imposed else as_an_offer)

    @moderate.command(description="List this server's games")
    async def games(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await all_games.show(self.app, reply, "going", 0)

    @moderate.command(description="Stop a game's clock and its play")
    @_which
    async def pause(self, interaction: Interaction, game: str) -> None:
        await self._act(interaction, game, moderation.pause)

    @moderate.command(description="Let a paused game go on")
    @_which
    async def resume(self, interaction: Interaction, game: str) -> None:
        await self._act(interaction, game, moderation.resume)

    @moderate.command(description="End a game with no result")
    @_which
    async def end(self, interaction: Interaction, game: str) -> None:
        await self._act(interaction, game, moderation.end)

    @moderate.command(description="Give a player's seat to someone else")
    @app_commands.describe(
        leaver="Who leaves. Name me to take a seat from the computer",
        replacement="Who takes over (default: the computer)",
        seat="Which seat, counting from 1, if the computer plays several",
    )
    @_which
    async def reseat(
        self,
        interaction: Interaction,
        game: str,
        leaver: discord.User,
        replacement: discord.Member | None = None,
        seat: app_commands.Range[int, 1, 4] | None = None,
    ) -> None:
        newcomer = player(replacement) if replacement and not replacement.bot else None

        def give(found: Game, moderator: int) -> None:
            # Someone who was removed is named twice to get their seat back.
            is_return = replacement == leaver and found.seat_of(leaver.id) is None
            given = moderation.seat_to_give(
                found, None if leaver.bot or is_return else leaver.id, seat
            )
            moderation.reseat(found, moderator, given, newcomer)
            if replacement:
                names.update_seat(found, person(replacement))

        await self._act(interaction, game, give)

    @pause.autocomplete("game")
    @resume.autocomplete("game")
    @end.autocomplete("game")
    @reseat.autocomplete("game")
    async def visible(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_visible(self.app, interaction, typed)
