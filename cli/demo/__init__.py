"""The real bot, in a simulated Discord that is shown in a browser."""
