"""A tournament, its entrants and its results, in words."""

from collections.abc import Iterable

from cogs.games.status import PACES
from cogs.games.words import link_at
from cogs.ui.text import listed, plain, when
from referee.kinds import DUEL
from referee.kinds.duel.challenges import name_of as name_of_rules
from referee.timing.clocks import DAY, HOUR, MINUTE
from referee.tournaments import signing_up
from referee.tournaments.model import Tournament
from rules.names import count
from rules.tournaments.model import Format, Pairing
from rules.tournaments.tables import TableRow

FORMATS: dict[Format, tuple[str, str]] = {
    "knockout": ("Knockout", "lose once and you are out"),
    "double": ("Double elimination", "lose twice and you are out"),
    "swiss": ("Swiss", "everyone plays every round, against those on like points"),
    "league": ("League", "everyone plays everyone once"),
}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_HOW = {
    "awarded": "by an organiser's ruling",
    "time": "judged when time ran out",
    "seed": "level, so the better seed goes on",
}


def title(tournament: Tournament) -> str:
    return f"**{plain(tournament.name)}**"


def link_to(tournament: Tournament) -> str:
    return link_at(tournament.guild_id, tournament.channel_id, tournament.message_id)


def name(tournament: Tournament, entrant: int | None) -> str:
    return "?" if entrant is None else plain(tournament.entrants[entrant].name)


def names(tournament: Tournament, entrants: Iterable[int]) -> str:
    return listed(name(tournament, entrant) for entrant in entrants)


def with_fielded(tournament: Tournament, entrant: int) -> str:
    """Only once it has started, since registrations are hidden until then."""
    fielded = tournament.entrants[entrant].registration.fielded
    return name(tournament, entrant) + (f" ({plain(fielded)})" if fielded else "")


def duration(seconds: float) -> str:
    units = (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")
    size, unit = next((each for each in units if seconds % each[0] == 0), units[-1])
    return count(int(seconds // size), unit)


def terms_line(tournament: Tournament) -> str:
    terms = tournament.terms
    parts = ["Skirmish campaigns"]
    if terms.kind == DUEL.name:
        parts = [f"{terms.mode.title()} duels", f"{(terms.weight or 'any').title()} class"]
        parts += [f"best of {terms.best_of}"] if terms.best_of > 1 else []
    return " · ".join([*parts, rules(tournament), PACES[terms.pace]])


def rules(tournament: Tournament) -> str:
    called = plain(name_of_rules(signing_up.rules_of(tournament)) or "Original")
    return called if called.lower().endswith("rules") else f"{called} rules"


def deadline(tournament: Tournament) -> str:
    """Of the live game that must end first. Nothing while no clock runs."""
    ends = [each.ends_at for each in tournament.progress.sittings.values() if each.ends_at]
    if tournament.is_paused or not ends:
        return ""
    moment = tournament.real_time(min(ends))
    which = "The live game" if len(ends) == 1 else "The first of the live games"
    return f"{which} must end by <t:{int(moment)}:f>, {when(moment)}."


def versus(tournament: Tournament, pairing: Pairing) -> str:
    return " v ".join(name(tournament, side) for side in pairing.sides)


def result(tournament: Tournament, pairing: Pairing) -> str:
    """Or who is to meet, if it has none."""
    decision = pairing.decision
    if decision is None:
        return versus(tournament, pairing)
    both = names(tournament, pairing.entrants)
    winner, loser = (name(tournament, each) for each in (pairing.winner, pairing.loser))
    if decision.how == "bye":
        return f"{winner} has a bye"
    if decision.how == "no-show":
        return f"{both} {'were both' if len(pairing.entrants) > 1 else 'was'} absent: no winner"
    if decision.how == "walkover":
        return f"**{winner}** has a walkover against {loser}"
    text = f"{both} drew" if decision.is_draw else f"**{winner}** beat {loser}"
    if tournament.terms.best_of > 1 and any(decision.score):
        first, second = decision.score[:: -1 if pairing.winner == pairing.sides[1] else 1]
        text += f" {first}–{second}"
    return f"{text} ({_HOW[decision.how]})" if decision.how in _HOW else text


def table_line(tournament: Tournament, row: TableRow) -> str:
    """The backslash stops Discord from numbering the lines itself."""
    record = f"{row.wins}–{row.draws}–{row.losses}"
    gone = " · dropped out" if row.has_dropped else ""
    return f"{row.place}\\. {name(tournament, row.entrant)} · **{row.points}** · {record}{gone}"
