"""Exact chances and best play in a duel, summed from the plans that the roller rolls."""
