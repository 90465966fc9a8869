"""Commands about the server, not about one game."""
