"""What follows from any change: games to start or to stop, drop-outs, news, and the end."""

import secrets

from referee.notices import TournamentNews
from referee.timing.clocks import DAY, WARNING_SHARE
from referee.tournaments.model import Chore, Sitting, Tournament
from rules.tournaments import running, tables
from rules.tournaments.model import Competition

SIGN_UP_LASTS = 30 * DAY
"""Unless it starts at a set time."""
LONGEST_PAUSE = 14 * DAY
LATEST_KEPT = 4


def carry_on(tournament: Tournament, before: Competition | None) -> None:
    """The last step before saving. `before` is the competition as it was loaded."""
    progress = tournament.progress
    if tournament.status == "open":
        tournament.entrants = [each for each in tournament.entrants if not each.is_erased]
    elif tournament.status == "cancelled":
        for number in list(progress.sittings):
            annul(tournament, number)
    else:
        erased = [number for number, each in enumerate(tournament.entrants) if each.is_erased]
        if not (tournament.competition.is_over or {*erased} <= {*tournament.competition.dropped}):
            progress.competition = running.drop(tournament.competition, *erased)
        _seat_pairings(tournament)
        if tournament.competition is not before:
            _tell_of_round(tournament, before)
            _award_places(tournament)


def annul(tournament: Tournament, number: int) -> None:
    """If the pairing is still open, it gets another game."""
    sitting = tournament.progress.sittings.pop(number)
    if sitting.ends_at is not None:
        tournament.progress.chores.append(Chore(sitting.game_id, "annul"))


def note_result(tournament: Tournament, number: int) -> None:
    earlier = [each for each in tournament.progress.latest if each != number]
    tournament.progress.latest = [*earlier, number][-LATEST_KEPT:]


def closes_at(tournament: Tournament) -> float:
    """When signing up ends."""
    return tournament.terms.starts_at or tournament.created_at + SIGN_UP_LASTS


def resumes_at(tournament: Tournament) -> float:
    return tournament.real_time(tournament.progress.paused_at or 0) + LONGEST_PAUSE


def alarm_of(tournament: Tournament, sitting: Sitting) -> float:
    """When it is to start, or its players are to be warned, or it is to be judged."""
    if sitting.ends_at is None:
        return tournament.now
    notice = 0 if sitting.is_warned else tournament.terms.round_length * WARNING_SHARE
    return tournament.real_time(sitting.ends_at - notice)


def due_at(tournament: Tournament) -> float | None:
    progress = tournament.progress
    if tournament.status == "open":
        return closes_at(tournament)
    moments = [tournament.now] if progress.chores else []
    if tournament.is_paused:
        moments.append(resumes_at(tournament))
    else:
        moments += [alarm_of(tournament, sitting) for sitting in progress.sittings.values()]
    return max(progress.rests_until, min(moments)) if moments else None


def _seat_pairings(tournament: Tournament) -> None:
    sittings, due = tournament.progress.sittings, running.open_pairings(tournament.competition)
    for number in [number for number, each in sittings.items() if due.get(number) != each.pairing]:
        annul(tournament, number)
    for number, pairing in due.items():
        if number not in sittings:
            sittings[number] = Sitting(pairing, secrets.token_hex(5), tournament.next_serial())


def _tell_of_round(tournament: Tournament, before: Competition | None) -> None:
    competition = tournament.competition
    if before is None or competition.is_bracket or competition.is_over:
        return
    has_people = any(tournament.entrants[each].user_id for each in competition.staying)
    if has_people and (number := competition.latest_round) > before.latest_round:
        tournament.news.append(TournamentNews("round", byes(competition), figure=number))


def byes(competition: Competition) -> tuple[int, ...]:
    """Who sits out a bracket's first round, or the present round of a Swiss or a league."""
    number = 1 if competition.is_bracket else competition.latest_round
    paired = {
        entrant
        for each in competition.pairings
        if (each.section, each.round) == ("main", number) and None not in each.sides
        for entrant in each.entrants
    }
    return tuple(entrant for entrant in competition.staying if entrant not in paired)


def _award_places(tournament: Tournament) -> None:
    """A correction may change them, or reopen the tournament."""
    competition, old = tournament.competition, tournament.entrants
    podium = tables.podium(competition)
    tournament.entrants = [each._replace(place=podium.get(n)) for n, each in enumerate(old)]
    if not competition.is_over:
        tournament.status, tournament.ended_at = "running", None
    elif tournament.status != "finished" or tournament.entrants != old:
        tournament.status, tournament.ended_at = "finished", tournament.ended_at or tournament.now
        tournament.progress.is_revealed, tournament.progress.paused_at = True, None
        tournament.news.append(
            TournamentNews("finished", tuple(sorted(podium, key=podium.__getitem__)))
        )
