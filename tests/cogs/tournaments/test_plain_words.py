"""What a newcomer must be able to tell from a tournament's messages."""

from referee.timing.clocks import DAY
from tests.cogs.tournaments import events
from tests.cogs.tournaments.events import announce, begin, current, live_games, manage


async def test_signing_up_explains_the_class_and_names_the_fighters_rules(olga, alice):
    card = await announce(olga)
    assert "only Plasteel fighters may enter" in card.text
    assert "commitment" not in card.text
    assert "fingerprint" in (await alice.press(card, "How it works")).text
    assert "this tournament's Balanced rules" in (await alice.press(card, "Join")).text


async def test_a_bye_in_a_bracket_is_told_as_going_through(server, olga, alice, bob, carol):
    await begin(olga, [alice, bob, carol])
    top_seed = (await current(server)).entrants[0].name
    assert f"Straight through to the second round, with a bye: {top_seed}." in events.said(server)


async def test_extending_shows_the_deadline_before_and_after(server, olga, alice, bob):
    await begin(olga, [alice, bob])
    tournament = await current(server)
    [sitting] = tournament.progress.sittings.values()
    ends_at = int(tournament.real_time(sitting.ends_at))
    assert f"must end by <t:{ends_at}:f>" in (await manage(olga)).text
    after = await manage(olga, ("Extend", "By 1 day"))
    await events.games_start(server)
    assert f"must end by <t:{ends_at + DAY}:f>" in after.text
    assert f"must end by <t:{ends_at + DAY}:f>" in events.said(server)
    assert "That ends their game" in (await manage(olga, "Award a game", ("", ""))).text


async def test_results_are_on_the_card_and_whoever_is_out_may_predict(
    server, olga, alice, bob, carol
):
    people = {each.name: each for each in (alice, bob, carol)}
    card = await begin(olga, people.values())
    [game] = await live_games(server)
    loser, winner = (people[each.name] for each in game.players)
    await events.resign(loser, game)
    await events.games_start(server)
    semi_final = f"**Latest results**\nSemi-final: **{winner.name}** beat {loser.name}"
    assert semi_final in card.text
    assert "You are still in" in (await winner.press(card, "Predict the winner")).text
    await loser.pick(await loser.press(card, "Predict the winner"), "Champion", winner.name)
    [final] = await live_games(server)
    await events.resign(people[final.players[1 - final.seat_of(winner.id)].name], final)
    await events.games_start(server)
    assert (f"Predicted it: {loser.name}" in card.text, semi_final in card.text) == (True, True)
