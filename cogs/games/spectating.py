"""/watch and /games."""

import discord
from discord import Interaction, app_commands

from cogs.app import App, require_posting
from cogs.feature import Feature, Suggestions
from cogs.games import access, lookup
from cogs.games.cards import mirror_card
from cogs.games.menu import add_reach_menu
from cogs.rts.controls import open_panel
from cogs.ui.card import GOLD, Card, Option, button
from cogs.ui.reply import Reply
from cogs.ui.routes import control, route
from cogs.ui.text import link_to, matchup, paginate, when
from referee.game import Game
from referee.kinds import challenges
from referee.lobbies import DuelLobby
from referee.timing import clocks
from rules.errors import Refusal
from store import audience

MOST_MIRRORS = 10


async def _add_mirror(app: App, reply: Reply, game: Game, channel_id: int, message_id: int) -> None:
    game.data.watched = game.card_is_current = True
    await app.save(game)
    key = game.guild_id, game.id
    for older in await audience.mirrors(app.database, *key):
        if older.channel_id == channel_id:
            await lookup.end_mirror(app, game, channel_id, older.message_id)
    await audience.put_mirror(app.database, *key, channel_id, reply.user_id, message_id)


async def _require_room(app: App, game: Game) -> None:
    if len(await audience.mirrors(app.database, game.guild_id, game.id)) >= MOST_MIRRORS:
        raise Refusal(f"This game already has {MOST_MIRRORS} live copies, which is the limit.")


@route("peek")
async def follow_privately(app: App, reply: Reply, game_id: str) -> None:
    game = await lookup.visible_game(app, reply, game_id)
    card = (await mirror_card(app, game)).buttons(
        button("Refresh", control("peek", game.id)),
        button("Follow by direct message", control("follow", game.id))
        if game.status == "active"
        else None,
    )
    await reply.panel(card)


@route("follow")
async def follow_by_dm(app: App, reply: Reply, game_id: str) -> None:
    await lookup.visible_game(app, reply, game_id)
    async with app.hold(reply, game_id) as game:
        await _require_room(app, game)
        card = await mirror_card(app, game, in_guild=False)
        message = await app.courier.send_direct(reply.user_id, card, None)
        if message is None:
            raise Refusal("Your direct messages are closed to me. Use Refresh instead.")
        await _add_mirror(app, reply, game, message.channel.id, message.id)
    await reply.private("A live card is in your direct messages.")


@route("unwatch")
async def stop_mirroring(app: App, reply: Reply, game_id: str) -> None:
    mirrors = await audience.mirrors(app.database, reply.guild_id, game_id)
    game = await app.referee.load(reply.guild_id, game_id)
    asked = any(
        (row.channel_id, row.user_id) == (reply.channel_id, reply.user_id) for row in mirrors
    )
    if not (
        asked or access.is_moderator(reply.interaction) or game.seat_of(reply.user_id) is not None
    ):
        raise Refusal("Only whoever put this here, a player or a moderator can stop it.")
    await audience.remove_mirror(app.database, game.guild_id, game.id, reply.channel_id)
    await reply.update(lookup.mirror_ended(game))


@route("resume-game")
async def return_to(app: App, reply: Reply) -> None:
    game = await lookup.visible_game(app, reply, reply.value)
    if game.kind == "campaign" and game.status == "active":
        await open_panel(app, reply, game.id)
        await lookup.mend_card(app, reply, game.id)
    else:
        await lookup.show_status(app, reply, game.id)


def _awaits(game: Game, user_id: int) -> bool:
    lobby, seat = game.data.lobby, game.seat_of(user_id)
    if isinstance(lobby, DuelLobby):
        return seat in challenges.awaited(game, lobby)
    return seat in game.waiting and not game.data.timing.paused_by


def _line(game: Game, user_id: int) -> str:
    if game.data.timing.paused_by:
        state = "paused"
    elif game.seat_of(user_id) not in game.people:
        state = "going on without you"
    elif _awaits(game, user_id):
        timed = game.status == "open" or clocks.is_timed(game)
        state = "**your move**" + f", time runs out {when(clocks.deadline(game))}" * timed
    else:
        state = "not started" if game.status == "open" else "waiting for others"
    return f"[{game.kind.title()}]({link_to(game)}) {matchup(game)}\n-# {state}"


class Spectating(Feature):
    @app_commands.command(description="Your games, with those that wait for you first")
    async def games(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            found = await self.app.referee.find(reply.guild_id, user_id=reply.user_id, limit=100)
            found.sort(key=lambda game: (not _awaits(game, reply.user_id), game.due_at or 0))
            pages = paginate((_line(game, reply.user_id) for game in found), 3600)
            card = Card("### Your games", GOLD)
            card.text(*pages[:1] or ["None. Try `/duel challenge` or `/rts new`."])
            card.text("-# And more, which do not fit here." * (len(pages) > 1))
            options = [Option(lookup.caption(game), game.id) for game in found]
            card.menu("resume-game", "Catch up with a game", options)
            await reply.private(await add_reach_menu(self.app, reply, card))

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
        await app.require_allowed(reply, channel)
        async with app.hold(reply, game_id) as game:
            await _require_room(app, game)
            card = await mirror_card(app, game)
            card.buttons(button("Stop mirroring", control("unwatch", game.id)))
            if channel is None:
                await _add_mirror(app, reply, game, reply.channel_id, await reply.public(card))
                return
            message = await app.courier.post_in(channel.id, card, None)
            if message is None:
                raise Refusal("I cannot post in that channel. Choose another, or ask a moderator.")
            await _add_mirror(app, reply, game, channel.id, message.id)
            await reply.private(f"The game is live in {channel.mention}.")

    @watch.autocomplete("game")
    async def visible(self, interaction: Interaction, typed: str) -> Suggestions:
        return await lookup.suggest_visible(self.app, interaction, typed)
