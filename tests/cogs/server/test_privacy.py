import gzip
import json

from referee.timing.clocks import DAY
from store.database import rows
from store.tables import metadata
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import start_rated_duel
from tests.cogs.fighters.test_fighters import bring


async def dump(server):
    database = server.app.storage.database
    return {
        t.name: await database.read(rows, t.select().where(t.c.guild_id != 0))
        for t in metadata.sorted_tables
    }


async def busy_guild(server, alice, bob, carol):
    await bring(alice)
    await alice.slash("fighter create")
    await alice.pick(await alice.slash("games"), "When it is", "Never")
    await start_rated_duel(server)
    await bob.slash("duel resign")
    await start_campaign(server, bob, carol)
    await alice.slash("duel challenge", opponent=carol)


async def test_a_player_exports_their_data_without_any_live_secret(server, alice, bob, carol):
    await busy_guild(server, alice, bob, carol)
    text = (await alice.press(await alice.slash("privacy"), "Export my")).file().decode()
    data = json.loads(text)
    assert data["fighters"][0]["sheet"]["build"]["name"] == "Aldric"
    assert data["ratings"][0]["wins"] == 1
    assert str(bob.id) not in text
    for game in await server.games():
        assert (game.secret.hex() in text) == (game.status == "finished")


async def test_a_large_export_is_compressed_or_else_refused(server, alice, bob, carol, monkeypatch):
    await busy_guild(server, alice, bob, carol)
    panel = await alice.slash("privacy")
    whole = (await alice.press(panel, "Export my")).file()
    monkeypatch.setattr("cogs.server.privacy._COMPRESSED_AT_ONCE", 100)
    for limit in (len(whole) - 1, len(whole) * 3 // 4):
        monkeypatch.setattr("cogs.server.privacy.FILE_LIMIT", limit)
        assert gzip.decompress((await alice.press(panel, "Export my")).file()) == whole
    monkeypatch.setattr("cogs.server.privacy.FILE_LIMIT", 5)
    assert "too much to send" in (await alice.press(panel, "Export my")).text


async def test_erasing_a_player_leaves_opponents_their_records(server, alice, bob, carol):
    await busy_guild(server, alice, bob, carol)
    panel = await alice.slash("privacy")
    await alice.press(panel, "Erase my")
    await alice.press(panel, "Erase for good")
    stored = str(await dump(server))
    assert str(alice.id) not in stored
    assert "alice" not in stored
    assert "Against Former player: 0 won, 1 lost" in (await bob.slash("ladder", player=bob)).text
    assert sorted(game.status for game in await server.games()) == [
        "active",
        "cancelled",
        "finished",
    ]
    assert "Former player" in (await bob.slash("replay")).text


async def test_only_a_manager_erases_the_guild(server, alice, bob, carol):
    await busy_guild(server, alice, bob, carol)
    panel = await bob.slash("privacy")
    assert "Manage Server" in (await bob.send_ids(panel, "privacy-erase:server"))[0].text
    manager = server.join("manager", manage_guild=True)
    panel = await manager.slash("privacy")
    assert len(json.loads((await manager.press(panel, "Export this")).file())["games"]) == 3
    await manager.press(panel, "Erase this")
    await manager.press(panel, "Erase for good")
    assert not any((await dump(server)).values())


async def test_a_guild_that_removed_the_bot_is_erased_after_30_days(server, alice):
    await bring(alice)
    stays = server.env.create_guild("Stays")
    await server.env.settle()
    await bring_to(server, stays)
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    await server.wait(29 * DAY)
    assert len((await dump(server))["fighters"]) == 2
    await server.wait(2 * DAY)
    assert [row.guild_id for row in (await dump(server))["fighters"]] == [stays.id]


async def bring_to(server, guild):
    file = "f.toml", b'name = "A"\nbase = "Warboss"'
    await server.join("dave", guild).slash(
        "fighter import", server.new_channel("x", guild), file=file
    )


async def test_a_guest_who_is_erased_leaves_the_lobby_open(server, alice, bob):
    lobby = await alice.slash("rts new")
    await bob.press(lobby, "Join")
    await bob.send_ids(await bob.slash("privacy"), "privacy-erase:me")
    assert "Join" in lobby.buttons
    assert "bob" not in lobby.text
