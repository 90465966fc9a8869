"""What the bot counts about itself. No metric names a user, a guild or a game."""

from prometheus_client import Counter, Histogram

INTERACTIONS = Counter(
    "warherald_interactions", "Commands and presses, by how they ended", ["outcome"]
)
SECONDS = Histogram(
    "warherald_interaction_seconds",
    "From receiving a command or press to being done with it",
    buckets=(0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10),
)
