"""Alembic migrations, applied at start-up by `store.schema`."""
