"""The picture of a lobby's layout."""

from cogs.ui.card import Card
from referee.game import Game
from referee.kinds.rts import lobby_teams
from referee.lobbies import RtsLobby
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.deployment import FEWEST_PLAYERS
from rules.rts.map import layout, triangle
from rules.rts.state import Setup

_EXAMPLE = "preview"
"""The game's own seed is not settled until it starts."""
_FOR_THREE = "-# Three players who each play alone get this map, whichever layout is chosen."


def setup_of(game: Game, lobby: RtsLobby, codex: Codex) -> Setup:
    """With a rival for a host who is still alone."""
    if len(lobby.armies) < FEWEST_PLAYERS:
        return presets.make_setup(lobby.options, codex, lobby.armies * FEWEST_PLAYERS, _EXAMPLE)
    teams = lobby_teams.by_seat(game, lobby)
    return presets.make_setup(lobby.options, codex, lobby.armies, _EXAMPLE, teams)


def add(card: Card, setup: Setup, picture: bytes) -> Card:
    shown = layout.in_use(setup)
    about = "The players place the mines" if setup.players_place_mines else shown.summary
    card.lasting_picture(picture, f"{shown.name}. {about}.")
    return card.text(
        "" if shown.landmarks else "-# An example: this layout varies from game to game.",
        _FOR_THREE if triangle.is_used(setup) else "",
    )
