"""Issuing a challenge, from a command or a button."""

import discord

from cogs.app import App
from cogs.duel.challenge_card import MODES
from cogs.fighters.library import library_of
from cogs.games import showing
from cogs.games.words import person
from cogs.ui.reply import Reply
from referee.guild import fighter_library, house_rules, preferences
from referee.guild import names as seat_names
from referee.kinds import DUEL
from referee.kinds.duel import challenges
from referee.pace import Pace
from referee.seating import Participant
from rules import names
from rules.duel.state import Mode
from rules.errors import Refusal


def mode_named(name: str) -> Mode:
    return names.find(name, MODES, str, "mode")


async def challenge(
    app: App,
    reply: Reply,
    opponent: discord.abc.User | None,
    *,
    fighter: str | None = None,
    mode: str | None = None,
    stun: bool = True,
    pace: Pace | None = None,
    hints: bool = True,
    level: str | None = None,
) -> None:
    """`opponent` is None, or the bot itself, for the computer."""
    storage, guild_id = app.storage, reply.guild_id
    if opponent and app.client.user and opponent.id == app.client.user.id:
        opponent = None
    if opponent:
        _check(opponent, reply, level)
    level = level or "greedy"
    own, theirs = await (await library_of(app, reply)).named_or_usual(fighter), None
    if opponent:
        library = await fighter_library.of_player(storage, guild_id, opponent.id)
        theirs = await library.usual_fighter()
    usual = (await preferences.of_guild(storage, guild_id)).mode
    chosen_mode = mode_named(mode or ("honour" if own and own.hull else usual))
    if own and own.hull and chosen_mode != "honour" and not fighter:
        own = None
    rival = person(opponent).seated if opponent else Participant(None, f"{level.title()} Computer")
    game = await showing.new_game(
        app, reply, DUEL, [person(reply.interaction.user).seated, rival], pace
    )
    if opponent:
        seat_names.update_seat(game, person(opponent))
    else:
        game.computers = {challenges.OPPONENT: level}
    challenges.notes_of(game).hints = hints
    challenges.issue(
        game, chosen_mode, stun, own, theirs, await house_rules.of_guild(storage, guild_id)
    )
    await showing.open_game(app, reply, game)


def _check(opponent: discord.abc.User, reply: Reply, level: str | None) -> None:
    if opponent.id == reply.user_id:
        raise Refusal("You cannot challenge yourself. Name another member of this server.")
    if opponent.bot:
        raise Refusal("Other bots cannot press buttons. Challenge a person, or me.")
    if not isinstance(opponent, discord.Member):
        raise Refusal("That person is not in this server. Challenge one of its members.")
    if level:
        raise Refusal("The level option is for duels against me. Leave it out, or name me.")
