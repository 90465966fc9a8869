"""Campaigns, as the referee runs them."""

from referee.kinds.rts.kind import RTS

__all__ = ["RTS"]
