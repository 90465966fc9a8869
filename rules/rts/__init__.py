"""The base-building campaign. `rules.rts.game` is the way in."""
