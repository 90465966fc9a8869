"""A seeded random user of the whole bot, who finds its commands and controls by itself."""
