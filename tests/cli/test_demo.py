import asyncio
import io
import subprocess
import sys
import urllib.request
from contextlib import closing
from importlib.metadata import version
from urllib.parse import urlsplit

import aiohttp
import discord
import pytest

from cli.demo import session
from cli.demo.archive import Archive
from cli.demo.web import serving
from cli.demo.world import DemoWorld
from cli.output import Failure


def test_the_demo_serves_a_page_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<html" in opener.open(address, timeout=20).read()
            assert b"import" in opener.open(f"{address}app.js", timeout=20).read()
        finally:
            demo.terminate()
        assert demo.wait(30) == 0
        assert demo.stderr.read() == ""
    assert not (tmp_path / "test.db").exists()


def test_without_its_extra_the_demo_says_what_to_install(warherald, monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    ran = warherald("demo")
    assert ran.code == 1
    assert f"pip install simcord=={version('simcord')}" in ran.err


def test_the_demo_ignores_the_hosts_settings_and_refuses_an_old_sqlite(warherald, monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", "loud")
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    ran = warherald("demo", "--no-browser")
    assert ran.code == 1
    assert "needs 3.35" in ran.err


async def test_a_new_server_adds_the_bot_and_a_kept_one_keeps_its_messages(tmp_path, monkeypatch):
    joined, create_bot = [], session.create_bot

    async def on_guild_join(guild):
        joined.append([channel.name for channel in guild.text_channels])

    def listening(settings):
        bot = create_bot(settings)
        bot.add_listener(on_guild_join)
        return bot

    monkeypatch.setattr(session, "create_bot", listening)
    async with session.running(tmp_path) as first:
        bob = await first.bot.fetch_user(first.world.people["bob"].id)
        sent = await bob.send("Your move", file=discord.File(io.BytesIO(b"a map"), "map.txt"))
        await asyncio.sleep(0)
    async with session.running(tmp_path) as second:
        bob = await second.bot.fetch_user(bob.id)
        kept = await bob.fetch_message(sent.id)
        assert (kept.content, await kept.attachments[0].read()) == ("Your move", b"a map")
        assert second.world.guild.id == first.world.guild.id
    assert joined == [["arena", "general"]]


def test_a_kept_demo_that_is_in_use_or_damaged_is_explained(tmp_path):
    path = tmp_path / "discord.db"
    with closing(Archive(path)) as first, closing(Archive(path)) as second:
        first.restore(DemoWorld())
        with pytest.raises(Failure, match="Another demo is running"):
            second.restore(DemoWorld())
    path.write_text("Not a database. " * 99)
    with closing(Archive(path)) as damaged, pytest.raises(Failure, match="To start afresh"):
        damaged.restore(DemoWorld())


async def test_only_the_demos_own_page_is_answered():
    world = DemoWorld()
    dismissal = {"do": "dismiss", "id": "1", "person": "bob", "channel": "1", "message": "7"}
    async with serving(world, 0) as url, aiohttp.ClientSession(url) as client:

        async def status(method, path, json=None, **headers):
            async with client.request(method, path, json=json, headers=headers) as response:
                return response.status

        assert url.startswith("http://127.0.0.1:")
        assert await status("GET", "screen", Host="rebound.example") == 403
        assert await status("POST", "act", dismissal) == 403
        assert await status("POST", "act", dismissal, Origin="https://other.example") == 403
        assert await status("GET", "..%2Fweb.py") == 404
        assert await status("GET", "screen?person=mallory") == 400
        assert await status("POST", "act", {"do": "press"}, Origin=url[:-1]) == 400
        assert not world.dismissed
        assert await status("POST", "act", dismissal, Origin=url[:-1]) == 200
        assert world.dismissed == {7}


async def test_a_port_that_is_taken_is_explained():
    async with serving(DemoWorld(), 0) as url:
        with pytest.raises(Failure, match="Try another --port"):
            async with serving(DemoWorld(), urlsplit(url).port):
                pass
