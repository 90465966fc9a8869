"""Computer players. Pure, and given only the view that a person in their seat would have."""
