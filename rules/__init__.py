"""The pure rules core: no interface, storage, clock or global random state."""

VERSION = 4
"""Rises with each new edition of a game's rules. Every earlier one can still be played."""
