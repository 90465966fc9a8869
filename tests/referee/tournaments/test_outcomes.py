"""However a game ends, or fails to, its pairing is decided."""

import pytest
from msgspec.structs import replace

from referee.guild import ladder
from referee.seating import Participant
from referee.timing.clocks import DAY, HOUR
from referee.tournaments import flow, managing
from referee.tournaments.model import FORMAT
from rules.duel.state import put
from rules.errors import Refusal
from store import games, tournaments
from tests.referee.games import GUILD, new_duel, play_plainly
from tests.referee.tournaments.cups import ORGANISER

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def resign(entrant):
    return lambda game: game.resign(game.fixture.entrants.index(entrant))


def seated(user_id):
    return Participant(user_id, f"user{user_id}")


def pause(game):
    game.timing.paused_by, game.due_at = "players", None


@pytest.mark.parametrize("form", ["knockout", "double", "swiss", "league"])
async def test_with_everybody_gone_it_ends_with_no_champion(cup, form):
    await cup.begin(form, 4, mode="honour")
    await cup.wait(DAY)
    tournament = await cup.load()
    assert tournament.status == "finished"
    assert [each.place for each in tournament.entrants] == [None] * 4
    assert await cup.live() == []


@pytest.mark.parametrize(("kind", "best_of"), [("duel", 1), ("duel", 3), ("campaign", 1)])
async def test_absence_is_a_walkover_of_the_whole_pairing(cup, kind, best_of):
    await cup.begin("knockout", 1, 1, kind, best_of=best_of)
    await cup.wait(HOUR / 2)
    tournament = await cup.load()
    assert await cup.results() == [("walkover", 1 - tournament.number_of(1))]
    assert len(tournament.progress.games[0]) == 1


async def test_two_absences_in_a_row_drop_you_from_a_league(cup):
    await cup.begin("league", 1, 5)
    await cup.wait(DAY)
    tournament = await cup.load()
    assert tournament.competition.dropped == (tournament.number_of(1),)
    assert len(await cup.storage.find(GUILD, user_id=1, statuses=("finished", "cancelled"))) == 2


@pytest.mark.parametrize("closure", ["drawn", "voided", "ended"])
async def test_a_knockout_game_with_no_winner_is_fought_twice_more_at_most(cup, closure):
    await cup.begin("knockout", 2)
    for _ in range(3):
        [game] = await cup.live()
        await cup.act(game, lambda game: game.close(closure))
    assert await cup.results() == [("seed", 0)]


@pytest.mark.parametrize("closure", ["drawn", "voided", "ended"])
async def test_in_a_league_it_is_a_draw(cup, closure):
    await cup.begin("league", 2)
    await cup.act((await cup.live())[0], lambda game: game.close(closure))
    assert await cup.results() == [("played", None)]


async def test_a_match_is_followed_from_duel_to_duel(cup):
    await cup.begin("knockout", 2, best_of=5, mode="honour")
    winners = []
    while live := await cup.live():
        async with cup.storage.hold(GUILD, live[0].id) as game:
            while game.status == "active":
                play_plainly(game)
            await cup.referee.save(game)
        winners += [game.fixture.entrants[seat] for seat in game.winners]
    [pairing] = (await cup.load()).competition.pairings
    assert len(winners) >= 3
    assert pairing.decision.score == (winners.count(0), winners.count(1))
    assert pairing.winner == max((0, 1), key=winners.count)


@pytest.mark.parametrize("hurt", [0, 1])
async def test_when_the_rounds_time_runs_out_whoever_is_ahead_wins(cup, hurt):
    def wound(game):
        position = game.duel.position
        sides = put(position.sides, hurt, replace(position.sides[hurt], wounds=1))
        game.played = replace(game.duel, position=replace(position, sides=sides))
        pause(game)

    await cup.begin("knockout", 2, mode="honour")
    await cup.act((await cup.live())[0], wound)
    await cup.wait(HOUR)
    assert await cup.results() == [("time", 1 - hurt)]


@pytest.mark.parametrize("kind", ["duel", "campaign"])
async def test_a_game_that_cannot_be_read_is_level_when_time_runs_out(cup, errors, kind):
    await cup.begin("knockout", 2, kind=kind)
    [game] = await cup.live()
    await cup.storage.database.write(games.amend, GUILD, game.id, snapshot=b"rubbish")
    await cup.wait(HOUR)
    assert await cup.results() == [("seed", 0)]
    errors.clear()


async def test_a_forgotten_pause_ends_by_itself(cup):
    await cup.begin("knockout", 2)
    await cup.live()
    await cup.manage(managing.pause)
    await cup.wait(flow.LONGEST_PAUSE - 1)
    assert await cup.results() == [None]
    await cup.wait(HOUR)
    assert (await cup.load()).status == "finished"


async def test_one_from_a_newer_release_is_left_whole_and_holds_up_no_other(cup, errors):
    await cup.begin("knockout", 2)
    database, newer, later = cup.storage.database, cup.id, b'{"format":%d}' % (FORMAT + 1)
    await database.write(tournaments.amend, GUILD, newer, progress=later)
    await cup.begin("knockout", 0, 4)
    await cup.wait(60)
    assert (await cup.load()).status == "finished"
    assert (await database.read(tournaments.load, GUILD, newer))[0].progress == later
    assert [newer in each.getMessage() for each in errors] == [True]
    errors.clear()


async def test_ratings_seed_it_and_the_best_seed_has_the_bye(cup):
    for winner, loser in ((3, 1), (3, 2), (2, 1)):
        game = await new_duel(cup.storage, players=[seated(winner), seated(loser)])
        game.resign(1)
        await cup.storage.commit(game, [ladder.count])
    await cup.begin("knockout", 3, weight="plasteel")
    assert [each.user_id for each in (await cup.load()).entrants] == [3, 2, 1]
    assert (await cup.results())[0] == ("bye", 0)


async def test_an_organiser_cannot_undo_their_own_loss_by_correcting_an_earlier_game(cup):
    await cup.begin("knockout", 3)
    for loser in (2, 0):
        await cup.act((await cup.live())[0], resign(loser))
    tournament = await cup.load()
    with pytest.raises(Refusal, match="a game of your own"):
        managing.correct(tournament, tournament.entrants[0].user_id, 1, tournament.key_of(2))
    managing.correct(reopened := await cup.load(), ORGANISER, 1, tournament.key_of(2))
    assert reopened.competition.pairings[2].is_open
