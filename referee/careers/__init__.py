"""What people and their fighters have done. None of it changes any dice."""
