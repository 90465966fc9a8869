"""What the end of a game, however it came, means for its pairing."""

from msgspec.structs import replace

from referee.game import Game
from referee.notices import TournamentNews
from referee.tournaments import disciplines, flow
from referee.tournaments.model import Tournament
from rules.tournaments import running
from rules.tournaments.model import Decision

ABSENCES_TO_DROP = 2
"""In a row, from a Swiss or a league, so that the rest need not wait for them every round."""
CARD_DELAY = 3.0
"""Seconds. The card can then link to a match's next game, or show many computers' games at once."""


def take(tournament: Tournament, game: Game) -> None:
    """A game that no longer decides anything, as after an award, is passed over."""
    assert game.fixture
    progress, number = tournament.progress, game.fixture.pairing
    goes_on = not (game.absent or disciplines.of(tournament.terms).score(game).is_over)
    for chore in progress.chores if goes_on else ():
        if chore.game_id == game.id:
            chore.game_id = game.rematch
    sitting = progress.sittings.get(number)
    if sitting is None or sitting.game_id != game.id:
        tournament.card_delay = None
    elif goes_on:
        sitting.game_id, tournament.card_delay = game.rematch, CARD_DELAY
        progress.games[number].append(game.rematch)
    else:
        decide(tournament, number, _decision(tournament, game))
        if game.is_unattended and not tournament.competition.is_over:
            tournament.card_delay = CARD_DELAY


def decide(tournament: Tournament, number: int, decision: Decision) -> None:
    """For a pairing whose game is over, or is lost."""
    progress, competition = tournament.progress, tournament.competition
    pairing = progress.sittings.pop(number).pairing
    for entrant in pairing.entrants:
        if decision.how in ("walkover", "no-show") and entrant != decision.winner:
            progress.absences[entrant] = progress.absences.get(entrant, 0) + 1
        else:
            progress.absences.pop(entrant, None)
    often_away = (e for e in pairing.entrants if progress.absences.get(e, 0) >= ABSENCES_TO_DROP)
    leavers = () if competition.is_bracket else tuple(often_away)
    dropped = replace(competition, dropped=(*competition.dropped, *leavers))
    progress.competition = running.record(dropped, {number: decision})
    decided = tournament.competition.pairings[number]
    if decided.decision:
        flow.note_result(tournament, number)
    has_people = any(tournament.entrants[entrant].user_id for entrant in pairing.entrants)
    if has_people and not (decided.decision and decided.decision.how == "played"):
        tournament.news.append(TournamentNews("result", pairing=decided))
    if leavers:
        tournament.news.append(TournamentNews("absent", leavers))


def _decision(tournament: Tournament, game: Game) -> Decision:
    assert game.fixture
    discipline, entrants = disciplines.of(tournament.terms), game.fixture.entrants
    absent, resignation = game.absent, game.kind.rules.resignation()
    if len(absent) == 2 or game.closure == "abandoned":
        return Decision("no-show")
    # Resigning is no way to claim a walkover from someone who is late.
    has_resigned = any(e.order == resignation and e.seat not in absent for e in game.new_entries)
    if absent and not has_resigned:
        return Decision("walkover", entrants[1 - absent[0]])
    series = discipline.score(game)
    is_swapped = entrants != tournament.competition.pairings[game.fixture.pairing].sides
    score = (series.wins[1], series.wins[0]) if is_swapped else series.wins
    if game.closure == "out-of-time":
        first, second = ((series.wins[seat], discipline.lead(game, seat)) for seat in (0, 1))
        return Decision("time", None if first == second else entrants[second > first], score)
    return Decision("played", None if series.winner is None else entrants[series.winner], score)
