"""Building and keeping fighters in Discord."""
