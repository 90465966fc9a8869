"""/season, and what a season posts."""
