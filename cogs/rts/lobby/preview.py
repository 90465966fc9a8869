"""The picture of a lobby's layout."""

from cogs.ui.card import Card
from referee.game import Game
from referee.kinds.rts import lobby_teams
from referee.lobbies import RtsLobby
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.deployment import FEWEST_PLAYERS
from rules.rts.map.layouts import LAYOUTS
from rules.rts.state import Setup

_EXAMPLE = "preview"
"""The game's own seed is not settled until it starts."""
_UNEVEN = (
    "⚠️ Three is uneven: whoever has a side of the map alone is likely to win. "
    "Add a fourth, such as a computer."
)


def setup_of(game: Game, lobby: RtsLobby, codex: Codex) -> Setup:
    """With a rival for a host who is still alone."""
    if len(lobby.armies) < FEWEST_PLAYERS:
        return presets.make_setup(lobby.options, codex, lobby.armies * FEWEST_PLAYERS, _EXAMPLE)
    teams = lobby_teams.by_seat(game, lobby)
    return presets.make_setup(lobby.options, codex, lobby.armies, _EXAMPLE, teams)


def add(card: Card, lobby: RtsLobby, picture: bytes) -> Card:
    layout = LAYOUTS[lobby.layout]
    about = "The players place the mines" if lobby.players_place_mines else layout.summary
    card.lasting_picture(picture, f"{layout.name}. {about}.")
    return card.text(
        "" if layout.landmarks else "-# An example: this layout varies from game to game.",
        _UNEVEN if lobby.skirmish and len(lobby.armies) == 3 else "",
    )
