"""Runs games: takes an order, applies it and saves it, and keeps the clocks."""
