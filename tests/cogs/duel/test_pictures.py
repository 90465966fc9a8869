import io

import pytest
from msgspec.structs import replace
from PIL import Image

from cogs.duel.pictures import staging
from cogs.duel.prose.beats import beats_of
from cogs.runtime.strain import Strain
from referee.kinds.duel import challenges
from rules.duel.state import SEATS
from tests.cogs.duel.seeded_duels import WITH_READ, many
from tests.cogs.duelling import into_melee, play_out, start_duel

PLAYERS = "ann", "ben"


def picture_of(card):
    return Image.open(io.BytesIO(card.file()))


def test_a_scene_shows_what_the_events_did():
    for duel in many():
        before = duel.orders[0][0]
        for after, events in duel.orders[1:]:
            scene = staging.scene(
                duel.terms, after.position, after.turns, PLAYERS, beats_of(events)
            )
            for seat, corner in zip(SEATS, scene.corners, strict=True):
                assert corner.wounds == after.position.sides[seat].wounds
                assert corner.wounds + corner.lost == before.position.sides[seat].wounds
                assert (corner.pose == "fallen") == (corner.wounds == 0)
                assert f"{corner.name}: {corner.wounds} of" in staging.alt_text(scene)
            before = after
        outcome = staging.outcome(before, PLAYERS)
        assert outcome.winner == before.result.winner
        if outcome.winner is not None:
            winner = duel.terms.fighters[outcome.winner].name
            assert staging.alt_text(outcome).startswith(f"Victory for {winner}")
            assert outcome.detail.startswith(f"{PLAYERS[outcome.winner]} wins")


async def test_a_duel_has_a_picture_at_every_stage(server, alice, bob):
    card = await alice.slash("duel challenge", opponent=bob, mode="honour", fighter="Subject Nine")
    assert card.alt_text[0].startswith("Subject Nine (alice) faces")
    seen = {card.file()}
    await bob.press(card, "Accept")
    await alice.pick(card, "alice", "Take Distance")
    seen.add(card.file())
    assert "Take Distance" not in card.alt_text[0]
    await bob.pick(card, "bob", "Parry")
    seen.add(card.file())
    assert "Take Distance" in card.alt_text[0]
    assert "Parry" in card.alt_text[0]
    assert len(card.parts) <= 24
    await alice.slash("duel resign")
    assert "alice yields to bob" in card.alt_text[0]
    assert len(seen | {card.file()}) == 4
    assert picture_of(card).size == (600, 300)


async def test_a_secret_pick_keeps_the_picture_that_is_already_there(server, alice, bob):
    card = await start_duel(server, mode="honour")
    before = list(card.stored.attachments)
    await alice.pick(card, "alice", "Lunge")
    assert "alice is ready" in card.text
    assert card.stored.attachments == before
    await bob.pick(card, "bob", "Parry")
    assert len(card.stored.attachments) == 1
    assert card.stored.attachments != before


async def test_a_picture_that_cannot_be_kept_is_sent_again(server, alice):
    card = await start_duel(server, mode="honour")
    before, picture = list(card.stored.attachments), card.file()
    server.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await alice.pick(card, "alice", "Lunge")
    assert "alice is ready" in card.text
    assert card.stored.attachments != before
    assert card.file() == picture


async def test_scenes_give_way_while_presses_are_brisk(server, alice, bob, monkeypatch):
    card = await start_duel(server, mode="honour")
    with monkeypatch.context() as patch:
        patch.setattr(Strain, "is_brisk", lambda _: True)
        await alice.pick(card, "alice", "Lunge")
    assert not card.stored.attachments
    assert "\n**Karguul the Red** (alice): 3/3 wounds" in card.text
    await alice.pick(card, "alice", "Parry")
    assert card.file()


async def test_a_replay_has_the_cards_words_and_can_be_animated(server, carol):
    card = await start_duel(server, mode="honour")
    await play_out(server, card)
    [climax] = (line for line in card.text.splitlines() if "🏁" in line)
    assert len(card.text) < 1200
    assert climax in (await carol.press(card, "History")).text
    replay = await carol.press(card, "Replay")
    await carol.press(replay, "End")
    assert climax in replay.text
    assert picture_of(replay).format == "PNG"
    await carol.press(replay, "Animate")
    await server.odds_arrive()
    assert picture_of(replay).n_frames >= 4
    await carol.press(replay, "Step through it")
    assert "Step 1 of" in replay.text


@pytest.mark.parametrize(("mode", "has_read"), [("epic", True), ("arena", False)])
async def test_the_read_is_explained_and_shown(server, alice, bob, monkeypatch, mode, has_read):
    usual = challenges.terms_of
    monkeypatch.setattr(challenges, "terms_of", lambda c: replace(usual(c), changes=WITH_READ))
    line = "⚔️ Might beats Trick, 🃏 Trick beats Guard, 🛡️ Guard beats Might. Winner: a free wound."
    card = await alice.slash("duel challenge", opponent=bob, mode=mode, fighter="Karguul the Red")
    assert (line in card.text) == has_read
    await bob.press(card, "Accept")
    await into_melee(server, card)
    assert (line in card.text) == has_read
    if has_read:
        assert all(label.startswith(("⚔️", "🃏", "🛡️")) for label in card.options("alice"))
        await alice.pick(card, "alice", "⚔️ Might · Plain attack")
        await bob.pick(card, "bob", "🛡️ Guard · Take Distance")
        assert "out-reads Karguul the Red**: Guard beats Might, for **1 wound**" in card.text
        assert "Take Distance, won the read" in card.alt_text[0]
