"""What all kinds of game share in Discord."""
