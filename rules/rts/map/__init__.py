"""The board: its terrain and mines, and the names of places on it."""
