"""Turns together and planning ahead, in words."""
