"""Issuing a challenge, from a command or a button."""

import discord

from cogs.app import App
from cogs.duel.challenge_card import MODES
from cogs.games import showing
from cogs.games.words import person
from cogs.ui.reply import Reply
from referee.game import Game
from referee.guild import house_rules, preferences
from referee.guild import names as seat_names
from referee.guild.fighter_library import FighterLibrary
from referee.kinds import DUEL
from referee.kinds.duel import challenges, matches, openings
from referee.lobbies import RulesChoice
from referee.pace import Pace
from referee.seating import Participant
from rules import names
from rules.duel import game as duel
from rules.duel.state import Mode, Opening, Terms, put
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
    rules: RulesChoice | None = None,
    best_of: int = 1,
    opening: Opening | None = None,
) -> Game:
    """The opponent may be the bot itself. With neither one nor a `level`, anyone may accept."""
    storage, guild_id = app.storage, reply.guild_id
    if opponent and app.client.user and opponent.id == app.client.user.id:
        opponent, level = None, level or "greedy"
    if opponent:
        _check(opponent, reply, level)
    ruleset = await house_rules.of_guild(storage, guild_id, rules)

    def library(user_id: int) -> FighterLibrary:
        return FighterLibrary(storage, ruleset.catalogue, guild_id, user_id)

    own = await library(reply.user_id).named_or_usual(fighter)
    theirs = await library(opponent.id).usual_fighter() if opponent else None
    usual = (await preferences.of_guild(storage, guild_id)).mode
    chosen_mode = mode_named(mode or ("honour" if opening or (own and own.hull) else usual))
    walker = own if own and own.hull and chosen_mode != "honour" and not fighter else None
    players = [person(reply.interaction.user).seated, _rival(opponent, level)]
    game = await showing.new_game(app, reply, DUEL, players, pace)
    if opponent:
        seat_names.update_seat(game, person(opponent))
    game.computers = {challenges.OPPONENT: level} if level else {}
    challenges.notes_of(game).hints = hints
    matches.arrange(game, best_of)
    challenges.issue(game, chosen_mode, stun, None if walker else own, theirs, ruleset)
    lobby = challenges.open_challenge(game)
    lobby.benched = put(lobby.benched, challenges.CHALLENGER, walker)
    if opening:
        if fighter and own:  # Any other fighter on the card may only be standing in.
            own_wounds = Opening((opening.wounds_lost[0], 0))
            duel.check(Terms((own, own), chosen_mode).opened(own_wounds))
        openings.change(game, challenges.CHALLENGER, opening)
    await showing.open_game(app, reply, game)
    return game


def _rival(opponent: discord.abc.User | None, level: str | None) -> Participant:
    if opponent:
        return person(opponent).seated
    return Participant(None, f"{level.title()} Computer") if level else challenges.ANYONE


def _check(opponent: discord.abc.User, reply: Reply, level: str | None) -> None:
    if opponent.id == reply.user_id:
        raise Refusal("You cannot challenge yourself. Name another member of this server.")
    if opponent.bot:
        raise Refusal("Other bots cannot press buttons. Challenge a person, or me.")
    if not isinstance(opponent, discord.Member):
        raise Refusal("That person is not in this server. Challenge one of its members.")
    if level:
        raise Refusal("The level option is for duels against me. Leave it out, or name me.")
