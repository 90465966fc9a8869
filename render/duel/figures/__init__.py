"""Fighters as figures: what each looks like, and how it is drawn."""
