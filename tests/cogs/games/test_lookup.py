"""A game is always found and reached, and told from others."""

import discord
from simcord.backend.models import Overwrite

from referee.kinds import DUEL
from referee.kinds.duel import challenges
from referee.seating import Participant
from rules.ruleset import standard
from store import outbox
from tests.cogs.duelling import on_turn, orders, play_once, start_duel


async def many_challenges(server, count, channel=None):
    """Alice's, each newer than anything before."""
    referee, games = server.app.referee, []
    people = [Participant(person.id, person.name) for person in (server.alice, server.carol)]
    for number in range(1, count + 1):
        game = await referee.new_game(DUEL, server.guild.id, (channel or server.channel).id, people)
        game.now = server.env.now().timestamp() + number
        challenges.issue(game, "arena", True, None, None, standard())
        await referee.storage.commit(game)
        games.append(game)
    return games


async def test_the_oldest_of_many_games_is_found_by_every_route(server, alice, bob):
    await start_duel(server)
    oldest = (await server.game()).id
    await many_challenges(server, 40)
    assert list((await alice.suggestions("duel resign", "game", "bob")).values()) == [oldest]
    assert list((await bob.suggestions("watch", "game", "epic karguul")).values()) == [oldest]
    assert "resigned" in (await alice.slash("duel resign", game=oldest)).text


async def test_every_game_is_listed_and_no_two_look_alike(server, alice):
    ids = {game.id for game in await many_challenges(server, 40)}
    listing = await alice.slash("games")
    lines = listing.text.count("[Duel]")
    while "Later" in listing.enabled:
        await alice.press(listing, "Later")
        lines += listing.text.count("[Duel]")
    rest = await alice.pick(listing, "Catch up", "16 more")
    options = listing.options("Catch up") | rest.options("From")
    assert (lines, ids - set(options.values())) == (40, set())
    assert "challenges" in (await alice.pick(rest, "From", list(options)[-1])).text


async def test_a_game_is_described_by_fighters_mode_and_date(server, alice):
    await start_duel(server, mode="arena")
    [label] = await alice.suggestions("duel status", "game")
    today = server.env.now()
    assert label.startswith("Duel: alice v bob · arena, Karguul the Red v ")
    assert label.endswith(f"{today.day} {today:%b}")


async def test_a_game_is_still_found_once_its_thread_has_archived(server, alice, carol):
    thread, moderator = server.new_thread("old"), server.join("mod", manage_messages=True)
    await server.env.settle()
    await start_duel(server, thread)
    server.env.backend.edit_channel(thread.id, {"name": "archived"})
    server.env.bot.get_guild(server.guild.id)._remove_thread(thread)  # As archiving does.
    game = (await server.game()).id
    assert list((await carol.suggestions("watch", "game")).values()) == [game]
    assert "Done" in (await moderator.slash("moderate end", game=game)).text
    assert "Replay" in (await carol.slash("replay")).text


async def test_no_game_starts_in_a_private_thread_that_the_bot_is_not_in(server, alice, bob):
    server.mute_bot(server.channel, manage_threads=True)
    thread = server.new_thread("ours", private=True)
    await server.env.settle()
    server.env.inject_error("GET", f"/channels/{thread.id}", status=403, code=50001)
    assert "Mention me" in (await alice.slash("duel challenge", thread, opponent=bob)).text
    assert await server.games() == []
    server.env.backend.add_thread_member(thread.id, server.env.bot.user.id)
    assert not (await alice.slash("duel challenge", thread, opponent=bob)).private


async def test_results_and_mirrors_go_by_who_can_see_what(server, alice, bob):
    guild, backend = server.guild, server.env.backend
    manager, dave = server.join("manager", manage_guild=True), server.join("dave")
    club, staff = guild.create_role("club"), guild.create_role("staff")

    def channel_for(name, role):
        closed = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        for who in (role, server.env.bot.user):
            closed[who] = discord.PermissionOverwrite(view_channel=True)
        return guild.create_text_channel(name, overwrites=closed)

    hall, results, office = channel_for("a", club), channel_for("b", club), channel_for("c", staff)
    for person, roles in ((alice, [club, staff]), (bob, [club, staff]), (dave, [club])):
        for role in roles:
            backend.add_member_role(guild.id, person.id, role.id)
    await server.env.settle()
    panel = await manager.slash("settings")
    await manager.send_ids(panel, "setting:results", values=[str(results.id)])
    for place in (office, hall):
        await start_duel(server, place)
        if place is hall:
            assert not (await dave.slash("watch", results)).private
        await alice.slash("duel resign", place)
    assert sum("See the game" in post.buttons for post in server.posts(results)) == 1


async def test_settings_refuse_a_channel_that_the_bot_cannot_post_in(server):
    manager, muted = server.join("manager", manage_guild=True), server.new_channel("muted")
    denied = discord.Permissions(send_messages=True).value
    server.env.backend.set_overwrite(muted.id, Overwrite(server.env.bot.user.id, 1, 0, denied))
    await server.env.settle()
    panel = await manager.slash("settings")
    for custom_id in ("setting:results", "setting:channels"):
        [refusal] = await manager.send_ids(panel, custom_id, values=[str(muted.id)])
        assert "I cannot post in \\#muted" in refusal.text


async def test_limiting_where_games_are_played_does_not_limit_watching(server, carol):
    manager, lounge = server.join("manager", manage_guild=True), server.new_channel("lounge")
    await server.env.settle()
    await manager.send_ids(
        await manager.slash("settings"), "setting:channels", values=[str(server.channel.id)]
    )
    await start_duel(server)
    assert "Stop mirroring" in (await carol.slash("watch", lounge)).buttons


async def test_two_people_of_one_name_are_told_apart(server):
    first, second = server.join("sam_a", nick="Sam"), server.join("sam_b", nick="sam")
    card = await first.slash("duel challenge", opponent=second, mode="honour")
    await second.press(card, "Accept")
    assert list(card.menus) == ["Sam: choose in secret", "sam (sam_b): choose in secret"]
    lobby = await first.slash("rts new")
    await second.press(lobby, "Join")
    assert "**sam (sam\\_b)**" in lobby.text


async def test_a_new_name_shows_in_every_game(server, alice, bob):
    await start_duel(server)
    await bob.slash("duel resign")
    card = await start_duel(server, mode="honour")
    server.env.backend.edit_member(server.guild.id, alice.id, {"nick": "Alicia"})
    await alice.pick(card, "alice", "Lunge")
    assert "Alicia is ready" in card.text
    assert "Alicia v bob" in (await bob.slash("replay")).text


async def test_a_capped_edit_is_tried_again_not_given_up_on(server, carol):
    card = await start_duel(server, mode="arena")
    mirror = await carol.slash("watch", server.new_channel("lounge"))
    await play_once(server, card)
    person, _ = await on_turn(server)
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=30046, times=2)
    await person.slash("duel resign")
    assert orders(card)
    await server.wait(outbox.LEASE + 1)
    assert (await server.card()).id == card.id
    assert ("wins" in card.text, "wins" in mirror.text) == (True, True)
