"""Resigning, clocks, draws, moderators and spectators, in a game of teams."""

import pytest

from referee.timing.clocks import MINUTE
from tests.cogs.campaigning import end_turn, start_in_teams, world_of

PAIRS = (1, 2, 1, 2)


@pytest.fixture
def people(server):
    return server.alice, server.bob, server.carol, server.join("dave")


async def resign(person, card):
    question = await person.press(await person.press(card, "More"), "Resign")
    text = question.text
    await person.press(question, "Resign")
    return text


async def test_one_who_resigns_leaves_an_ally_to_win_for_both(server, people):
    alice, bob, carol, dave = people
    card, erin = await start_in_teams(server, people, PAIRS), server.join("erin")
    calls = await erin.press(card, "More")
    assert list(calls.buttons) == ["alice & carol", "bob & dave"]
    assert "for **alice & carol**" in (await erin.press(calls, "alice")).text
    assert "carol plays on for the team" in await resign(alice, card)
    [news] = (ping for ping in server.pings(carol) if "is out of" in ping)
    assert "alice is out of the campaign alice & carol v bob & dave" in news
    assert "your team is playing on" in (await alice.slash("games")).text
    await resign(bob, card)
    assert "last of your team" in await resign(dave, card)
    assert "alice and carol win\n" in card.text
    assert "Called it: erin" in card.text
    assert all("alice and carol win" in server.pings(fallen)[-1] for fallen in (alice, bob))


async def test_an_ally_is_warned_before_a_forfeit_and_told_of_it(server, people):
    alice, _, carol, _ = people
    await start_in_teams(server, people, PAIRS)
    for _ in range(3):
        assert not any("Your ally" in ping for ping in server.pings(carol))
        while (seat := (await world_of(server)).seat) != 0:
            await end_turn(people[seat])
        await server.wait(5 * MINUTE + 1)
    warning, news = (ping for ping in server.pings(carol) if "in a row" in ping)
    assert "Your ally alice is about to miss a third deadline" in warning
    assert "carol plays on for the team" in news
    assert "your team plays on without you" in server.pings(alice)[-2]
    assert (await server.game()).playing == (1, 2, 3)


async def test_a_draw_needs_everyone_still_playing_and_is_shared_by_the_fallen(server, people):
    alice, bob, carol, dave = people
    card = await start_in_teams(server, people, PAIRS)
    await resign(dave, card)
    await alice.press(await alice.press(card, "More"), "Offer a draw")
    await bob.press(card, "Agree to the draw")
    assert (await server.game()).status == "active"
    await carol.press(card, "Agree to the draw")
    assert (await server.game()).standings.leaders == (0, 1, 2, 3)
    assert "A draw, by agreement" in server.pings(dave)[-1]


async def test_a_moderator_may_replace_an_ally_only_against_computers(server, bob, carol):
    mod = server.join("mod", manage_messages=True)
    await start_in_teams(server, (mod, bob, carol), (1, 1, 2))
    answer = await mod.slash("moderate reseat", game=(await server.game()).id, leaver=bob)
    assert "another moderator" in answer.text
    await mod.slash("moderate end", game=(await server.game()).id)
    for person in (bob, carol):
        await person.press(await server.card(), "Agree to end it")
    await start_in_teams(server, (mod, bob, None), (1, 1, 2), {2: "random"})
    answer = await mod.slash("moderate reseat", game=(await server.game()).id, leaver=bob)
    assert answer.text.startswith("Done")
