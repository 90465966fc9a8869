"""What a guild keeps beside its games."""
