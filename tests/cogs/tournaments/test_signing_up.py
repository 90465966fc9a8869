"""From the announcement to the start."""

import json

import pytest
from msgspec.structs import replace

from referee.guild import fighter_library
from referee.tournaments import keeping
from rules.ruleset import standard
from tests.cogs.tournaments import events
from tests.cogs.tournaments.events import announce, current, live_games, said


async def enter_custom_fighter(person, card, **changes):
    server = person.server
    library = await fighter_library.of_player(server.app.storage, server.guild.id, person.id)
    like = next(each for each in standard().ready_made if each.weight == "plasteel")
    await library.save_imported(replace(like, name="Homebrew", imported=True, **changes))
    return await person.pick(await person.press(card, "Join"), "Choose another", "Homebrew")


async def test_only_organisers_announce_until_the_settings_open_it_to_all(server, alice, bob):
    assert "Manage Events" in (await announce(alice)).text
    owner = server.join("owner", manage_guild=True)
    await owner.pick(await owner.slash("settings"), "Organisers", "Anyone")
    card = await announce(alice, computers=2)
    assert {"Join", "Start"} <= card.buttons.keys()
    assert "Balanced rules" in card.text
    assert "Only its organiser" in (await bob.press(card, "Start")).text
    assert "Only its organiser" in (await bob.slash("tournament manage")).text
    await announce(alice)
    assert "You have 2 tournaments that are not over" in (await announce(alice)).text


async def test_a_server_has_ten_open_at_most(server, olga):
    for _ in range(keeping.OPEN_FOR_A_GUILD):
        await announce(olga)
    assert "10 tournaments that are not over, which is the limit" in (await announce(olga)).text
    await events.manage(olga, "Cancel the tournament", "Cancel it for good")
    assert "Join" in (await announce(olga)).buttons


async def test_play_announces_one_with_no_typing(server, olga, alice):
    listing = await olga.press(await olga.slash("play"), "Tournaments")
    await olga.pick(listing, "Announce", "Swiss")
    listing = await alice.press(await alice.slash("play"), "Tournaments")
    assert list(listing.menus) == ["Look at a tournament"]
    assert "Join" in (await alice.pick(listing, "Look", "Swiss Cup")).buttons


async def test_bad_terms_are_refused_with_the_cause(server, olga):
    for options, cause in (
        ({"starts": "teatime"}, "I cannot read that start time"),
        ({"starts": "2001-01-01"}, "has passed"),
        ({"starts": "in 20 weeks"}, "within 90 days"),
        ({"rounds": 3}, "Only a Swiss"),
        ({"game": "campaign", "best_of": 3}, "are for duels"),
        ({"pace": "days", "round_hours": 24}, "at least 144 hours"),
        ({"name": "\u200b "}, "Give the tournament a name"),
    ):
        assert cause in (await announce(olga, **options)).text
    assert server.posts() == []


async def test_it_takes_from_two_to_sixty_four(server, olga, alice, bob):
    assert "needs two entrants" in (await olga.press(await announce(olga), "Start")).text
    card = await announce(olga, computers=63)
    await alice.send_ids(card, *[card.buttons["Join"]] * 2)
    assert "**Entered (64):** alice and 63 computers" in card.text
    assert "64 entrants, which is the limit" in (await bob.press(card, "Join")).text


async def test_a_fighter_is_hidden_until_the_start_and_then_locked(server, alice, bob):
    owner = server.join("owner", manage_guild=True)
    card = await announce(owner)
    await bob.press(card, "Join")
    panel = await alice.press(card, "Join")
    first, *_, last = panel.options("Choose another")
    await alice.pick(panel, "Choose another", last)
    export = await owner.press(await owner.slash("privacy"), "Export this server's data")
    assert [each["registration"] for each in json.loads(export.file())["entrants"]] == [None] * 2
    assert last not in card.text
    await owner.press(card, "Start")
    assert "entries are locked" in (await alice.pick(panel, "Choose another", first)).text
    [game] = await live_games(server)
    assert game.duel.terms.fighters[game.seat_of(alice.id)].name == last


@pytest.mark.parametrize("typed_in", [False, True])
async def test_a_custom_fighter_is_approved_once_and_is_then_rated(server, olga, alice, typed_in):
    card = await announce(olga, format="league")
    panel = await enter_custom_fighter(alice, card, typed_in=typed_in)
    assert "needs the organiser's approval" in panel.text
    for person in (server.bob, server.carol):
        await person.press(card, "Join")
    assert "1 fighter must be approved" in (await olga.press(card, "Start")).text
    [asking] = (post for post in server.posts() if "Review" in post.buttons)
    assert "Manage Events" in (await alice.press(asking, "Review")).text
    await olga.press(await olga.press(asking, "Review"), "Approve")
    await olga.press(card, "Start")
    fought = []
    while games := await live_games(server):
        [game] = games
        if (seat := game.seat_of(alice.id)) is not None:
            fought.append((game.duel.terms.fighters[seat].name, game.kind.ladder(game)))
        await events.resign(server.bob if game.seat_of(server.bob.id) is not None else alice, game)
        await events.games_start(server)
    assert fought == [("Homebrew", "balanced-plasteel")] * 2
    assert said(server).count("needs your approval") == 1


async def test_an_approval_is_of_the_very_fighter_that_was_shown(server, olga, alice):
    card = await announce(olga)
    panel = await enter_custom_fighter(alice, card)
    review = await events.manage(olga, "Review 1 fighter")
    await alice.pick(panel, "Choose another", list(panel.options("Choose another"))[-1])
    assert "has changed meanwhile" in (await olga.press(review, "Approve")).text


async def test_an_organisers_approval_of_their_own_fighter_is_public(server, olga):
    await enter_custom_fighter(olga, await announce(olga))
    await events.manage(olga, "Review 1 fighter", "Approve")
    assert "has approved a fighter of their own" in said(server)


async def test_a_fighter_turned_down_or_left_waiting_gives_way_to_a_lent_one(server, olga):
    card = await announce(olga, starts="in 1 hour")
    for person in (server.alice, server.bob):
        await enter_custom_fighter(person, card)
    await events.manage(olga, "Review 2 fighters", "Turn down")
    await server.wait(3601)
    [game] = await live_games(server)
    assert not any(each.imported for each in game.duel.terms.fighters)
    assert "turned your fighter down" in server.pings(server.alice)[0]
    assert "not approved before the start" in "".join(server.pings(server.bob))


async def test_with_too_few_at_the_set_time_it_is_cancelled(server, olga, alice, bob):
    card = await announce(olga, starts="30m")
    await alice.press(card, "Join")
    await bob.press(await bob.press(card, "Join"), "Leave")
    await server.wait(1801)
    assert (await current(server)).status == "cancelled"
    assert "could not start in time" in server.pings(alice)[0]
    assert server.pings(bob) == []


async def test_one_in_a_hidden_channel_is_not_listed(server, alice):
    owner = server.join("owner", administrator=True)
    staff = server.new_channel("staff", view_channel=False)
    await server.env.settle()
    await announce(owner, staff)
    assert await alice.suggestions("tournament status", "tournament") == {}
    assert "no tournament that you can see" in (await alice.slash("tournament status")).text


async def test_an_organiser_who_joins_is_reminded_to_start(olga, alice):
    card = await announce(olga)
    assert "Press **Start**" in (await olga.press(card, "Join")).text
    assert "all you need to do" in (await alice.press(card, "Join")).text
