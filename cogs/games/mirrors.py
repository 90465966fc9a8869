"""Live copies of a game's card, in other channels and in direct messages."""

from cogs.app import App
from cogs.games.cards import mirror_card, mirror_ended
from cogs.ui.card import Card, button
from cogs.ui.routes import control
from referee.game import Game
from referee.guild import spectators
from referee.guild.spectators import Mirror
from rules.errors import Refusal

MOST_IN_CHANNELS, MOST_FOLLOWERS = 10, 25


async def card(app: App, game: Game, in_guild: bool) -> Card:
    copy = await mirror_card(app, game, in_guild)
    if in_guild:
        return copy.buttons(button("Stop mirroring", control("unwatch", game.id)))
    return copy.buttons(button("Stop following", control("unfollow", game.guild_id, game.id)))


async def show_all(app: App, game: Game) -> None:
    cards: dict[bool, Card] = {}
    for mirror in await spectators.mirrors(app.storage, game):
        in_guild = await _is_in_guild(app, game, mirror)
        if in_guild not in cards:
            cards[in_guild] = await card(app, game, in_guild)
        if not await app.channels.edit(mirror.channel_id, mirror.message_id, cards[in_guild]):
            await spectators.remove_mirror(app.storage, game, mirror.channel_id)


async def require_room(app: App, game: Game, in_guild: bool) -> None:
    mirrors = await spectators.mirrors(app.storage, game)
    alike = [each for each in mirrors if await _is_in_guild(app, game, each) == in_guild]
    most, what = (MOST_IN_CHANNELS, "live copies") if in_guild else (MOST_FOLLOWERS, "followers")
    if len(alike) >= most:
        raise Refusal(f"This game already has {most} {what}, which is the limit.")


async def add(app: App, game: Game, mirror: Mirror) -> None:
    for older in await spectators.mirrors(app.storage, game):
        if older.channel_id == mirror.channel_id:
            await end(app, game, older)
    await spectators.add_mirror(app.storage, game, mirror)


async def end(app: App, game: Game, mirror: Mirror) -> None:
    await spectators.remove_mirror(app.storage, game, mirror.channel_id)
    await app.channels.edit(mirror.channel_id, mirror.message_id, mirror_ended(game))


async def _is_in_guild(app: App, game: Game, mirror: Mirror) -> bool:
    return await app.venues.find(game.guild_id, mirror.channel_id) is not None
