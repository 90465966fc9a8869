"""Pairing and standings. `running` changes a competition, and `overview` shows one."""
