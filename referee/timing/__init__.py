"""Clocks, offers, and whatever falls due."""
