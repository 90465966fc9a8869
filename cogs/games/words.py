"""A game and its players, in words."""

import discord

from cogs.ui.text import plain
from referee.game import Game
from referee.seating import Participant
from rules.names import NAME_LIMIT, shorten, tidy


def player(user: discord.abc.User) -> Participant:
    return Participant(user.id, shorten(tidy(user.display_name), NAME_LIMIT) or "Player")


def name_of(game: Game, seat: int) -> str:
    return plain(game.players[seat].name)


def matchup(game: Game) -> str:
    return " v ".join(plain(player.name) for player in game.players)


def link_to(game: Game) -> str:
    parts = [game.guild_id, game.place.channel_id, game.place.message_id]
    return "https://discord.com/channels/" + "/".join(str(part) for part in parts if part)
