"""Typing in a custom fighter or correcting an imported one, and the server's approval of it."""
