"""One object for each kind of game, beside the lobbies and helpers that only that kind has."""

from referee.game import Kind
from referee.kinds.duel import DUEL
from referee.kinds.rts import RTS
from referee.shapes import Setup

__all__ = ["DUEL", "KINDS", "RTS", "kind_for"]

KINDS: dict[str, Kind] = {kind.name: kind for kind in (DUEL, RTS)}


def kind_for(setup: Setup) -> Kind:
    return next(kind for kind in KINDS.values() if isinstance(setup, kind.setup_type))
