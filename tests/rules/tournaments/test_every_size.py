"""Each format's promises, at every size, with random results."""

from collections import Counter
from itertools import combinations, islice

import msgspec
import pytest

from rules.tournaments import overview, running, swiss, tables
from rules.tournaments.model import Competition
from tests.rules.tournaments.events import favourites_win, played_out

SIZES = range(2, 65)
FORMATS = "knockout", "double", "swiss", "league"


def ending(form, size, seed=0, mishaps=False):
    *_, last = played_out(form, size, seed, mishaps)
    return last


def meetings(competition):
    return Counter(frozenset(pairing.entrants) for pairing in competition.pairings)


@pytest.mark.parametrize("form", FORMATS)
def test_whatever_befalls_it_ends_and_nobody_plays_twice_at_once(form):
    for size in SIZES:
        for state in islice(played_out(form, size, seed=1), 2000):
            due = running.open_pairings(state).values()
            playing = [entrant for pairing in due for entrant in pairing.sides]
            assert len(playing) == len(set(playing)), size
            assert not set(playing) & set(state.dropped), size
            assert bool(playing) != state.is_over, size
        assert state.is_over, size
        seen = overview.view(state)
        assert sorted(row.entrant for row in seen.table) == list(range(state.size))
        assert sum(len(each.pairings) for each in seen.rounds) == len(state.pairings)
        firsts = [entrant for entrant, place in tables.podium(state).items() if place == 1]
        assert firsts == ([] if seen.champion is None else [seen.champion]), size
        assert msgspec.json.decode(msgspec.json.encode(state), type=Competition) == state
        if form == "league":
            assert meetings(state) == Counter(map(frozenset, combinations(range(state.size), 2)))
        elif state.is_bracket:
            assert max(row.losses for row in seen.table) <= (2 if form == "double" else 1)


@pytest.mark.parametrize(("form", "lives"), [("knockout", 1), ("double", 2)])
def test_in_a_bracket_all_but_the_champion_lose_every_life(form, lives):
    for size in SIZES:
        champion, *others = tables.table(ending(form, size))
        assert (champion.place, champion.losses < lives) == (1, True), size
        assert {(row.losses, row.is_out) for row in others} == {(lives, True)}, size


@pytest.mark.parametrize("form", ["knockout", "double"])
def test_the_best_seeds_get_the_byes_and_meet_last(form):
    for size in SIZES:
        start = running.start(form, size)
        first_round = start.pairings[: len(start.draw) // 2]
        byes = sorted(pairing.winner for pairing in first_round if pairing.decision)
        assert byes == list(range(len(start.draw) - size))
        end = favourites_win(start)
        assert set(end.pairings[-1].sides) == {0, 1}
        assert [row.entrant for row in tables.table(end)][:3] == list(range(size))[:3]


def test_a_swiss_has_no_rematch_or_second_bye_and_at_most_one_perfect_score():
    for size in SIZES:
        end = ending("swiss", size)
        rounds = swiss.usual_rounds(size)
        assert set(meetings(end).values()) == {1}, size
        rows = tables.table(end)
        assert {row.wins + row.draws + row.losses for row in rows} == {rounds}, size
        assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
        assert sum(row.wins == rounds for row in rows) <= 1, size


def fewest_repeats(entrants, met):
    """By trying every way of pairing them."""
    if not entrants:
        return 0
    first, *rest = entrants
    return min(
        met[frozenset({first, other} - {None})]
        + fewest_repeats([each for each in rest if each != other], met)
        for other in rest
    )


def test_a_long_swiss_repeats_itself_only_when_no_pairing_could_avoid_it():
    forced = 0
    for size in range(3, 10):
        for leaver_round in range(1, size):
            state = running.start("swiss", size, rounds=size)
            while not state.is_over:
                number = state.latest_round
                met = Counter(frozenset(p.entrants) for p in state.pairings if p.round < number)
                now = [pairing for pairing in state.pairings if pairing.round == number]
                repeats = sum(met[frozenset(pairing.entrants)] for pairing in now)
                assert repeats == fewest_repeats([s for p in now for s in p.sides], met)
                forced += repeats
                if number == leaver_round:
                    state = running.drop(state, size // 2)
                state = favourites_win(state, lambda s, number=number: s.latest_round > number)
    assert forced


def test_a_league_takes_the_fewest_rounds_and_shares_out_the_first_seat():
    for size in SIZES:
        end = favourites_win(running.start("league", size))
        assert end.latest_round == (size if size % 2 else size - 1)
        assert set(end.pairings[-(size // 2)].sides) == {0, 1}
        firsts = Counter(pairing.sides[0] for pairing in end.pairings)
        assert all(abs(2 * firsts[entrant] - (size - 1)) <= 1 for entrant in range(size))


@pytest.mark.parametrize("form", FORMATS)
def test_the_same_results_give_the_same_pairings(form):
    for size in (5, 16, 33):
        assert ending(form, size, mishaps=True) == ending(form, size, mishaps=True)


@pytest.mark.parametrize("form", FORMATS)
def test_it_ends_with_no_champion_when_everybody_has_gone(form):
    for size in (2, 3, 8, 21):
        end = running.drop(running.start(form, size), *range(size))
        assert (end.is_over, tables.champion(end), tables.podium(end)) == (True, None, {})
