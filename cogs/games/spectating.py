"""/watch."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature, Suggestions
from cogs.games import access, lookup, whereabouts
from cogs.games.access import require_posting
from cogs.games.cards import mirror_card, mirror_ended
from cogs.ui.card import button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.game import Game
from referee.guild import spectators
from referee.guild.spectators import Mirror
from rules.errors import Refusal

routes: Routes[App] = Routes()


async def _add_mirror(app: App, reply: Reply, game: Game, channel_id: int, message_id: int) -> None:
    for older in await spectators.mirrors(app.storage, game):
        if older.channel_id == channel_id:
            await whereabouts.end_mirror(app, game, older)
    await spectators.add_mirror(app.storage, game, Mirror(channel_id, reply.user_id, message_id))


@routes.on("peek")
async def follow_privately(app: App, reply: Reply, game_id: str) -> None:
    game = await lookup.visible_game(app, reply, game_id)
    card = (await mirror_card(app, game)).buttons(
        button("Refresh", control("peek", game.id)),
        button("Follow by direct message", control("follow", game.id))
        if game.status == "active"
        else None,
    )
    await reply.panel(card)


@routes.on("follow")
async def follow_by_dm(app: App, reply: Reply, game_id: str) -> None:
    await lookup.visible_game(app, reply, game_id)
    async with app.hold(reply, game_id) as game:
        await spectators.require_room(app.storage, game)
        card = await mirror_card(app, game, in_guild=False)
        message = await app.channels.send_direct(reply.user_id, card, None)
        if message is None:
            raise Refusal("Your direct messages are closed to me. Use Refresh instead.")
        await _add_mirror(app, reply, game, message.channel.id, message.id)
    await reply.private("A live card is in your direct messages.")


@routes.on("unwatch")
async def stop_mirroring(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    mirrors = await spectators.mirrors(app.storage, game)
    asked = any(
        (row.channel_id, row.user_id) == (reply.channel_id, reply.user_id) for row in mirrors
    )
    if not (
        asked or access.is_moderator(reply.interaction) or game.seat_of(reply.user_id) is not None
    ):
        raise Refusal("Only whoever put this here, a player or a moderator can stop it.")
    await spectators.remove_mirror(app.storage, game, reply.channel_id)
    await reply.update(mirror_ended(game))


class Spectating(Feature):
    controls = (routes,)

    @app_commands.command(
        description="Put a live copy of a game in a channel, or follow it privately"
    )
    @app_commands.describe(
        game="Which game (default: the latest that you can see)",
        channel="Where the copy goes (default: here)",
        private="Show it only to you",
    )
    async def watch(
        self,
        interaction: Interaction,
        game: str | None = None,
        channel: discord.TextChannel | None = None,
        private: bool = False,
    ) -> None:
        async with Reply(interaction) as reply:
            found = await lookup.visible_game(self.app, reply, game)
            if private or (channel.id if channel else reply.channel_id) == found.place.channel_id:
                await follow_privately(self.app, reply, found.id)
                return
            trusted = access.is_moderator(interaction) or found.seat_of(reply.user_id) is not None
            if not (trusted or access.is_public(interaction.guild, found)):
                raise Refusal(
                    "That game is in a private channel, so only a player or a moderator can "
                    "mirror it. You can follow it with private:True."
                )
            await self._mirror(reply, found.id, channel)

    async def _mirror(
        self, reply: Reply, game_id: str, channel: discord.TextChannel | None
    ) -> None:
        app, member = self.app, reply.interaction.user
        if channel is None:
            require_posting(reply)
        elif not (
            isinstance(member, discord.Member) and channel.permissions_for(member).send_messages
        ):
            raise Refusal("You cannot post in that channel, so you cannot put a game there.")
        await access.require_allowed(app.storage, reply, channel)
        async with app.hold(reply, game_id) as game:
            await spectators.require_room(app.storage, game)
            card = await mirror_card(app, game)
            card.buttons(button("Stop mirroring", control("unwatch", game.id)))
            if channel is None:
                await _add_mirror(app, reply, game, reply.channel_id, await reply.public(card))
                return
            message = await app.channels.post(channel.id, card, None)
            if message is None:
                raise Refusal("I cannot post in that channel. Choose another, or ask a moderator.")
            await _add_mirror(app, reply, game, channel.id, message.id)
            await reply.private(f"The game is live in {channel.mention}.")

    @watch.autocomplete("game")
    async def visible(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_visible(self.app, interaction, typed)
