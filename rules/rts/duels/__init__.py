"""Challenges on the map, and the duels that follow."""
