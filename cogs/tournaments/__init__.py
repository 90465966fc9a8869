"""Tournaments in Discord: the card, signing up, the organiser's panel, and the news."""
