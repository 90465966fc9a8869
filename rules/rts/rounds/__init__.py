"""Turns that were planned before their time: together, or ahead of an opponent."""
