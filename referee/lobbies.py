"""What is settled before a game starts."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rules.duel.changes import Changes
from rules.duel.recipes import Recipe
from rules.duel.state import Mode
from rules.fighters.model import Fighter
from rules.rts.state import Army

RulesChoice = Literal["original", "balanced", "server"]
"""The last is the guild's own pack, or the Original rules if it has none."""


class DuelLobby(Struct, tag="challenge", omit_defaults=True):
    fighters: tuple[Fighter, Fighter]
    mode: Mode
    stun: bool = True
    version: int = 1
    """Rises with each change, so that nobody accepts terms that they have not seen."""
    opponent_chose: bool = False
    struck: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """Each seat's extra rules that the other has struck out (F4)."""
    agreed: tuple[bool, bool] = (False, False)
    pack: str = ""
    """The text of the house rules that it was opened under."""
    attacks: tuple[Recipe, ...] = ()
    changes: Changes | UnsetType = UNSET
    is_open: bool = False
    """Anyone may take the opponent's seat."""
    answered_late: bool = False
    """Someone had agreed so long ago that they must show that they are still here."""


class RtsLobby(Struct, tag="muster", omit_defaults=True):
    quick: bool = False
    players_place_mines: bool = False
    turn_limit: int = 100
    duels: int = 2
    leaders_duel: bool = False
    armies: list[Army] = []
    rematch_of: str = ""
    """The game whose players get their armies back if they join."""
    pack: str = ""
    """The text of the house rules that it was opened under."""
