from store import outbox, tables
from store.database import rows
from tests.cogs.duelling import on_turn, orders, play_once, start_duel


async def waiting_letters(server):
    return await server.app.storage.database.read(rows, tables.outbox.select())


async def test_a_card_that_could_not_be_sent_is_sent_later_even_after_a_restart(server):
    card = await start_duel(server, mode="arena")
    person, _ = await on_turn(server)
    before = card.text
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=500)
    await person.slash("duel resign")
    assert card.text == before
    await server.restart()
    await server.env.advance_time(outbox.LEASE + 1)
    assert "wins" in card.text
    assert await waiting_letters(server) == []


async def test_an_expired_interaction_loses_nothing(server):
    card = await start_duel(server, mode="arena")
    person, _ = await on_turn(server)
    before = card.text
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await person.actor.click(person.live(card), label=orders(card)[0])
    assert card.text != before


async def test_a_deleted_card_is_posted_again(server, alice):
    card = await start_duel(server, mode="arena")
    server.env.backend.delete_message(card.channel_id, card.id)
    await alice.slash("duel status")
    new = await server.card()
    assert new.id != card.id
    await play_once(server, new)


async def test_a_deleted_thread_sends_the_game_back_to_its_channel(server, alice):
    channel = server.new_channel("hall", create_public_threads=True)
    card = await start_duel(server, channel, mode="arena")
    server.env.backend.delete_channel(card.channel_id)
    await alice.slash("duel status")
    assert (await server.card()).channel_id == channel.id
    await play_once(server, await server.card())


async def test_an_archived_thread_gets_a_new_card(server, alice):
    channel = server.new_channel("hall", create_public_threads=True)
    card = await start_duel(server, channel, mode="arena")
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await alice.slash("duel status")
    new = await server.card()
    assert (new.channel_id, new.id != card.id) == (card.channel_id, True)


async def test_a_lost_permission_is_not_retried_and_play_goes_on_elsewhere(server, alice):
    await start_duel(server, mode="arena")
    before = len(server.env.http_requests)
    server.mute_bot(server.channel, view_channel=True)
    elsewhere = server.new_channel("elsewhere")
    await server.env.settle()
    card = await alice.slash("duel status", elsewhere)
    assert (card.private, card.channel_id) == (False, elsewhere.id)
    await play_once(server, card)
    await server.env.advance_time(600)
    refused = [
        r for r in server.env.http_requests[before:] if f"/channels/{server.channel.id}" in r.path
    ]
    assert len(refused) == 2
    assert await waiting_letters(server) == []
