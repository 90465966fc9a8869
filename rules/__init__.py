"""The pure rules core: no interface, storage, clock or global random state."""

VERSION = 1
"""Rises whenever the same orders and dice could give another game."""
