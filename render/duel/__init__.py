"""Pictures of fighters and duels."""
