"""What the pictures of a duel show, taken from its public facts."""
