"""Seasons: fresh ladders for a while, a weekly bulletin, and awards at the end."""
