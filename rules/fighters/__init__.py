"""Building a duellist (F1-F9)."""
