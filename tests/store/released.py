"""The release's own database, in either kind of database and not yet migrated."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, create_engine, select

from store import schema

DUMP = Path(__file__).parents[1] / "releases" / "0.1.0" / "database.sql"
GUILD = 1456074443980800015
ALICE_ID, BOB_ID = 1456074443980800019, 1456074443980800020


async def load(database, folder):
    """Returns its rows, by table."""
    with closing(sqlite3.connect(folder / "released.db")) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
    engine, tables = create_engine(f"sqlite:///{folder / 'released.db'}"), MetaData()
    with engine.connect() as source:
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        found = {table: source.execute(select(table)).all() for table in tables.sorted_tables}
    engine.dispose()

    def write(connection):
        schema.upgrade(connection, "0001")
        for table, rows in found.items():
            if rows:
                connection.execute(table.insert(), [row._asdict() for row in rows])

    await database.write(write)
    return {table.name: {tuple(row) for row in rows} for table, rows in found.items()}
