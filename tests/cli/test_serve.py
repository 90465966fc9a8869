import discord
import pytest

from store.database import Database


def one_plain_message(ran, words):
    assert ran.code != 0
    assert words in ran.err
    assert "Traceback" not in ran.err


def test_with_no_token_it_says_how_to_get_one_and_points_to_the_demo(warherald):
    ran = warherald()
    one_plain_message(ran, "discord.com/developers")
    assert "./run demo" in ran.err


def test_a_rejected_token(warherald, monkeypatch):
    async def reject(self, token):
        raise discord.LoginFailure

    monkeypatch.setenv("DISCORD_TOKEN", "not-a-token")
    monkeypatch.setattr("discord.http.HTTPClient.static_login", reject)
    ran = warherald()
    one_plain_message(ran, "rejected DISCORD_TOKEN")
    assert "not-a-token" not in ran.err


@pytest.mark.parametrize(
    "url", ["sqlite:///file/x.db", "sqlite:///file", "sqlite:///.", "mysql://x"]
)
def test_an_unusable_database(warherald, monkeypatch, tmp_path, url):
    (tmp_path / "file").write_text("This is neither a folder nor a database, however long it gets.")
    monkeypatch.setenv("DISCORD_TOKEN", "x")
    monkeypatch.setenv("DATABASE_URL", url)
    one_plain_message(warherald(), "Cannot use the database")


def test_a_postgres_url_may_have_sslmode_but_no_unknown_option(warherald, monkeypatch):
    assert Database("postgres://127.0.0.1/x?sslmode=require").url.query == {"ssl": "require"}
    monkeypatch.setenv("DISCORD_TOKEN", "x")
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/x?colour=red")
    one_plain_message(warherald(), "colour")


@pytest.mark.parametrize(("name", "value"), [("LOG_LEVEL", "loud"), ("SHARD_IDS", "0,1")])
def test_a_bad_setting_is_named(warherald, tmp_path, name, value):
    (tmp_path / ".env").write_text(f"{name}={value}\n")
    one_plain_message(warherald(), name)
