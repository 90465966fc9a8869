import io

from PIL import Image

from referee import log, records
from render.rts.animation import animate
from rules.rts import game as campaign
from tests.cogs.campaigning import start_campaign
from tests.cogs.duelling import play_out, start_duel


async def test_the_commitment_comes_first_and_the_secret_last(server, alice, bob, carol):
    card = await alice.slash("duel challenge", opponent=bob, mode="arena")
    game = await server.game()
    assert game.commitment in card.text
    await bob.press(card, "Accept")
    [refusal] = await carol.send_ids(card, f"dice-record:{game.id}")
    assert "is over" in refusal.text
    assert game.secret.hex() not in str(server.env.http_requests)
    await play_out(server, card)
    assert game.secret.hex() in card.text
    assert "expected: luckier than" in card.text
    record = records.read((await carol.press(card, "Check the dice")).file())
    assert records.verify(record) > 10
    assert any(f"/interactions/{record.salt}/" in r.path for r in server.env.http_requests)


async def test_a_duel_is_replayed_step_by_step(server, carol):
    card = await start_duel(server, mode="arena")
    await play_out(server, card)
    replay = await carol.slash("replay")
    assert replay.text.count("5/5 wounds") == 2
    places = list(replay.buttons)
    while "Next" in replay.enabled:
        await carol.press(replay, "Next")
        assert list(replay.buttons) == places
    assert "0/5 wounds" in replay.text


async def test_replay_steps_tell_every_roll_once_and_read_little(server, carol, monkeypatch):
    card = await start_duel(server, mode="epic")
    await play_out(server, card)
    entries = await server.app.storage.entries(await server.game())
    told, read = [], []
    monkeypatch.setattr("cogs.duel.narration.narrate", lambda *given: told.extend(given[-1]) or [])
    monkeypatch.setattr(
        log, "decode", lambda data, decode=log.decode: read.append(1) or decode(data)
    )
    replay = await carol.slash("replay")
    while "Next" in replay.enabled:
        read.clear()
        await carol.press(replay, "Next")
        assert len(read) <= 4 < len(entries)
    assert told == [event for entry in entries for event in entry.events]


async def test_a_campaign_is_animated_stepped_through_and_verified(server, alice, monkeypatch):
    server.app.referee.solver.close()  # Drawing has a queue of its own.
    card = await start_campaign(server, turn_limit=4)
    while "End turn" in card.buttons:
        await alice.slash("rts train", unit="miner")
        await alice.press(card, "End turn")
    replay = await alice.slash("replay")
    assert Image.open(io.BytesIO(replay.file())).n_frames == 9
    await alice.press(replay, "Step through")
    read = []
    with monkeypatch.context() as patch:
        patch.setattr(log, "decode", lambda data, old=log.decode: read.append(1) or old(data))
        await alice.press(replay, "End")
    assert len(read) == 1
    assert "on points" in replay.text
    assert records.verify(records.read((await alice.press(card, "Check the dice")).file())) > 0


async def test_an_animation_drops_frames_to_fit(server, alice):
    await start_campaign(server)
    views = []
    for _ in range(6):
        await alice.slash("rts end")
        views.append(campaign.view((await server.game()).campaign, None))
    limit = len(animate(views, "ab")) - 1
    small = animate(views, "ab", limit)
    assert len(small) <= limit
    assert Image.open(io.BytesIO(small)).n_frames == 3
