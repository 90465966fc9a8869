"""Duels, as the referee runs them."""

from referee.kinds.duel.kind import DUEL

__all__ = ["DUEL"]
