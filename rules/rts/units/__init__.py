"""Squads: their tasks, their paths, garrisons and who may duel."""
