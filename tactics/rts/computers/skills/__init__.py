"""What the computer players are made of: weighing forces, buying, and giving squads orders."""
