"""Profiles, careers, trophies and ladders, in words."""
