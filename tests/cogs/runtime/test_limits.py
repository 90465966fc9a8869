import socket

import aiohttp
import pytest

from cogs.runtime import limits
from cogs.runtime.health import serving_health
from referee import service
from tests.cogs.campaigning import start_campaign
from tests.cogs.fighters.test_fighters import bring


async def test_a_flood_from_one_user_is_refused_and_others_are_served(
    server, alice, bob, monkeypatch
):
    monkeypatch.setattr(limits, "USER_PRESSES", limits.USER_PRESSES._replace(burst=3))
    texts = [(await alice.slash("help")).text for _ in range(4)]
    assert ["Wait a few seconds" in text for text in texts] == [False, False, False, True]
    assert "Wait" not in (await bob.slash("help")).text
    await server.wait(1)
    assert "Wait" not in (await alice.slash("help")).text


async def test_only_so_many_presses_of_one_user_are_handled_at_once(server, alice):
    message = await alice.slash("ladder")
    answers = await alice.send_ids(message, *["record"] * 20)
    assert sum("Wait a few seconds" in a.text for a in answers) == 20 - limits.AT_ONCE_FOR_A_USER


async def test_one_guild_cannot_fill_the_picture_queue(server, alice, monkeypatch):
    card = await start_campaign(server)
    monkeypatch.setattr(server.app.pictures, "_longest_queue", 4)
    answers = await alice.send_ids(card, *[card.buttons["Give orders"]] * 5)
    assert 0 < sum("very busy" in answer.text for answer in answers) < 5


async def test_uploads_are_limited(alice, monkeypatch):
    monkeypatch.setattr("cogs.runtime.uploads.UPLOADS", limits.UPLOADS._replace(burst=1))
    await bring(alice)
    assert "a lot of files" in (await bring(alice)).text


@pytest.mark.parametrize("limit", ["OPEN_GAMES_FOR_A_USER", "OPEN_GAMES_FOR_A_GUILD"])
async def test_open_games_are_limited(server, alice, bob, monkeypatch, limit):
    monkeypatch.setattr(service, limit, 1)
    first = await alice.slash("duel challenge", opponent=bob)
    assert (await alice.slash("rts new")).private
    assert (await bob.slash("rts new")).private == ("GUILD" in limit)
    await alice.press(first, "Withdraw")
    assert not (await alice.slash("rts new")).private


async def test_health_and_metrics(server, alice):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    await alice.slash("help")
    url = f"http://127.0.0.1:{port}"
    async with serving_health(server.app, "127.0.0.1", port), aiohttp.ClientSession(url) as web:
        assert (await web.get("/health")).status == 200
        assert (
            'warherald_interactions_total{outcome="done"}'
            in await (await web.get("/metrics")).text()
        )
        server.app.background.connected = False
        assert (await web.get("/health")).status == 503
