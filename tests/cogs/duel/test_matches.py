"""Matches, open challenges and the choice of rules."""

import hashlib
from itertools import pairwise

from formats.house_rules.builtin import balanced
from referee import records
from referee.kinds.duel import matches
from rules.fighters.catalogue import UPGRADES
from tests.cogs.duel.test_battle_plans import follow
from tests.cogs.duelling import start_duel, start_rated_duel


async def live_card(server):
    [game] = await server.app.storage.find(server.guild.id)
    return next(post for post in server.posts() if post.id == game.place.message_id)


async def test_a_match_plays_on_by_itself_until_it_is_decided(server, alice, bob):
    await start_duel(server, best_of=5, mode="arena")
    while await server.app.storage.find(server.guild.id):
        card = await live_card(server)
        for person in (alice, bob):
            await follow(person, card)
        await server.restart()
        await server.wait(1)
    duels = sorted(await server.games(), key=lambda game: matches.score(game).number)
    last = matches.score(duels[-1])
    assert [matches.score(each).is_over for each in duels] == [False] * (len(duels) - 1) + [True]
    assert max(last.wins) == 3 or len(duels) == 5
    assert [each.players[0].name for each in duels[:3]] == ["alice", "bob", "alice"]
    assert "wins the match" in card.text
    for earlier, later in pairwise(duels):
        assert earlier.secret == hashlib.sha256(later.secret).digest()
        record = records.write(later, await server.app.storage.entries(later))
        assert records.verify(records.read(record)) > 0


async def test_resigning_gives_up_the_whole_match(server, alice, bob):
    card = await start_duel(server, best_of=3)
    assert "Duel 1 of 3" in card.text
    await alice.slash("duel resign")
    assert ("bob wins the match" in card.text, len(await server.games())) == (True, 1)
    assert "best of 3" in (await bob.press(card, "Rematch")).text.lower()


async def test_anyone_can_accept_an_open_challenge_but_only_one(server, alice, bob, carol):
    card = await alice.slash("duel challenge")
    accept = card.buttons["Accept"]
    assert "opponent" in (await alice.press(card, "Accept")).text
    await carol.press(card, "Accept")
    assert "watching" in (await bob.send_ids(card, accept))[0].text
    game = await server.game()
    assert (game.status, game.seat_of(carol.id)) == ("active", 1)


async def test_whoever_backs_out_of_an_open_challenge_leaves_it_open(server, alice, bob, carol):
    card = await alice.slash("duel challenge", fighter="Brother Aldric")
    await bob.pick(card, "Pick another", "Vexa")
    await bob.press(card, "Decline")
    assert not (await server.game()).lobby.opponent_chose
    await carol.press(card, "Accept")
    assert (await server.game()).seat_of(carol.id) == 1


async def test_a_right_click_on_a_member_challenges_them(server, alice, bob):
    await alice.actor.context_menu(server.channel, "Challenge", bob.actor)
    assert "alice challenges you" in server.pings(bob)[0]


async def test_balanced_is_chosen_by_option_card_or_setting(server, alice, bob):
    async def is_balanced(card):
        await bob.press(card, "Accept")
        [game] = await server.app.storage.find(server.guild.id)
        await alice.slash("duel resign")
        assert ("Balanced" in card.text) == bool(game.duel.terms.changes)
        return bool(game.duel.terms.changes)

    assert not await is_balanced(await alice.slash("duel challenge", opponent=bob))
    assert await is_balanced(await alice.slash("duel challenge", opponent=bob, rules="balanced"))
    card = await alice.slash("duel challenge", opponent=bob)
    assert "challenger chooses" in (await bob.pick(card, "Rules", "Rules: Balanced")).text
    await alice.pick(card, "Rules", "Rules: Balanced")
    assert await is_balanced(card)
    manager = server.join("manager", manage_guild=True)
    await manager.pick(await manager.slash("settings"), "Rules", "Rules: Balanced")
    assert await is_balanced(await alice.press(card, "Rematch"))
    assert await is_balanced(await alice.slash("duel challenge", opponent=bob))
    assert not await is_balanced(
        await alice.slash("duel challenge", opponent=bob, rules="original")
    )


async def test_balanced_duels_have_ladders_of_their_own(server, alice, bob):
    await start_rated_duel(server, rules="balanced")
    await bob.slash("duel resign")
    board = (await alice.slash("ladder")).text
    assert (board.count("###"), "### Balanced Plasteel" in board) == (1, True)


async def test_someone_who_only_picks_a_fighter_does_not_block_an_open_challenge(
    server, alice, bob, carol
):
    card = await alice.slash("duel challenge", fighter="Brother Aldric")
    await bob.pick(card, "Pick another", "The Hollow Queen")
    await carol.press(card, "Accept")
    assert ("Hollow Queen" in card.text, "**carol**, do you accept?" in card.text) == (False, True)
    await carol.press(card, "Accept")
    assert (await server.game()).status == "active"


async def test_a_match_whose_duels_are_over_at_once_still_reaches_its_end(server, monkeypatch):
    monkeypatch.setattr("rules.duel.game.is_stalemate", lambda *_: True)
    await start_duel(server, best_of=3)
    scores = sorted(matches.score(game) for game in await server.games())
    assert [(score.number, score.is_over) for score in scores] == [
        (1, False),
        (2, False),
        (3, True),
    ]


async def test_the_builder_and_the_reference_follow_the_servers_rules(server, alice):
    manager = server.join("manager", manage_guild=True)
    await manager.pick(await manager.slash("settings"), "Rules", "Rules: Balanced")
    prices = {key: balanced().catalogue.upgrade(key) for key in UPGRADES}
    changed = next(each for key, each in prices.items() if each.points != UPGRADES[key].points)
    panel = await alice.slash("fighter create")
    await alice.press(panel, "Upgrades")
    assert f"{changed.effect} · {changed.points} pts" in panel.options("Upgrades")
    entry = await alice.slash("rules", search=f"{changed.effect} fighter upgrade")
    assert f"for {changed.points} points" in entry.text
