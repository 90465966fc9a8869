"""What an organiser can do to a tournament. Each is announced, and none favours themselves."""

from msgspec.structs import replace

from referee.guild.names import Person
from referee.notices import TournamentNews
from referee.tournaments import flow, signing_up
from referee.tournaments.model import Chore, Entrant, Tournament
from rules.errors import Refusal
from rules.fighters.model import Fighter
from rules.tournaments import running, tables
from rules.tournaments.model import Competition, Decision, Pairing


def pause(tournament: Tournament, by: int) -> None:
    tournament.require("running")
    if tournament.is_paused:
        raise Refusal("It is already paused.")
    tournament.progress.paused_at = tournament.own_time
    tournament.progress.chores += [Chore(each, "pause") for each in _started_games(tournament)]
    tournament.news.append(TournamentNews("paused", by=by))


def resume(tournament: Tournament, by: int | None) -> None:
    """With None, because the pause has run out."""
    tournament.require("running")
    progress = tournament.progress
    if progress.paused_at is None:
        raise Refusal("It is not paused.")
    tournament.stopped_for, progress.paused_at = tournament.now - progress.paused_at, None
    progress.chores += [Chore(each, "resume") for each in _started_games(tournament)]
    tournament.news.append(TournamentNews("resumed", by=by))


def extend(tournament: Tournament, by: int, seconds: int) -> None:
    """Both the round and the present move, in every game that is being played."""
    tournament.require("running")
    if not (games := _started_games(tournament)):
        raise Refusal("No game is being played just now, so there is nothing to extend.")
    for sitting in tournament.progress.sittings.values():
        if sitting.ends_at is not None:
            sitting.ends_at, sitting.is_warned = sitting.ends_at + seconds, False
    tournament.progress.chores += [Chore(each, "extend", seconds) for each in games]
    tournament.news.append(TournamentNews("extended", by=by, figure=seconds))


def add_latecomer(tournament: Tournament, by: int, person: Person, usual: Fighter | None) -> None:
    tournament.require("running")
    entrant = signing_up.newcomer(tournament, person, usual)
    tournament.progress.competition = running.add_latecomer(tournament.competition)
    tournament.entrants.append(entrant)
    tournament.news.append(TournamentNews("latecomer", (len(tournament.entrants) - 1,), by))


def substitute(tournament: Tournament, by: int, key: str, person: Person | None) -> None:
    """With None, the computer. They inherit the results and the fighter, and start a fresh game.

    Someone who has dropped out may be their own substitute, and so come back.
    """
    tournament.require("running")
    number, competition = tournament.number_with(key), tournament.competition
    old = tournament.entrants[number]
    _require_not_in_their_game(tournament, by, number)
    if number not in still_in(competition, or_dropped=True):
        raise Refusal(f"{old.name} is out, so there is no place to take over.")
    is_the_same = old.user_id == person.user_id if person else bool(old.registration.computer)
    if is_the_same and number not in competition.dropped:
        raise Refusal(f"That place is already {old.name}'s. Choose someone else.")
    if not is_the_same:
        tournament.entrants[number] = _in_place_of(tournament, old, person)
    tournament.progress.competition = running.reinstate(competition, number)
    tournament.progress.absences.pop(number, None)
    for pairing, sitting in list(tournament.progress.sittings.items()):
        if number in sitting.pairing.sides:
            flow.annul(tournament, pairing)
    tournament.news.append(TournamentNews("substituted", (number,), by, user=old.user_id))


def drop(tournament: Tournament, by: int, key: str) -> None:
    tournament.require("open", "running")
    number = tournament.number_with(key)
    if tournament.status == "open":
        if user_id := tournament.entrants.pop(number).user_id:
            tournament.news.append(TournamentNews("removed", by=by, user=user_id))
        return
    if number != tournament.number_of(by):
        _require_not_in_their_game(tournament, by, number)
    _drop(tournament, number, by)


def withdraw(tournament: Tournament, user_id: int) -> None:
    """By an entrant's own choice."""
    tournament.require("open", "running")
    number = tournament.own_number(user_id)
    if tournament.status == "open":
        del tournament.entrants[number]
    else:
        _drop(tournament, number, None)


def award(tournament: Tournament, by: int, number: int, winner_key: str) -> None:
    tournament.require("running")
    decision = Decision("awarded", tournament.number_with(winner_key))
    tournament.progress.competition = running.record(tournament.competition, {number: decision})
    _announce_ruling(tournament, by, number, None)


def correct(tournament: Tournament, by: int, number: int, winner_key: str | None) -> None:
    """With no winner, it is made a draw."""
    before = tournament.competition
    tournament.progress.competition = corrected(tournament, number, winner_key)
    undone = running.undone(before, tournament.competition)
    own = tournament.number_of(by)
    if any(own in before.pairings[n].sides and before.pairings[n].winner != own for n in undone):
        raise Refusal("That would undo a game of your own, so another organiser has to do it.")
    for entrant in before.pairings[number].entrants:
        tournament.progress.absences.pop(entrant, None)
    for each in undone:
        tournament.progress.games.pop(each, None)
    tournament.progress.latest = [each for each in tournament.progress.latest if each not in undone]
    _announce_ruling(tournament, by, number, before.pairings[number], len(undone))


def corrected(tournament: Tournament, number: int, winner_key: str | None) -> Competition:
    """As `correct` would leave it."""
    tournament.require("running", "finished")
    decision = Decision("awarded", tournament.number_with(winner_key) if winner_key else None)
    before, after = (
        tournament.competition,
        running.correct(tournament.competition, number, decision),
    )
    old = before.pairings[number].decision
    if old and (old.winner, old.is_draw) == (decision.winner, decision.is_draw):
        raise Refusal("That is already its result.")
    return after


def cancel(tournament: Tournament, by: int) -> None:
    tournament.require("open", "running")
    tournament.status, tournament.ended_at = "cancelled", tournament.now
    tournament.progress.paused_at = None
    tournament.news.append(TournamentNews("cancelled", by=by))


def still_in(competition: Competition, or_dropped: bool = False) -> list[int]:
    """By seed."""
    rows = (row for row in tables.table(competition) if not row.is_out)
    return sorted(row.entrant for row in rows if or_dropped or not row.has_dropped)


def require_onlooker(tournament: Tournament, user_id: int) -> None:
    if tournament.number_of(user_id) in still_in(tournament.competition):
        raise Refusal(
            "You are still in this tournament. You can predict its winner once you are out."
        )


def _started_games(tournament: Tournament) -> list[str]:
    sittings = tournament.progress.sittings.values()
    return [each.game_id for each in sittings if each.ends_at is not None]


def _in_place_of(tournament: Tournament, old: Entrant, person: Person | None) -> Entrant:
    new = (
        signing_up.newcomer(tournament, person, None) if person else signing_up.computer(tournament)
    )
    if old.is_erased:
        return new
    kept = replace(
        new.registration, fighter=old.registration.fighter, faction=old.registration.faction
    )
    return new._replace(registration=kept)


def _drop(tournament: Tournament, number: int, by: int | None) -> None:
    if number not in still_in(tournament.competition):
        raise Refusal(f"{tournament.entrants[number].name} is already out of this tournament.")
    sittings = tournament.progress.sittings.items()
    forfeited = [pairing for pairing, each in sittings if number in each.pairing.sides]
    tournament.progress.competition = running.drop(tournament.competition, number)
    for pairing in forfeited:
        flow.note_result(tournament, pairing)
    walkover = next((tournament.competition.pairings[each] for each in forfeited), None)
    tournament.news.append(TournamentNews("dropped", (number,), by, walkover))


def _announce_ruling(
    tournament: Tournament, by: int, number: int, old: Pairing | None, undone: int = 0
) -> None:
    """Refuses it, and so undoes it, if it gives the organiser more than they had."""
    pairing, own = tournament.competition.pairings[number], tournament.number_of(by)
    if own is not None and own in pairing.sides:
        if tables.points_in(pairing, own) > (tables.points_in(old, own) if old else 0):
            raise Refusal(
                "You are playing in that game, so another organiser has to give it to you."
            )
    flow.note_result(tournament, number)
    tournament.news.append(
        TournamentNews("corrected" if old else "awarded", by=by, pairing=pairing, figure=undone)
    )


def _require_not_in_their_game(tournament: Tournament, by: int, number: int) -> None:
    """Or they could give themselves a walkover, or a fresh start in a game that they are losing."""
    own, sittings = tournament.number_of(by), tournament.progress.sittings.values()
    if any({own, number} <= {*each.pairing.sides} for each in sittings):
        raise Refusal("You are playing in that game, so another organiser has to do that.")
