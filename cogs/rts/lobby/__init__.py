"""A campaign's lobby: its public card, the host's options, and each seat's army."""
