"""The things on the board, one kind to a module. Each notes its marks for the key."""
