"""Odds and computer players for duels."""
