"""A game and its players, in words."""

import discord

from cogs.ui.text import plain
from referee.game import Game
from referee.guild.names import Person
from referee.seating import Participant
from rules.names import NAME_LIMIT, shorten, tidy


def person(user: discord.abc.User) -> Person:
    return Person(user.id, shorten(tidy(user.display_name), NAME_LIMIT) or "Player", user.name)


def player(user: discord.abc.User) -> Participant:
    return person(user).seated


def name_of(game: Game, seat: int) -> str:
    return plain(game.players[seat].name)


def matchup(game: Game) -> str:
    return " v ".join(plain(player.name) for player in game.players)


def rules_name(game: Game) -> str:
    name = plain(game.pack or "Original")
    return name if name.lower().endswith("rules") else f"{name} rules"


def short_commitment(game: Game) -> str:
    """Half of it: 128 bits, which is enough to bind the bot to its secret."""
    return f"Dice commitment `{game.commitment[:32]}`"


def link_to(game: Game) -> str:
    parts = [game.guild_id, game.place.channel_id, game.place.message_id]
    return "https://discord.com/channels/" + "/".join(str(part) for part in parts if part)
