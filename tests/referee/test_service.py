"""Whole games with no Discord."""

import pytest

from referee.errors import StorageError
from referee.guild import ladder
from referee.kinds import DUEL, RTS
from referee.kinds.duel import challenges
from referee.notices import Call, Invite, ShowCard
from referee.outbox import Outbox
from referee.seating import Participant
from rules.duel.state import Terms
from rules.rts import deployment
from rules.rts.state import Setup
from rules.ruleset import standard
from store.documents import Document
from tests.referee.games import ALICE, BOB, GUILD

NOTE = Document("note", list[str])


def duel_terms():
    first, second, *_ = (f for f in standard().ready_made if f.weight == "skull")
    return Terms((first, second), "arena")


def campaign_setup():
    codex = standard().codex
    armies = tuple(deployment.default_army(codex, name) for name in ("Orks", "Tau"))
    return Setup(codex.only(["Orks", "Tau"]), armies, "seed", turn_limit=2)


async def play_out(referee, game):
    while game.status == "active":
        async with referee.storage.hold(GUILD, game.id) as game:
            seat = game.waiting[0]
            game.play(seat, game.kind.fallback(game, seat))
            await referee.save(game)
    return game


def take_note(connection, game):
    NOTE.put(connection, [*(NOTE.get(connection, GUILD) or []), game.id], GUILD)


@pytest.mark.parametrize(("setup", "kind"), [(duel_terms, DUEL), (campaign_setup, RTS)])
async def test_a_game_is_started_with_no_press_and_played_to_a_rated_end(referee, setup, kind):
    game = await referee.start_game(setup(), GUILD, 7, [ALICE, BOB], "salt")
    due = [type(item.notice) for item in await Outbox(referee.storage).lease_due()]
    assert (game.kind, due) == (kind, [ShowCard, Invite, Call])
    game = await play_out(referee, game)
    rungs = await ladder.rungs(referee.storage, GUILD)
    assert [sum(rung.tally) for rung in rungs] == [1, 1]
    assert {game.seat_of(rung.user_id) for rung in rungs if rung.tally.wins} == set(game.winners)


async def test_a_game_goes_through_its_lobby_and_the_computer_replies(referee):
    game = await referee.new_game(DUEL, GUILD, 7, [ALICE, Participant(None, "Computer")])
    game.computers = {1: "greedy"}
    challenges.issue(game, "honour", True, None, None, standard())
    await referee.save(game)
    assert game.awaited == (0,)
    await referee.act(game, challenges.agree, 0, 1, "salt")
    await referee.save(game)
    game = await play_out(referee, game)
    assert {entry.seat for entry in await referee.storage.entries(game)} == {None, 0, 1}


async def test_reactions_run_once_when_a_game_finishes(referee, database):
    referee.reactions.append(take_note)
    game = await referee.start_game(duel_terms(), GUILD, 7, [ALICE, BOB], "salt")
    assert await database.read(NOTE.get, GUILD) is None
    game = await play_out(referee, game)
    await referee.save(game)
    assert await database.read(NOTE.get, GUILD) == [game.id]


async def test_reactions_stand_or_fall_with_the_order_that_finishes_the_game(referee, database):
    def fail(connection, game):
        raise OSError("disk full")

    referee.reactions += [take_note, fail]
    game = await referee.start_game(duel_terms(), GUILD, 7, [ALICE, BOB], "salt")
    game.resign(0)
    with pytest.raises(StorageError):
        await referee.save(game)
    assert (await referee.storage.load(GUILD, game.id)).status == "active"
    assert await database.read(NOTE.get, GUILD) is None
    assert await ladder.rungs(referee.storage, GUILD) == []
