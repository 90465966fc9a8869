"""What both games share: dice checks, profiles, weapons and keywords."""
