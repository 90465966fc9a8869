"""Tables and queries. Every row belongs to a guild, and every query says which."""
