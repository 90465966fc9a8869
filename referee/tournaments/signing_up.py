"""From a tournament's announcement to its first pairings."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from string import ascii_uppercase
from typing import TypeVar

from msgspec.structs import replace

from referee.guild import house_rules
from referee.guild.names import Person
from referee.notices import TournamentNews
from referee.pace import Pace
from referee.timing.clocks import ALLOWANCES, DAY, HOUR, MOST_MISSES
from referee.tournaments import disciplines, flow
from referee.tournaments.model import (
    FORMAT,
    Entrant,
    EventTerms,
    Progress,
    Registration,
    Tournament,
)
from rules import names
from rules.dice import HashDice, pick
from rules.errors import BadInput, Refusal
from rules.fighters.model import Fighter
from rules.ruleset import Ruleset
from rules.tournaments import running
from rules.tournaments.model import FEWEST_ENTRANTS, MOST_ENTRANTS

T = TypeVar("T")

NAME_LIMIT = 40
LONGEST_NOTICE = 90 * DAY
ROUND_LENGTHS: dict[Pace, int] = {
    "live": HOUR,
    "hours": 4 * DAY,
    "daily": 7 * DAY,
    "days": 14 * DAY,
}
"""For a single duel. A tournament always has a clock."""


def usual_round_length(kind: str, pace: Pace, best_of: int) -> float:
    return ROUND_LENGTHS[pace] * disciplines.DISCIPLINES[kind].slowness * (best_of + 1) / 2


def announce(
    guild_id: int, channel_id: int, organiser_id: int, name: str, terms: EventTerms, now: float
) -> Tournament:
    """Not yet saved."""
    name = names.shorten(names.tidy(name), NAME_LIMIT)
    if problems := _problems(name, terms, now):
        raise BadInput(*problems)
    tournament = Tournament(
        guild_id,
        secrets.token_hex(5),
        name,
        "open",
        secrets.token_bytes(32),
        organiser_id,
        channel_id,
        message_id=None,
        created_at=now,
        ended_at=None,
        stopped_for=0,
        progress=Progress(FORMAT, terms),
        entrants=[],
        now=now,
    )
    lent(tournament)  # Refused now, and not at every Join, if there is nothing to lend.
    return tournament


def rules_of(tournament: Tournament) -> Ruleset:
    return house_rules.rules_in(tournament.terms.pack)


def lent(tournament: Tournament, in_use: Sequence[str] = ()) -> Registration:
    """By dice, from among those that are least `in_use`."""
    ticket, terms = tournament.next_serial(), tournament.terms
    choices = disciplines.of(terms).to_lend(terms, rules_of(tournament))
    least = min(in_use.count(each.fielded) for each in choices)
    rarest = [each for each in choices if in_use.count(each.fielded) == least]
    return replace(pick(HashDice(tournament.secret, f"lend:{ticket}"), rarest), ticket=ticket)


def dealt(tournament: Tournament, number: int) -> Registration:
    """For the person with that number: the next from a shuffled pack.

    So people differ while the pack lasts, and none learns anything of what another has chosen.
    """
    terms, dice = tournament.terms, HashDice(tournament.secret, "deal")
    pack = _shuffled(disciplines.of(terms).to_lend(terms, rules_of(tournament)), dice)
    earlier = sum(each.user_id is not None for each in tournament.entrants[:number])
    return replace(pack[earlier % len(pack)], ticket=tournament.next_serial())


def newcomer(tournament: Tournament, person: Person, usual: Fighter | None) -> Entrant:
    """With their usual fighter if it can enter as it is, and otherwise with something lent."""
    if tournament.number_of(person.user_id) is not None:
        raise Refusal(f"{person.name} is already in this tournament.")
    terms, entrants = tournament.terms, tournament.entrants
    if tournament.status == "open":
        registration = dealt(tournament, len(entrants))
    else:
        registration = lent(tournament, _fielded_by(entrants))
    if usual and registration.fighter:
        if not (disciplines.bar(terms, usual) or disciplines.to_approve(terms, usual)):
            registration = replace(registration, fighter=usual)
    return Entrant(person.user_id, distinct_name(tournament, person), registration)


def distinct_name(tournament: Tournament, person: Person) -> str:
    taken = {each.name.casefold() for each in tournament.entrants if each.user_id != person.user_id}
    return person.full_name if person.name.casefold() in taken else person.name


def computer(tournament: Tournament) -> Entrant:
    """It has a letter, since a number would be taken for a seed or a score."""
    taken = {each.name for each in tournament.entrants}
    letters = map("".join, product(("", *ascii_uppercase), ascii_uppercase))
    name = next(name for each in letters if (name := f"Computer {each}") not in taken)
    in_use = _fielded_by(tournament.entrants)
    level = disciplines.of(tournament.terms).kind.stand_in
    return Entrant(None, name, replace(lent(tournament, in_use), computer=level))


def join(tournament: Tournament, person: Person, usual: Fighter | None, salt: str) -> None:
    """Joining again changes nothing."""
    tournament.require("open")
    if tournament.number_of(person.user_id) is None:
        _admit(tournament, newcomer(tournament, person, usual), salt)


def add_computers(tournament: Tournament, how_many: int, salt: str) -> None:
    tournament.require("open")
    for _ in range(how_many):
        _admit(tournament, computer(tournament), salt)


def register_fighter(tournament: Tournament, user_id: int, fighter: Fighter) -> None:
    tournament.require("open")
    number, terms = tournament.own_number(user_id), tournament.terms
    old = tournament.entrants[number].registration
    if old.fighter is None:
        raise Refusal("This is a tournament of campaigns. Choose a faction.")
    if reason := disciplines.bar(terms, fighter):
        raise Refusal(reason)
    if fighter != old.fighter:  # Or it would have to be approved again.
        awaits = bool(disciplines.to_approve(terms, fighter))
        _register(tournament, number, Registration(fighter=fighter, awaits_approval=awaits))
        if awaits and not tournament.progress.has_asked_approval:
            tournament.progress.has_asked_approval = True
            tournament.news.append(TournamentNews("approval"))


def register_faction(tournament: Tournament, user_id: int, faction: str) -> None:
    tournament.require("open")
    number = tournament.own_number(user_id)
    if tournament.entrants[number].registration.fighter:
        raise Refusal("This is a tournament of duels. Choose a fighter.")
    chosen = rules_of(tournament).codex.faction(faction).name
    _register(tournament, number, Registration(faction=chosen))


def awaiting_approval(tournament: Tournament) -> list[int]:
    return [n for n, each in enumerate(tournament.entrants) if each.registration.awaits_approval]


def review(tournament: Tournament, organiser_id: int, key: str, approves: bool) -> None:
    """Whoever is turned down is lent a fighter, and may register another."""
    tournament.require("open")
    number = tournament.number_with(key)
    registration = tournament.entrants[number].registration
    if not registration.awaits_approval:
        raise Refusal("That fighter has already been approved.")
    approved = replace(registration, awaits_approval=False)
    _register(tournament, number, approved if approves else dealt(tournament, number))
    tournament.progress.has_asked_approval = bool(awaiting_approval(tournament))
    user_id = tournament.entrants[number].user_id
    tournament.news.append(
        TournamentNews("approved" if approves else "rejected", by=organiser_id, user=user_id)
    )


def start(tournament: Tournament, ratings: Mapping[int, float], salt: str) -> None:
    """By the organiser's press."""
    tournament.require("open")
    if len(tournament.entrants) < FEWEST_ENTRANTS:
        raise Refusal("It needs two entrants. Wait for people to join, or add a computer.")
    if waiting := awaiting_approval(tournament):
        raise Refusal(
            f"{names.count(len(waiting), 'fighter')} must be approved or turned down first. "
            "Press Manage."
        )
    tournament.progress.salt = salt
    _begin(tournament, ratings)


def close_sign_up(tournament: Tournament, ratings: Mapping[int, float]) -> None:
    """At the set time, or when it has stood open too long."""
    if tournament.terms.starts_at is None or len(tournament.entrants) < FEWEST_ENTRANTS:
        tournament.status, tournament.ended_at = "cancelled", tournament.now
        tournament.news.append(TournamentNews("lapsed"))
        return
    for number in awaiting_approval(tournament):
        _register(tournament, number, dealt(tournament, number))
        tournament.news.append(
            TournamentNews("unapproved", user=tournament.entrants[number].user_id)
        )
    _begin(tournament, ratings)


def _begin(tournament: Tournament, ratings: Mapping[int, float]) -> None:
    """Dice order the entrants. Ratings then lift those who have one, the best first."""
    terms, progress = tournament.terms, tournament.progress
    _lend_computers_the_rest(tournament)
    dice, joined = HashDice(tournament.secret, f"seeding:{progress.salt}"), tournament.entrants
    drawn = _shuffled(range(len(joined)), dice)
    if terms.seeding == "rating":
        drawn.sort(key=lambda number: -ratings.get(joined[number].user_id or 0, float("-inf")))
    tournament.entrants, tournament.status = [joined[number] for number in drawn], "running"
    progress.drawn = drawn
    progress.competition = running.start(terms.format, len(drawn), terms.rounds)
    tournament.news.append(TournamentNews("started", flow.byes(progress.competition)))


def _lend_computers_the_rest(tournament: Tournament) -> None:
    """At the start, when people's choices are final and no longer secret."""
    entrants = tournament.entrants
    in_use = _fielded_by([each for each in entrants if not each.registration.computer])
    for number, each in enumerate(entrants):
        if level := each.registration.computer:
            registration = replace(lent(tournament, in_use), computer=level)
            entrants[number] = each._replace(registration=registration)
            in_use.append(registration.fielded)


def _fielded_by(entrants: Sequence[Entrant]) -> list[str]:
    return [each.registration.fielded for each in entrants]


def _shuffled(things: Iterable[T], dice: HashDice) -> list[T]:
    hat = list(things)
    return [hat.pop(dice.roll(len(hat)) - 1) for _ in range(len(hat))]


def _admit(tournament: Tournament, entrant: Entrant, salt: str) -> None:
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Refusal(f"It has {MOST_ENTRANTS} entrants, which is the limit.")
    tournament.entrants.append(entrant)
    tournament.progress.salt = salt


def _register(tournament: Tournament, number: int, registration: Registration) -> None:
    ticketed = replace(registration, ticket=tournament.next_serial())
    tournament.entrants[number] = tournament.entrants[number]._replace(registration=ticketed)


def _problems(name: str, terms: EventTerms, now: float) -> list[str]:
    shortest, starts_at = MOST_MISSES * ALLOWANCES[terms.pace], terms.starts_at
    found = {
        "Give the tournament a name.": not name,
        "That start time has passed.": starts_at is not None and starts_at <= now,
        f"It must start within {LONGEST_NOTICE // DAY} days.": (starts_at or 0)
        > now + LONGEST_NOTICE,
        "Only a Swiss takes a number of rounds.": terms.rounds and terms.format != "swiss",
        f"At this pace a round needs at least {shortest / HOUR:g} hours, the time of three moves. "
        "Allow more, or choose a faster pace.": terms.round_length < shortest,
    }
    return [problem for problem, applies in found.items() if applies]
