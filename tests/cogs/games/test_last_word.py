"""The last thing posted for a game is its result, and not a call that it has outlived."""

import discord
import pytest

from referee.timing.clocks import MINUTE
from tests.cogs.duel.test_battle_plans import follow
from tests.cogs.duelling import against_the_computer
from tests.cogs.tournaments import events


@pytest.fixture
async def hall(server):
    channel = server.new_channel("hall", create_public_threads=True)
    await server.env.settle()
    return channel


def last_in(server, game):
    return server.posts(discord.Object(game.place.channel_id))[-1]


async def test_a_player_who_was_called_gets_the_result_with_no_ping(server, alice):
    card = await against_the_computer(server, pace="hours")
    await server.wait(3 * MINUTE)
    assert "your move" in server.posts()[-1].text
    await follow(alice, card)
    last = server.posts()[-1].text
    assert ("is over" in last, "<@" in last) == (True, False)


async def test_a_card_that_is_still_the_last_message_needs_nothing_under_it(server, alice):
    card = await against_the_computer(server)
    await follow(alice, card)
    assert [post.id for post in server.posts()] == [card.id]


async def test_a_tournaments_game_ends_on_what_comes_next(server, olga, hall, alice):
    await events.begin(olga, [alice], hall, computers=3)
    [game] = await events.live_games(server)
    winner = game.players[1 - game.seat_of(alice.id)].name
    await events.resign(alice, game)
    last = last_in(server, game)
    assert f"{winner} wins" in last.text
    assert f"Next for **{winner}**: Final, " in last.text
    assert ("Go to the tournament" in last.buttons, "<@" in last.text) == (True, False)


async def test_an_awarded_game_says_who_won(server, olga, hall, alice, bob):
    await events.begin(olga, [alice, bob], hall)
    [game] = await events.live_games(server)
    await events.manage(olga, "Award a game", ("", ""), "bob wins")
    await events.games_start(server)
    for message in (last_in(server, game), events.card_of(server, game)):
        assert "**bob** beat alice (by an organiser's ruling)" in message.text
        assert "**bob** is the champion!" in message.text
