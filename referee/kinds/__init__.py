"""One object for each kind of game."""
