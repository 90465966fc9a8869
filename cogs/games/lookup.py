"""Working out which game a command means, and showing a player where it is."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from cogs.app import App
from cogs.feature import Suggestions, suggest
from cogs.games import access
from cogs.games.cards import card_for
from cogs.ui.card import Card, button, link
from cogs.ui.reply import UNREACHABLE, Reply
from cogs.ui.routes import control, route
from cogs.ui.text import link_to, matchup
from referee.game import LIVE, Game, Kind, Status
from referee.storage import NoSuchGame
from rules.errors import Refusal
from store import audience

_HOW_TO_START = {"duel": "/duel challenge", "campaign": "/rts new"}


def caption(game: Game) -> str:
    players = " v ".join(player.name for player in game.players)
    return f"{game.kind.title()}: {players} ({game.id})"


async def own_game(app: App, reply: Reply, kind: Kind, game_id: str | None, sure: bool) -> Game:
    """The named game; else the player's game in this channel; else their latest.

    With `sure`, it refuses to guess between several.
    """
    found = await app.referee.find(reply.guild_id, user_id=reply.user_id, kind=kind)
    if game_id:
        found = [game for game in found if game.id == game_id.strip().lower()]
    found = [game for game in found if game.seat_of(reply.user_id) in game.people] or found
    found = [game for game in found if game.place.channel_id == reply.channel_id] or found
    if not found:
        which = f"no such {kind}" if game_id else f"no {kind}"
        raise Refusal(f"You have {which} going. Start one with {_HOW_TO_START[kind]}.")
    if sure and len(found) > 1:
        raise Refusal(
            f"You have several {kind}s going. Use the command in that game's thread, use the "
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
    found = await app.referee.find(
        interaction.guild_id or 0, user_id=interaction.user.id, kind=kind, statuses=statuses
    )
    return suggest(typed, {game.id: caption(game) for game in found})


async def visible_game(
    app: App, reply: Reply, game_id: str | None, statuses: Sequence[Status] = ("active",)
) -> Game:
    """The named game, or else the latest. One that the asker cannot see does not exist."""
    if game_id:
        with suppress(NoSuchGame):
            game = await app.referee.load(reply.guild_id, game_id.strip().lower()[:20])
            if access.can_see(reply.interaction, game):
                return game
        raise Refusal("There is no such game that you can see. Pick one from the list.")
    for game in await app.referee.find(reply.guild_id, statuses=statuses):
        if _is_worth_seeing(game) and access.can_see(reply.interaction, game):
            return game
    raise Refusal("There is no game that you can see. Start one with /duel challenge.")


async def suggest_visible(
    app: App, interaction: discord.Interaction, typed: str, statuses: Sequence[Status] = LIVE
) -> Suggestions:
    found = await app.referee.find(interaction.guild_id or 0, statuses=statuses, limit=50)
    found = [game for game in found if _is_worth_seeing(game)]
    return suggest(typed, {g.id: caption(g) for g in found if access.can_see(interaction, g)})


async def game_in_view(app: App, reply: Reply, kind: Kind) -> Game:
    """For looking at: the game in this channel, one's own first; else one's latest."""
    found = await app.referee.find(reply.guild_id, kind=kind, statuses=["active"], limit=100)
    here = [game for game in found if game.place.channel_id == reply.channel_id]
    here.sort(key=lambda game: game.seat_of(reply.user_id) is None)
    return here[0] if here else await own_game(app, reply, kind, None, sure=False)


async def mend_card(app: App, reply: Reply, game_id: str) -> Game | None:
    """Makes sure of a public card. None if it had nowhere left to be, and has moved here."""
    async with app.hold(reply, game_id) as game:
        with suppress(*UNREACHABLE):
            await app.courier.show_card(game)
        if game.place.message_id is not None or game.seat_of(reply.user_id) is None:
            return game
        await _move_card(app, reply, game)
        return None


async def show_status(app: App, reply: Reply, game_id: str) -> None:
    """A private copy of the card."""
    if game := await mend_card(app, reply, game_id):
        card = await card_for(app, game)
        here = button("Move the card here", control("bring-here", game.id))
        await reply.private(card.buttons(link("Go to the card", link_to(game)), here))


@route("bring-here")
async def bring_here(app: App, reply: Reply, game_id: str) -> None:
    async with app.hold(reply, game_id) as game:
        game.own_seat(reply.user_id)
        await _move_card(app, reply, game)


async def _move_card(app: App, reply: Reply, game: Game) -> None:
    await app.bring_here(reply, game)
    if game.data.watched and not access.is_public(reply.interaction.guild, game):
        for mirror in await audience.mirrors(app.database, game.guild_id, game.id):
            if game.seat_of(mirror.user_id) is None:
                await end_mirror(app, game, mirror.channel_id, mirror.message_id)


async def end_mirror(app: App, game: Game, channel_id: int, message_id: int) -> None:
    await audience.remove_mirror(app.database, game.guild_id, game.id, channel_id)
    await app.courier.edit(channel_id, message_id, mirror_ended(game))


def mirror_ended(game: Game) -> Card:
    return Card(f"This copy of {matchup(game)} is no longer live.")


def _is_worth_seeing(game: Game) -> bool:
    return game.status == "open" or game.data.state is not None
