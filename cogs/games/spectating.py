"""/watch."""

import discord
from discord import Interaction, app_commands

from cogs.app import App
from cogs.feature import Feature, Suggestions
from cogs.games import access, lookup, mirrors
from cogs.games.cards import mirror_card, mirror_ended
from cogs.ui.card import Card, button
from cogs.ui.reply import Reply
from cogs.ui.routes import Routes, control
from referee.guild import spectators
from referee.guild.spectators import Mirror
from rules.errors import Refusal

routes: Routes[App] = Routes()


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
        await mirrors.require_room(app, game, in_guild=False)
        card = await mirrors.card(app, game, in_guild=False)
        message = await app.channels.send_direct(reply.user_id, card, None)
        if message is None:
            raise Refusal("Your direct messages are closed to me. Use Refresh instead.")
        await mirrors.add(app, game, Mirror(message.channel.id, reply.user_id, message.id))
    await reply.private("A live card is in your direct messages.")


@routes.on("unwatch")
async def stop_mirroring(app: App, reply: Reply, game_id: str) -> None:
    game = await app.storage.load(reply.guild_id, game_id)
    copies = await spectators.mirrors(app.storage, game)
    asked = any(
        (row.channel_id, row.user_id) == (reply.channel_id, reply.user_id) for row in copies
    )
    if not (
        asked or access.is_moderator(reply.interaction) or game.seat_of(reply.user_id) is not None
    ):
        raise Refusal("Only whoever put this here, a player or a moderator can stop it.")
    await spectators.remove_mirror(app.storage, game, reply.channel_id)
    await reply.update(mirror_ended(game))


@routes.on("unfollow")
async def stop_following(app: App, reply: Reply, guild_id: int, game_id: str) -> None:
    """It is pressed in a direct message, where Discord names no guild."""
    game = await app.storage.load(guild_id, game_id)
    await spectators.remove_mirror(app.storage, game, reply.channel_id)
    await reply.update(Card("You are no longer following that game."))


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
            target = channel.id if channel else reply.channel_id
            if private or target == found.place.channel_id:
                await follow_privately(self.app, reply, found.id)
                return
            trusted = access.is_moderator(interaction) or found.seat_of(reply.user_id) is not None
            if not (trusted or await access.may_show_in(self.app, found, target)):
                raise Refusal(
                    "That game is in a more private channel, so only a player or a moderator can "
                    "mirror it. You can follow it with private:True."
                )
            await self._mirror(reply, found.id, channel)

    async def _mirror(
        self, reply: Reply, game_id: str, channel: discord.TextChannel | None
    ) -> None:
        app, member = self.app, reply.interaction.user
        if channel is None:
            await access.require_reachable(reply)
        elif not (
            isinstance(member, discord.Member) and channel.permissions_for(member).send_messages
        ):
            raise Refusal("You cannot post in that channel, so you cannot put a game there.")
        async with app.hold(reply, game_id) as game:
            await mirrors.require_room(app, game, in_guild=True)
            card = await mirrors.card(app, game, in_guild=True)
            if channel is None:
                await mirrors.add(
                    app, game, Mirror(reply.channel_id, reply.user_id, await reply.public(card))
                )
                return
            message = await app.channels.post(channel.id, card, None)
            if message is None:
                raise Refusal("I cannot post in that channel. Choose another, or ask a moderator.")
            await mirrors.add(app, game, Mirror(channel.id, reply.user_id, message.id))
            await reply.private(f"The game is live in {channel.mention}.")

    @watch.autocomplete("game")
    async def visible(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_visible(self.app, interaction, typed)
