import discord

from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import play_out, start_duel, start_rated_duel


def private_channel(server, *people):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    for who in (*(person.actor for person in people), server.env.bot.user):
        overwrites[who] = discord.PermissionOverwrite(view_channel=True)
    return server.guild.create_text_channel("secret", overwrites=overwrites)


async def test_a_mirror_is_live_read_only_and_keeps_secrets(server, alice, carol):
    lounge = server.new_channel("lounge")
    card = await start_duel(server, mode="honour")
    mirror = await carol.slash("watch", lounge)
    assert set(mirror.buttons) == {"Go to the game", "Call the winner", "Stop mirroring"}
    assert not mirror.menus
    await alice.pick(card, "alice", "Lunge")
    assert "alice is ready" in mirror.text
    assert "Lunge" not in str(mirror.parts)
    await server.restart()
    await play_out(server, card)
    assert mirror.text == card.text


async def test_a_mirror_never_shows_unresolved_orders(server, alice, carol):
    lounge = server.new_channel("lounge")
    await start_campaign(server)
    await alice.slash("rts research", age="2")
    await carol.slash("watch", channel=lounge)
    [mirror] = server.posts(lounge)
    assert "age 2" not in mirror.text.split("Computer")[0]
    await alice.slash("rts end")
    assert "bought age 2" in mirror.text


async def test_a_deleted_mirror_is_forgotten_at_once(server, carol):
    lounge = server.new_channel("lounge")
    card = await start_duel(server, mode="arena")
    mirror = await carol.slash("watch", lounge)
    server.env.backend.delete_message(lounge.id, mirror.id)
    await play_out(server, card)
    assert sum(str(mirror.id) in request.path for request in server.env.http_requests) == 1


async def test_a_private_channels_game_stays_private(server, alice, bob, carol):
    dave = server.join("dave")
    secret = private_channel(server, alice, bob, carol)
    await server.env.settle()
    await start_duel(server, secret)
    game = (await server.game()).id
    assert await dave.suggestions("watch", "game") == {}
    for options in ({}, {"game": game}, {"game": game, "private": True}):
        assert "that you can see" in (await dave.slash("watch", **options)).text
    assert "only a player or a moderator" in (await carol.slash("watch", game=game)).text
    assert "wounds" in (await carol.slash("watch", game=game, private=True)).text
    assert server.posts() == []
    assert not (await alice.slash("watch", game=game)).private


async def test_a_game_can_be_followed_by_direct_message(server, alice, carol):
    await start_duel(server)
    await carol.press(await carol.slash("watch", private=True), "Follow by direct")
    await alice.slash("duel resign")
    assert "bob wins" in server.posts(carol.actor.user.dm_channel)[0].text


async def test_spectators_call_the_winner_once(server, alice, carol):
    dave = server.join("dave")
    card = await start_duel(server)
    await carol.press(await carol.press(card, "More"), "bob")
    assert "already" in (await carol.press(await carol.press(card, "More"), "alice")).text
    await dave.press(await dave.press(card, "More"), "alice")
    await alice.slash("duel resign")
    assert card.text.endswith("Called it: carol")


async def test_games_lists_those_that_wait_first_and_catches_a_player_up(server, alice, bob, carol):
    card = await start_campaign(server, bob)
    await alice.slash("rts research", age="3")
    await alice.press(card, "End turn")
    await bob.slash("duel challenge", opponent=carol)
    listing = await bob.slash("games")
    assert listing.text.index("alice v bob\n-# **your move**") < listing.text.index("bob v carol")
    assert f"/{card.id})" in listing.text
    assert "**alice** bought age 3" in (await bob.pick(listing, "Catch up", "Campaign")).text


async def test_settings_choose_channels_results_pace_and_mode(server, alice, bob):
    manager = server.join("manager", manage_guild=True)
    results, other = server.new_channel("results"), server.new_channel("other")
    await server.env.settle()
    panel = await manager.slash("settings")
    for custom_id, channel in (("setting:channels", server.channel), ("setting:results", results)):
        await manager.actor.select(manager.live(panel), [channel], custom_id=custom_id)
    await manager.pick(panel, "Pace", "live")
    await manager.pick(panel, "Mode", "arena")
    [refusal] = await bob.send_ids(panel, "setting:pace", values=["none"])
    assert "Manage Server" in refusal.text
    assert "played in \\#arena" in (await alice.slash("duel challenge", other, opponent=bob)).text
    card = await start_duel(server)
    assert "Arena duel" in card.text
    assert (await server.game()).timing.pace == "live"
    await alice.slash("duel resign")
    await server.restart()
    await server.wait(60)
    assert ["bob wins" in post.text for post in server.posts(results)] == [True]


async def test_the_ladder_counts_each_rated_game_once(server, alice, bob):
    for loser in (alice, bob, bob):
        await start_rated_duel(server)
        await loser.slash("duel resign")
    await bob.press(await server.card(), "Rematch")
    await bob.slash("duel resign")
    await start_duel(server, mode="honour")
    await bob.slash("duel resign")
    await start_campaign(server)
    await alice.press(await alice.slash("rts resign"), "Resign")
    board = await bob.slash("ladder")
    assert "1. **alice**" in board.text
    assert "Campaign" not in board.text
    record = (await bob.slash("ladder", player=alice)).text
    assert "place 1 · 2 won, 1 lost" in record
    assert "Against bob: 2 won, 1 lost" in record


async def test_a_game_that_moves_to_a_private_channel_leaves_its_mirrors(server, alice, bob, carol):
    lounge, secret = server.new_channel("lounge"), private_channel(server, alice, bob)
    await start_duel(server)
    older, mirror = [await carol.slash("watch", lounge) for _ in range(2)]
    assert ["no longer live" in each.text for each in (older, mirror)] == [True, False]
    await alice.press(await alice.slash("duel status", secret), "Move the card here")
    await alice.slash("duel resign")
    assert "no longer live" in mirror.text
