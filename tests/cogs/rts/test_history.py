import io

from PIL import Image

from cogs.rts.history import happenings, rewinding, watching
from tests.cogs.campaigning import end_turn, start_campaign


async def drawn(server, person, message, label):
    answer = await person.press(message, label)
    await server.odds_arrive()
    return answer


async def test_the_turn_is_watched_from_a_checkpoint_with_no_orders_shown(
    server, alice, carol, monkeypatch
):
    monkeypatch.setattr(watching, "CHECKPOINT_EVERY", 2)
    card = await start_campaign(server)
    for _ in range(2):
        await end_turn(alice, card)
    film = await drawn(server, carol, card, "Watch the turn")
    assert film.private
    assert Image.open(io.BytesIO(film.file())).n_frames > 1
    await alice.slash("rts order move", squad="S1", to="D4")
    assert (await drawn(server, alice, card, "Watch the turn")).file() == film.file()

    await end_turn(alice, card)
    storage, firsts = server.app.storage, []
    read = storage.entries
    monkeypatch.setattr(
        storage, "entries", lambda g, first=0, *end: firsts.append(first) or read(g, first, *end)
    )
    assert (await drawn(server, carol, card, "Watch the turn")).file() != film.file()
    assert min(firsts) > 0
    game = await server.game()
    entries = await read(game)
    halfway = rewinding.advance(rewinding.START, entries[:3])
    assert rewinding.unpack(rewinding.advance(halfway, entries[3:])) == game.campaign


async def test_a_finished_card_gains_its_summary_and_offers_a_rematch(server, alice, carol):
    card = await start_campaign(server, turn_limit=3)
    while "End turn" in card.buttons:
        await end_turn(alice, card)
    await server.odds_arrive()
    assert [each["filename"] for each in card.stored.attachments] == ["map.png", "summary.png"]
    summary = await drawn(server, carol, card, "Summary")
    game = await server.game()
    assert f"{game.campaign.world.players[0].income} at the end" in summary.text
    assert "No squad struck an enemy down" in summary.text
    await alice.press(card, "Rematch")
    assert {game.status for game in await server.games()} == {"finished", "open"}
    assert "Rematch" not in card.buttons


async def test_a_report_that_is_cut_short_leads_to_the_rest(server, alice, bob, monkeypatch):
    monkeypatch.setattr(happenings, "MOST_ENTRIES", 1)
    card = await start_campaign(server, bob)
    await alice.slash("rts research", age="2")
    await end_turn(alice, card)
    await end_turn(bob, card)
    assert "Earlier turns are in the full report" in card.text
    assert "age 2" in (await alice.press(card, "Full report")).text


async def test_the_replay_is_ready_as_soon_as_the_summary_is(server, alice, monkeypatch):
    card = await start_campaign(server, turn_limit=3)
    while "End turn" in card.buttons:
        await end_turn(alice, card)
    await server.odds_arrive()
    monkeypatch.delattr("cogs.rts.history.film.retrace")
    game = await server.game()
    [step] = await alice.send_ids(card, f"replay:{game.id}:1")
    assert "Replay" in step.text
    assert step.file()


async def test_a_campaign_given_up_before_any_turn_has_a_replay(server, alice):
    card = await start_campaign(server)
    game = await server.game()
    game.resign(0)
    await server.app.storage.commit(game)
    await alice.send_ids(card, f"replay-film:{game.id}")
    await server.odds_arrive()
    [step] = await alice.send_ids(card, f"replay:{game.id}:0")
    assert step.file()
