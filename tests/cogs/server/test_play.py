from simcord.backend import serializers


async def test_every_button_on_the_play_card_starts_something(server, alice, bob):
    card = await alice.slash("play")
    assert "Start" in (await alice.press(card, "Duel the computer")).buttons
    whom = await alice.press(card, "Challenge someone")
    await alice.actor.select(alice.live(whom), [bob.actor], custom_id="play-opponent")
    assert "alice challenges you" in server.pings(bob)[0]
    assert "Join" in (await alice.press(card, "Classic campaign")).buttons
    assert (await alice.press(card, "My games")).text.count("](") == 3
    assert "first duel" in (await alice.press(await alice.slash("play"), "Help")).text


async def test_a_new_server_is_welcomed_once_where_the_bot_may_post(server):
    backend, guild = server.env.backend, server.env.create_guild("New")
    closed, open_ = (server.new_channel(name, guild) for name in ("rules", "general"))
    server.mute_bot(closed)
    for _ in range(2):
        joined = dict(serializers.guild_create_payload(backend, backend.get_guild(guild.id)))
        del joined["unavailable"]  # Which is how Discord tells a join from a reconnection.
        backend.emit("GUILD_CREATE", joined)
        await server.wait(5)
    assert server.posts(closed) == []
    assert ["Duel the computer" in post.buttons for post in server.posts(open_)] == [True]
