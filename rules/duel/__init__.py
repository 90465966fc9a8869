"""The duel, in all its modes. `rules.duel.game` is the way in."""
