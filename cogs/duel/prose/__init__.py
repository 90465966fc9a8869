"""A duel told in sentences, with its dice beneath."""
