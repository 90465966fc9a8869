"""Everything Discord: slash commands, cards, buttons and delivery."""
