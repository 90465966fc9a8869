"""Income, and everything that it buys."""
