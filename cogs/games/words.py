"""A game and its players, in words."""

from collections.abc import Sequence

import discord

from cogs.ui.text import listed, plain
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


def team_name(game: Game, seat: int) -> str:
    """Such as "alice & carol"; for a seat with no ally, its player's name."""
    return " & ".join(name_of(game, each) for each in game.team_of(seat))


def matchup(game: Game) -> str:
    return versus(game, [plain(player.name) for player in game.players])


def versus(game: Game, by_seat: Sequence[str]) -> str:
    """Such as "Orks & Tau v Eldar"."""
    return " v ".join(" & ".join(by_seat[seat] for seat in team) for team in game.teams)


def carrying_on(game: Game, seat: int) -> str:
    """What a seat's leaving means for its team. Nothing if it has no ally left."""
    allies = [name_of(game, ally) for ally in game.standing_allies(seat)]
    if not allies:
        return ""
    plays = "plays" if len(allies) == 1 else "play"
    return f"{listed(allies)} {plays} on for the team, and all of it shares the result."


def fixture_name(game: Game) -> str:
    """Empty for a game that is no part of a tournament."""
    return f"{plain(game.fixture.tournament)}, {game.fixture.round}" if game.fixture else ""


def rules_name(game: Game) -> str:
    name = plain(game.pack or "Original")
    return name if name.lower().endswith("rules") else f"{name} rules"


def short_commitment(game: Game) -> str:
    """Half of it: 128 bits, which is enough to bind the bot to its secret."""
    return f"Dice commitment `{game.commitment[:32]}`"


def link_to(game: Game) -> str:
    return link_at(game.guild_id, game.place.channel_id, game.place.message_id)


def link_at(guild_id: int, channel_id: int, message_id: int | None) -> str:
    parts = guild_id, channel_id, message_id
    return "https://discord.com/channels/" + "/".join(str(part) for part in parts if part)
