"""Moving, shooting and melee."""
