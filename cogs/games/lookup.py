"""Working out which game a command means."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs.app import App
from cogs.feature import Suggestions, suggest
from cogs.games import access
from cogs.ui.reply import Reply
from referee.errors import NoSuchGame
from referee.game import LIVE, Game, Kind, Status
from rules.errors import Refusal


def caption(game: Game) -> str:
    players = " v ".join(player.name for player in game.players)
    return f"{game.kind.name.title()}: {players} ({game.id})"


async def own_game(app: App, reply: Reply, kind: Kind, game_id: str | None, sure: bool) -> Game:
    """The named game; else the player's game in this channel; else their latest.

    With `sure`, it refuses to guess between several.
    """
    found = await app.storage.find(reply.guild_id, user_id=reply.user_id, kind=kind)
    if game_id:
        found = [game for game in found if game.id == game_id.strip().lower()]
    found = [game for game in found if game.seat_of(reply.user_id) in game.people] or found
    found = [game for game in found if game.place.channel_id == reply.channel_id] or found
    if not found:
        which = f"no such {kind.name}" if game_id else f"no {kind.name}"
        raise Refusal(f"You have {which} going. Start one with {kind.how_to_start}.")
    if sure and len(found) > 1:
        raise Refusal(
            f"You have several {kind.name}s going. Use the command in that game's thread, use the "
            "buttons on its card, or name it with the game option if the command has one."
        )
    return found[0]


async def suggest_games(
    app: App,
    interaction: discord.Interaction,
    typed: str,
    kind: Kind | None = None,
    statuses: Sequence[Status] = LIVE,
) -> Suggestions:
    found = await app.storage.find(
        interaction.guild_id or 0, user_id=interaction.user.id, kind=kind, statuses=statuses
    )
    return suggest(typed, {game.id: caption(game) for game in found})


async def visible_game(
    app: App, reply: Reply, game_id: str | None, statuses: Sequence[Status] = ("active",)
) -> Game:
    """The named game, or else the latest. One that the asker cannot see does not exist."""
    if game_id:
        with suppress(NoSuchGame):
            game = await app.storage.load(reply.guild_id, game_id.strip().lower()[:20])
            if access.can_see(reply.interaction, game):
                return game
        raise Refusal("There is no such game that you can see. Pick one from the list.")
    for game in await app.storage.find(reply.guild_id, statuses=statuses):
        if _is_worth_seeing(game) and access.can_see(reply.interaction, game):
            return game
    raise Refusal("There is no game that you can see. Start one with /duel challenge.")


async def suggest_visible(
    app: App, interaction: discord.Interaction, typed: str, statuses: Sequence[Status] = LIVE
) -> Suggestions:
    found = await app.storage.find(interaction.guild_id or 0, statuses=statuses, limit=50)
    found = [game for game in found if _is_worth_seeing(game)]
    return suggest(typed, {g.id: caption(g) for g in found if access.can_see(interaction, g)})


async def game_in_view(app: App, reply: Reply, kind: Kind) -> Game:
    """For looking at: the game in this channel, one's own first; else one's latest."""
    found = await app.storage.find(reply.guild_id, kind=kind, statuses=["active"], limit=100)
    here = [game for game in found if game.place.channel_id == reply.channel_id]
    here.sort(key=lambda game: game.seat_of(reply.user_id) is None)
    return here[0] if here else await own_game(app, reply, kind, None, sure=False)


def _is_worth_seeing(game: Game) -> bool:
    return game.status == "open" or game.played is not None
