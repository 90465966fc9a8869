import asyncio
import sqlite3
import ssl
from contextlib import closing
from pathlib import Path

import aiohttp
import discord
import pytest
from sqlalchemy import Connection, make_url, text

from referee.storage import Storage
from store import schema
from store.database import Database
from tests.referee.games import every_row, fill

TOKEN = "made-up.for.these-tests"


@pytest.fixture(autouse=True)
def login(monkeypatch):
    """Append an error for Discord to answer with."""
    answers = []

    async def answer(self, token):
        if answers:
            raise answers[0]

    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr(discord.Client, "login", answer)
    return answers


@pytest.fixture
def on_database(database_url, monkeypatch):
    async def run(work):
        database = Database(database_url)
        try:
            await schema.prepare(database)
            return await work(database)
        finally:
            await database.close()

    monkeypatch.setenv("DATABASE_URL", database_url)
    return lambda work: asyncio.run(run(work))


def add_games(database):
    return fill(Storage(database, lambda: 1e9))


def refused(ran, words):
    assert ran.code != 0
    assert words in ran.err


def problems(warherald):
    ran = warherald("doctor", "--json")
    found = {c["name"]: c["detail"] for c in ran.json["checks"] if c["status"] == "problem"}
    assert (ran.code, ran.json["ok"]) == (int(bool(found)), not found)
    assert TOKEN not in ran.out + ran.err
    return found


def test_nothing_is_overwritten_without_force(warherald, on_database):
    on_database(add_games)
    saved = on_database(every_row)
    assert "2 games" in warherald("backup", "copy.db").out
    assert [(p.name, p.stat().st_mode & 0o777) for p in Path().glob("copy*")] == [
        ("copy.db", 0o600)
    ]
    on_database(add_games)
    later = on_database(every_row)
    refused(warherald("backup", "copy.db"), "--force")
    refused(warherald("restore", "copy.db"), "--force")
    assert on_database(every_row) == later
    assert "4 games" in warherald("backup", "later.db").out
    assert "2 games" in warherald("restore", "copy.db", "--force").out
    assert on_database(every_row) == saved
    assert "2 games" in warherald("backup", "later.db", "--force").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("backup", "test.db", "--force"), "live database"),
        (("backup", "test.db-wal", "--force"), "live database"),
        (("backup", ".", "--force"), "not an ordinary file"),
        (("backup", "no/copy.db"), "no such folder"),
        (("backup", "copy.db"), "there is no database"),
        (("restore", "test.db", "--force"), "live database"),
        (("restore", "copy.db"), "no such file"),
    ],
)
def test_a_wrong_file_is_explained_and_nothing_is_made(warherald, arguments, words):
    refused(warherald(*arguments), words)
    assert not list(Path().iterdir())


def test_a_newer_or_damaged_backup_is_refused(warherald, on_database):
    on_database(add_games)
    rows, file = on_database(every_row), Path("copy.db")
    warherald("backup", file)
    good = file.read_bytes()
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    for data, words in (
        (file.read_bytes(), "newer Warherald"),
        (good[: len(good) // 2], "Cannot restore"),
        (good[:-4096] + bytes(4096), "Cannot restore"),
        (b"Not a database. " * 99, "not a database"),
        (b"", "no Warherald data"),
    ):
        file.write_bytes(data)
        refused(warherald("restore", file, "--force"), words)
        assert file.read_bytes() == data
    assert on_database(every_row) == rows


@pytest.mark.usefixtures("on_database")
def test_doctor_creates_nothing(warherald):
    for _ in range(2):
        ran = warherald("doctor")
        assert (ran.code, len(ran.out.splitlines())) == (0, 4)
        assert "first start" in ran.out
    assert not list(Path().iterdir())


def test_doctor_reports_games_set_aside_and_a_newer_schema(warherald, on_database):
    game = on_database(add_games)
    assert problems(warherald) == {}
    on_database(
        lambda database: database.write(
            Connection.execute, text("UPDATE games SET status = 'set-aside'")
        )
    )
    assert game.id in problems(warherald)["database"]
    newer = text("UPDATE alembic_version SET version_num = '9999'")
    on_database(lambda database: database.write(Connection.execute, newer))
    assert "newer Warherald" in problems(warherald)["database"]


@pytest.mark.parametrize(
    ("token", "answer", "words"),
    [
        ("", None, "not set"),
        (f"Bot {TOKEN}", None, "three parts"),
        (TOKEN, discord.LoginFailure(), "rejected"),
        (TOKEN, OSError(TOKEN), "Could not reach Discord"),
    ],
)
def test_doctor_on_the_token(warherald, monkeypatch, login, token, answer, words):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    login.append(answer)
    assert words in problems(warherald)["token"]


def test_a_python_without_certificates_is_told_how_to_get_them(warherald, login):
    login.append(aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError()))
    assert "Install Certificates.command" in problems(warherald)["token"]
    refused(warherald(), "Install Certificates.command")


def test_sqlite_before_3_35_is_refused_and_nothing_is_made(warherald, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    words = "SQLite 3.34.1, and Warherald needs 3.35"
    assert words in problems(warherald)["database"]
    refused(warherald(), words)
    assert not list(Path().iterdir())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert problems(warherald) == {}


def test_doctor_on_a_damaged_file_a_full_disk_and_a_bad_setting(warherald, monkeypatch):
    Path("test.db").write_text("Not a database. " * 99)
    monkeypatch.setattr("cli.doctor.LEAST_FREE", 10**20)
    assert list(problems(warherald)) == ["database", "disk"]
    monkeypatch.setenv("LOG_LEVEL", "loud")
    assert "LOG_LEVEL" in problems(warherald)["settings"]


@pytest.mark.parametrize(
    "mistake",
    [{"password": "wrong-password"}, {"database": "missing"}],
    ids=lambda mistake: next(iter(mistake)),
)
def test_a_wrong_postgres_url_is_explained(warherald, monkeypatch, postgres_url, mistake):
    url = make_url(postgres_url).set(**mistake)
    monkeypatch.setenv("DATABASE_URL", url.render_as_string(hide_password=False))
    assert url.password not in problems(warherald)["database"]
    refused(warherald("backup", "copy.db"), "Cannot back up")
