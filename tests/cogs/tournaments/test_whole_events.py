"""Tournaments from the announcement to the champion."""

from collections import Counter
from unittest.mock import AsyncMock

from referee.timing.clocks import MINUTE
from tests.cogs.discord_server import Seen
from tests.cogs.tournaments import events
from tests.cogs.tournaments.events import begin, current, games_start, live_games, said


async def test_eight_players_reach_a_champion_through_restarts_and_absences(server, olga):
    hall = server.new_channel("hall", create_public_threads=True, send_messages_in_threads=True)
    people = {
        p.id: p for p in map(server.join, ["ann", "ben", "cat", "dan", "eve", "fay", "gus", "hal"])
    }
    await server.env.settle()
    card = await begin(olga, people.values(), hall, mode="honour")
    seeds = [people[entrant.user_id] for entrant in (await current(server)).entrants]
    absent = {seeds[0].id, seeds[3].id, seeds[4].id}  # The last two are paired with each other.
    first_round = await live_games(server)
    assert len({game.place.channel_id for game in first_round} - {hall.id}) == 4
    assert all(f"/{game.place.message_id})" in card.text for game in first_round)
    await server.carol.pick(
        await server.carol.press(card, "Predict the winner"), "Champion", seeds[0].name
    )
    await server.restart(down_for=24 * 3600)
    assert {game.id for game in await live_games(server)} == {game.id for game in first_round}

    for step in range(200):
        if (await current(server)).status != "running":
            break
        due = [
            (people[user_id], game)
            for game in await live_games(server)
            for seat in game.waiting[:1]
            if (user_id := game.players[seat].user_id) not in absent
        ] or [
            (people[user_id], game)
            for game in await live_games(server)
            for seat in game.waiting
            if (user_id := game.players[seat].user_id) not in absent
        ]
        for person, game in due:
            await events.move(person, game)
        if step == 3:
            await server.restart()
        await (games_start(server) if due else server.wait(5 * MINUTE))

    tournament = await current(server)
    pairings = tournament.competition.pairings
    assert [each.decision.how for each in pairings[:2]] == ["walkover", "no-show"]
    assert pairings[4].decision.how == "bye"
    champion = seeds[pairings[-1].winner]
    assert f"{champion.name} is the champion" in card.text
    assert "Predicted it: nobody" in card.text
    assert sum("is the champion" in ping for ping in server.pings(champion, hall)) == 1
    assert f"**{seeds[7].name}** has a walkover against {seeds[0].name}" in said(server, hall)
    assert said(server, hall).count("were both absent") == 1
    games = Counter(game.fixture.pairing for game in await server.games())
    assert games == {n: 1 + each.refights for n, each in enumerate(pairings) if n != 4}
    assert await live_games(server) == []


async def test_one_person_can_try_it_with_computers_in_a_channel_with_no_threads(server, olga):
    card = await begin(olga, [olga], computers=3, format="swiss")
    for _ in range(2):
        [game] = await live_games(server)
        assert game.place.channel_id == server.channel.id
        assert f"🏆 Cup, {game.fixture.round}" in events.card_of(server, game).text
        await events.resign(olga, game)
        await games_start(server)
    assert "Computer" in card.text.partition("is the champion")[0]
    assert sum("Replay" in post.buttons for post in server.posts()) == 2  # Only hers have cards.
    assert len(await server.games()) == 4


async def test_campaigns_are_skirmishes_played_together_with_the_factions_registered(server, olga):
    card = await events.announce(olga, game="campaign")
    for person, faction in ((server.alice, "Orks"), (server.bob, "Necrons")):
        await person.pick(await person.press(card, "Join"), "Choose another faction", faction)
    assert "Orks" not in card.text
    await olga.press(card, "Start")
    [game] = await live_games(server)
    setup = game.campaign.setup
    assert (setup.skirmish, setup.together, game.pack) == (True, True, "Balanced")
    assert game.kind.ladder(game) == "balanced-campaign"
    assert setup.armies[game.seat_of(server.alice.id)].faction == "Orks"
    await events.resign(server.bob, game)
    assert "🥇 alice (Orks)" in card.text


async def test_it_starts_by_itself_at_the_set_time(server, olga, alice, bob):
    card = await events.announce(olga, starts="in 2 hours")
    moment = int((await current(server)).terms.starts_at)
    assert f"<t:{moment}:F>" in card.text
    for person in (alice, bob):
        await person.press(card, "Join")
    await server.wait(2 * 3600 - 5)
    assert await live_games(server) == []
    await server.wait(6)
    assert len(await live_games(server)) == 1
    assert "(Cup, Final)" in said(server)


async def test_a_deleted_card_is_posted_again(server, olga, alice, bob):
    card = await begin(olga, [alice, bob])
    server.env.backend.delete_message(card.channel_id, card.id)
    await events.resign(bob, (await live_games(server))[0])
    again = Seen(server, card.channel_id, (await current(server)).message_id)
    assert "alice is the champion" in again.text


async def test_a_player_who_erases_their_data_gives_a_walkover_and_leaves_no_name(
    server, olga, alice, bob
):
    card = await begin(olga, [alice, bob])
    panel = await bob.press(await bob.slash("privacy"), "Erase my data")
    await bob.press(panel, "Erase for good")
    await games_start(server)
    assert "alice is the champion" in card.text
    text = (await alice.press(card, "Text view")).text
    assert "has a walkover against Former player" in text
    assert "bob" not in card.text + text + "".join(card.alt_text)
    assert await live_games(server) == []


async def test_the_champion_has_a_trophy_which_a_correction_moves(server, olga, alice, bob):
    await begin(olga, [alice, bob])
    await events.resign(bob, (await live_games(server))[0])
    assert "🏆 Champion of Cup, 2 entrants" in (await alice.slash("profile")).text
    assert "Champion" not in (await bob.slash("profile")).text
    await events.manage(olga, "Correct a result", ("Entrant", "bob"), ("Game", ""), "bob won")
    assert "Champion" not in (await alice.slash("profile")).text
    profile = await bob.slash("profile")
    assert "Champion of Cup" in profile.text
    assert "Champion of Cup" in (await bob.press(profile, "Fighters' careers")).text


async def test_a_player_who_leaves_the_server_gives_a_walkover(server, olga, alice, bob):
    card = await events.announce(olga, mode="honour")
    for person in (alice, bob):
        await person.press(card, "Join")
    server.guild.remove_member(bob.actor)
    await olga.press(card, "Start")
    while games := await live_games(server):
        is_due = games[0].seat_of(alice.id) in games[0].waiting
        await (events.move(alice, games[0]) if is_due else server.wait(5 * MINUTE))
    assert "**alice** has a walkover against bob" in said(server)
    assert "alice is the champion" in card.text


async def test_a_game_that_a_moderator_ends_is_fought_again_and_is_not_reseated(server, olga):
    moderator = server.join("mod", manage_messages=True)
    await begin(olga, [server.alice, server.bob])
    [first] = await live_games(server)
    refusal = await moderator.slash(
        "moderate reseat", game=first.id, leaver=server.bob, replacement=server.carol
    )
    assert "Use Substitute" in refusal.text
    await moderator.slash("moderate end", game=first.id)
    await games_start(server)
    [second] = await live_games(server)
    assert second.players == first.players[::-1]
    assert "fought again (1 of 2)" in said(server)


async def test_it_goes_on_in_another_channel_once_its_own_is_deleted(server, olga, alice, bob):
    hall = server.new_channel("hall")
    await server.env.settle()
    await begin(olga, [alice, bob], hall)
    server.env.backend.delete_channel(hall.id)
    await server.env.settle()
    moved = await events.manage(olga, "Move the card here")
    await alice.slash("duel resign")
    assert "bob is the champion" in moved.text


async def test_erasing_the_server_blanks_the_card_and_stops_it(server, alice, bob):
    owner = server.join("owner", manage_guild=True)
    card = await begin(owner, [alice, bob])
    panel = await owner.press(await owner.slash("privacy"), "Erase this server's data")
    await owner.press(panel, "Erase for good")
    before = len(server.posts())
    await server.wait(2 * 3600)
    assert card.text.startswith("This tournament was erased")
    assert len(server.posts()) == before


async def test_status_finds_a_deleted_card_but_cannot_flood_its_channel(server, olga, monkeypatch):
    card = await events.announce(olga)
    server.env.backend.delete_message(card.channel_id, card.id)
    await olga.slash("tournament status")
    assert ["Join" in post.buttons for post in server.posts()] == [True]
    monkeypatch.setattr(server.app.channels, "edit", edit := AsyncMock(return_value=True))
    for _ in range(5):
        assert "Join" in (await olga.slash("tournament status")).buttons
    assert edit.await_count == 1


async def test_players_are_warned_before_their_pairing_is_judged(server, olga, alice, bob):
    await begin(olga, [alice, bob], format="league")
    [game] = await live_games(server)
    for person in (alice, bob):
        await person.send_ids(events.card_of(server, game), f"offer-sure:{game.id}:pause")
    await server.wait(49 * MINUTE)
    assert sum("Your game must end" in ping for ping in server.pings(alice)) == 1
    await server.wait(11 * MINUTE)
    assert "drew (judged when time ran out)" in said(server)
    assert "the round's time ran out" in events.card_of(server, game).text


async def test_with_no_threads_games_start_five_seconds_apart(server, olga, alice, bob, carol):
    card = await events.announce(olga)
    for person in (olga, alice, bob, carol):
        await person.press(card, "Join")
    await olga.press(card, "Start")
    await server.wait(4.9)
    assert len(await live_games(server)) == 1
    await server.wait(0.2)
    assert len(await live_games(server)) == 2
