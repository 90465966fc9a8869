"""Whoever is awaited, or affected, is told once, in words that a push shows."""

import pytest

from referee.kinds.duel.challenges import LIFETIME
from referee.timing.clocks import DAY, HOUR
from referee.timing.offers import MOST_IN_A_DAY
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import against_the_computer, start_duel

COMPONENTS_V2 = 1 << 15


def told(server, person, words):
    return sum(words in text for text in server.pings(person))


async def test_no_card_pings_and_every_ping_is_ordinary_content(server, alice, bob):
    card = await start_duel(server, mode="honour", pace="hours")
    await alice.press(await alice.press(card, "More"), "Offer a draw")
    await server.wait(11 * HOUR)
    await alice.slash("duel resign")
    sent = [request.json for request in server.env.http_requests if request.json]
    bodies = [body.get("data") or body for body in sent if isinstance(body, dict)]
    pinging = [body for body in bodies if body.get("allowed_mentions", {}).get("users")]
    assert len(pinging) == 7
    for body in pinging:
        assert not body.get("flags", 0) & COMPONENTS_V2
        first_line = body["content"].partition("\n")[0]
        assert ("duel" in first_line, "<t:" in first_line) == (True, False)


async def test_a_challenger_who_must_approve_is_called_once(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, fighter="Brother Aldric")
    for fighter in ("Karguul the Red", "Chaplain Mordane"):
        await bob.pick(card, "Pick another", fighter)
        await bob.press(card, "Accept")
    [call] = server.pings(alice)
    assert "Do you approve their different weight class?" in call
    assert "**your answer**" in (await alice.slash("games")).text
    assert len(server.pings(bob)) == 1


async def test_an_opponent_is_called_again_only_if_they_had_answered(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, fighter="Brother Aldric")
    await alice.pick(card, "Pick another", "Vexa")
    assert len(server.pings(bob)) == 1
    await bob.pick(card, "Pick another", "Karguul")
    await bob.press(card, "Accept")
    await alice.pick(card, "Pick another", "Chaplain Mordane")
    assert len(server.pings(bob)) == 2


async def test_a_challenger_hears_of_a_refusal_and_of_silence(server, alice, bob):
    await bob.press(await alice.slash("duel challenge", opponent=bob), "Decline")
    await alice.slash("duel challenge", opponent=bob)
    await server.wait(LIFETIME + 1)
    assert (told(server, alice, "was declined"), told(server, alice, "has expired")) == (1, 1)
    assert all("challenges you" in text for text in server.pings(bob))


async def test_guests_hear_that_a_lobby_has_closed(server, alice, bob):
    lobby = await alice.slash("rts new")
    await bob.press(lobby, "Join")
    await alice.press(lobby, "Leave")
    assert (told(server, bob, "was called off"), told(server, alice, "was called off")) == (1, 0)


@pytest.mark.parametrize("offer", ["pause", "draw"])
async def test_an_offer_and_its_refusal_each_ping_once(server, alice, bob, offer):
    card = await start_duel(server)
    await alice.press(await alice.press(card, "More"), f"Offer a {offer}")
    await alice.press(card, f"Agree to the {offer}")
    assert told(server, bob, f"alice offers a {offer}") == 1
    assert f"answer the offer of a {offer}" in (await bob.slash("games")).text
    await bob.press(card, f"No {offer}")
    assert told(server, alice, f"bob has turned down a {offer}") == 1


async def test_offers_are_limited(server, alice, bob):
    card = await start_duel(server, pace="none")

    async def offer():
        answer = await alice.press(await alice.press(card, "More"), "Offer a draw")
        if "No draw" in card.buttons:
            await alice.press(card, "No draw")
        return answer.text

    answers = [await offer() for _ in range(MOST_IN_A_DAY + 1)]
    assert "try again tomorrow" in answers[-1]
    assert told(server, bob, "offers") == MOST_IN_A_DAY
    await server.wait(DAY)
    assert "on the card" in await offer()


async def test_the_end_is_told_to_whoever_did_not_bring_it_about(server, alice, bob):
    card = await start_duel(server)
    await alice.slash("duel resign")
    await bob.press(card, "Rematch")
    assert (told(server, bob, "bob wins"), told(server, alice, "bob wins")) == (1, 0)


async def test_a_player_alone_with_the_computer_is_never_pinged_while_present(server, alice):
    await against_the_computer(server)
    await alice.slash("duel resign")
    assert server.pings(alice) == []


async def test_a_player_who_is_put_out_is_told_and_then_left_alone(server, alice, bob, carol):
    card = await start_campaign(server, bob, carol)
    async with server.app.storage.hold(server.guild.id, (await server.game()).id) as game:
        game.resign(2)  # As if by someone else's attack: carol is not the one acting.
        await server.app.sender.deliver(game, await server.app.referee.save(game))
    await alice.press(await alice.slash("rts resign"), "Resign")
    assert "bob wins" in card.text
    assert (told(server, carol, "carol is out"), told(server, carol, "wins")) == (1, 0)


async def test_players_are_added_to_their_thread_unless_they_want_silence(server, alice, bob):
    await bob.pick(await bob.slash("games"), "When it is", "Never")
    card = await start_duel(server, server.new_channel("hall", create_public_threads=True))
    members = server.env.backend.get_thread(card.channel_id).thread_members
    assert (alice.id in members, bob.id in members) == (True, False)
    first, second = (fighter.name for fighter in (await server.game()).duel.terms.fighters)
    name = server.env.backend.get_thread(card.channel_id).name
    assert name == f"{first} v {second} · alice v bob"


async def test_a_call_that_cannot_be_posted_comes_by_direct_message(server, alice):
    await start_duel(server, mode="honour", pace="hours")
    server.mute_bot(server.channel)
    await server.wait(HOUR)
    [call] = server.posts(alice.actor.user.dm_channel)
    assert "your move" in call.text


async def test_a_lobby_calls_its_host_and_tells_a_guest_who_is_removed(server, alice, bob, carol):
    lobby = await alice.slash("rts new")
    for guest in (bob, carol):
        await guest.press(lobby, "Join")
    assert told(server, alice, "Press Start") == 1
    await alice.send_ids(lobby, f"muster-remove:{(await server.game()).id}", values=[str(bob.id)])
    await alice.press(lobby, "Leave")
    assert [len(server.pings(each)) for each in (bob, carol)] == [1, 1]
    assert "taken you out" in server.pings(bob)[0]


async def test_everyone_else_hears_that_a_pause_is_over(server, alice, bob):
    card = await start_duel(server, mode="honour", pace="hours")
    await alice.press(await alice.press(card, "More"), "Offer a pause")
    await bob.press(card, "Agree to the pause")
    await server.wait(DAY)
    before = len(server.pings(bob))
    await alice.press(await alice.press(card, "More"), "Resume")
    await server.wait(HOUR)
    assert ["alice has resumed" in text for text in server.pings(bob)[before:]] == [True]


async def test_resigning_from_the_card_asks_first_and_says_why_it_ended(server, alice, bob):
    card = await start_duel(server)
    question = await alice.press(await alice.press(card, "More"), "Resign")
    assert (await server.game()).status == "active"
    await alice.press(question, "Resign")
    assert "alice has resigned the duel alice v bob. 🏆 bob wins." in server.pings(bob)[-1]
