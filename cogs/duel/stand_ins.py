"""The fighters that a challenge lends, and the way back to a player's own."""

from cogs.games.words import name_of
from cogs.ui.card import Option
from cogs.ui.text import listed, plain
from referee.game import Game
from referee.lobbies import DuelLobby
from rules.duel.state import SEATS
from rules.fighters.summary import class_name

OWN = "own:"
"""In the menu of fighters, opens a player's own."""
USUAL = tuple(f"usual:{seat}" for seat in SEATS)
"""And picks the one that a seat's stand-in has replaced."""


def reasons(game: Game, challenge: DuelLobby) -> list[str]:
    """Why each person who has a stand-in was given it."""
    lines, unprovided = [], []
    for seat in SEATS:
        if not (challenge.lent[seat] and game.players[seat].user_id):
            continue
        who, usual, lent = name_of(game, seat), challenge.benched[seat], challenge.fighters[seat]
        if usual is None:
            unprovided.append(who)
            continue
        why = (
            "is a walker, which fights only in honour duels."
            if usual.hull
            else f"is in the {class_name(usual)} weight class, not {class_name(lent)}. "
            "To fight with it anyway, pick it below."
        )
        lines.append(f"🔁 **{plain(lent.name)} stands in:** {who}'s {plain(usual.name)} {why}")
    if unprovided:
        lines.append(f"-# Lent to {listed(unprovided)}, who had not picked a fighter.")
    return lines


def own_options(game: Game, challenge: DuelLobby) -> list[Option]:
    """They head the menu, before the ready-made fighters."""
    usual = [
        Option(
            f"{fighter.name} ({class_name(fighter)})",
            USUAL[seat],
            f"{game.players[seat].name}'s usual fighter",
        )
        for seat, fighter in enumerate(challenge.benched)
        if fighter and not fighter.hull
    ]
    return [*usual, Option("One of my own…", OWN, "Built, imported or typed in")]
