import pytest

from rules.errors import Refusal
from rules.tournaments import overview, running, tables
from rules.tournaments.model import MOST_REFIGHTS, Decision
from tests.rules.tournaments.events import favourites_win, won_by

DRAWN = Decision("played")


def due(competition):
    return [pairing.sides for pairing in running.open_pairings(competition).values()]


def after(competition, *winners):
    for winner in winners:
        [number] = (n for n, p in running.open_pairings(competition).items() if winner in p.sides)
        competition = running.record(competition, {number: won_by(winner)})
    return competition


@pytest.mark.parametrize("size", [0, 1, 65])
def test_too_few_or_too_many_entrants_are_refused(size):
    with pytest.raises(Refusal, match="2 to 64"):
        running.start("knockout", size)


def test_a_drawn_knockout_game_is_fought_again_twice_and_then_goes_to_the_better_seed():
    competition = running.start("knockout", 2)
    for refights in range(1, MOST_REFIGHTS + 1):
        competition = running.record(competition, {0: DRAWN})
        assert running.open_pairings(competition)[0].refights == refights
    assert running.record(competition, {0: DRAWN}).pairings[0].decision == Decision("seed", 0)


def test_a_result_cannot_be_given_twice_or_to_a_stranger():
    competition = after(running.start("knockout", 4), 0)
    with pytest.raises(Refusal, match="already has a result"):
        running.record(competition, {0: won_by(3)})
    with pytest.raises(Refusal, match="one of the two"):
        running.record(competition, {1: won_by(0)})
    with pytest.raises(Refusal, match="no such game"):
        running.record(competition, {2: won_by(0)})


def test_the_deciding_rematch_is_played_only_if_the_unbeaten_finalist_loses():
    final = after(running.start("double", 4), 0, 1, 0, 2, 1)
    assert due(final) == [(0, 1)]
    assert tables.champion(after(final, 0)) == 0
    rematch = after(final, 1)
    assert overview.view(rematch).rounds[-1].name == "Deciding rematch"
    assert tables.podium(after(rematch, 1)) == {1: 1, 0: 2, 2: 3}


def test_when_both_are_absent_both_go_out_and_the_next_opponent_has_a_bye():
    competition = running.record(running.start("knockout", 4), {0: Decision("no-show")})
    end = after(competition, 2)
    assert end.pairings[-1].decision == Decision("bye", 2)
    assert tables.podium(end) == {2: 1, 1: 2}


def test_a_correction_undoes_what_followed_from_it_and_nothing_else():
    before = favourites_win(running.start("knockout", 8))
    corrected = running.correct(before, 0, Decision("awarded", 7))
    assert running.undone(before, corrected) == [4, 6]
    assert due(corrected) == [(7, 3)]
    assert corrected.pairings[5] == before.pairings[5]


def test_a_correction_in_a_swiss_moves_the_points_and_keeps_the_pairings():
    before = after(running.start("swiss", 4), 0, 1)
    corrected = running.correct(before, 0, Decision("awarded"))
    assert due(corrected) == due(before) == [(0, 1), (2, 3)]
    assert {row.entrant: row.points for row in tables.table(corrected)} == {1: 3, 0: 1, 2: 1, 3: 0}


def test_a_latecomer_takes_a_bye_whose_holder_has_yet_to_play():
    competition = running.add_latecomer(running.start("knockout", 5))
    assert (0, 5) in due(competition)  # The other two with byes are already playing each other.
    with pytest.raises(Refusal, match="Substitute them"):
        running.add_latecomer(competition)


def test_a_latecomer_to_a_swiss_plays_from_the_next_round_unless_there_is_none():
    competition = after(running.add_latecomer(running.start("swiss", 3)), 0)
    assert sorted(entrant for sides in due(competition) for entrant in sides) == [0, 1, 2, 3]
    with pytest.raises(Refusal, match="too late"):
        running.add_latecomer(competition)


def test_a_swiss_opens_with_the_top_half_against_the_bottom_and_a_bye_for_the_last():
    competition = running.start("swiss", 7)
    assert due(competition) == [(0, 3), (1, 4), (2, 5)]
    assert competition.pairings[-1].decision == Decision("bye", 6)


def test_a_swiss_tie_goes_to_whoever_met_the_stronger_opponents():
    end = after(running.start("swiss", 4), 2, 3, 3, 0)
    assert [(row.entrant, row.points) for row in tables.table(end)] == [
        (3, 6),
        (2, 3),
        (0, 3),
        (1, 0),
    ]
    assert [row.strength for row in tables.table(end)] == [3, 9, 3, 9]


def test_a_league_tie_goes_to_whoever_won_the_game_between_them():
    competition, winners = running.start("league", 4), {(0, 1): 1, (1, 2): 2, (2, 3): 3}
    while not competition.is_over:
        number, pairing = running.open_pairings(competition).popitem()
        winner = winners.get(tuple(sorted(pairing.sides)), min(pairing.sides))
        competition = running.record(competition, {number: won_by(winner)})
    rows = tables.table(competition)
    assert [(row.entrant, row.points) for row in rows] == [(1, 6), (0, 6), (3, 3), (2, 3)]


def test_whoever_drops_out_gives_walkovers_and_cannot_win():
    leading = favourites_win(running.start("league", 4), lambda state: state.latest_round == 3)
    end = favourites_win(running.drop(leading, 0))
    assert Decision("walkover", 1) in [pairing.decision for pairing in end.pairings]
    assert tables.table(end)[-1].entrant == 0


def test_a_reinstated_entrant_is_paired_again():
    competition = running.reinstate(running.drop(running.start("swiss", 4), 0), 0)
    assert any(0 in sides for sides in due(after(competition, 1)))


def test_rounds_are_named_as_players_know_them():
    def names(form, size):
        return [each.name for each in overview.view(running.start(form, size)).rounds]

    assert names("knockout", 9) == ["Round 1", "Quarter-final", "Semi-final", "Final"]
    assert names("double", 4) == [
        "Winners' semi-final",
        "Winners' final",
        "Losers' round 1",
        "Losers' final",
        "Grand final",
    ]
