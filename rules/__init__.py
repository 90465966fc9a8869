"""The pure rules core: no Discord, SQL, asyncio, clock or global random state."""

VERSION = 1
"""Rises whenever the same orders and dice could give another game."""
