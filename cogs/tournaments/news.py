"""The short messages beside a tournament's card."""

from cogs.tournaments import words
from cogs.ui.card import PRIMARY, button, link
from cogs.ui.ping import Ping
from cogs.ui.routes import control
from cogs.ui.text import when
from referee.notices import Tidings, TournamentNews
from referee.tournaments import flow
from referee.tournaments.model import Tournament
from referee.tournaments.results import ABSENCES_TO_DROP
from rules.names import count
from rules.tournaments.model import MOST_REFIGHTS, Format

_NEWS: dict[Tidings, str] = {
    "approval": "A fighter needs your approval.",
    "approved": "{by} has approved your fighter.",
    "rejected": "{by} has turned your fighter down, so I have lent you one. Press Join on the card "
    "to choose another.",
    "unapproved": "Your fighter was not approved before the start, so I have lent you one.",
    "removed": "{by} has taken you off the list of entrants.",
    "lapsed": "It could not start in time with two entrants, so it is cancelled.",
    "started": "It has started. I ping each of you when it is your move. {byes}",
    "round": "Round {figure} is paired. {byes}",
    "result": "{result}.",
    "absent": f"{{who}}: dropped, after being absent from {ABSENCES_TO_DROP} games in a row.",
    "warning": "⏰ Your game must end {moment}. If it has not, whoever is ahead wins it.",
    "paused": "{by} has paused it, and its games. At the latest it goes on {resumes}.",
    "resumed": "{by} has resumed it.",
    "extended": "{by} has added {duration} to the round, and to the move, in every live game. "
    "{deadline}",
    "latecomer": "{by} has added {who}, as a latecomer.",
    "substituted": "{by} has given {user}'s place to {who}. Any game of theirs starts afresh.",
    "dropped": "{by} has dropped {who}. {result}",
    "awarded": "{by} has awarded a game. {result}.",
    "corrected": "{by} has corrected a result. {result}. {undone}",
    "cancelled": "{by} has cancelled it, and any games that were being played.",
    "finished": "🏆 {champion} is the champion!",
}
_SKIPPING = "Straight through to the second round, with a bye: {}."
_BYES: dict[Format, str] = {
    "knockout": _SKIPPING,
    "double": _SKIPPING,
    "swiss": "No game this round, which counts as a win: {}.",
    "league": "Resting this round: {}.",
}
_ABOUT_THE_USER = "approved", "rejected", "unapproved", "removed"


def ping(tournament: Tournament, news: TournamentNews) -> Ping:
    """A result is told as it was, whatever has become of it since."""
    result = _result(tournament, news)
    text = _template(news).format(
        by=f"<@{news.by}>",
        user=f"<@{news.user}>" if news.user else "an entrant",
        who=words.names(tournament, news.entrants),
        champion=words.name(tournament, next(iter(news.entrants), None)),
        byes=_byes(tournament, news),
        result=f"{result}." if result and news.what == "dropped" else result,
        figure=news.figure,
        moment=when(news.figure),
        deadline=words.deadline(tournament),
        duration=words.duration(news.figure),
        resumes=when(flow.resumes_at(tournament)) if tournament.is_paused else "by itself",
        undone=f"That undoes {count(news.figure, 'later game')}." if news.figure else "",
    )
    review = button("Review", control("tournament-review", tournament.id))
    my_game = button("My game", control("tournament-entry", tournament.id), PRIMARY)
    buttons = (
        review if news.what == "approval" else None,
        my_game if news.what in ("started", "round", "warning") else None,
        link("Go to the card", words.link_to(tournament)),
    )
    return Ping(f"{words.title(tournament)}: {text.strip()}", buttons)


def audience(tournament: Tournament, news: TournamentNews) -> list[int]:
    """Those whom it pings. Whoever did it already knows."""
    users: list[int | None]
    if news.what == "approval":
        users = [tournament.organiser_id]
    elif news.what in _ABOUT_THE_USER:
        users = [news.user]
    elif news.what in ("cancelled", "lapsed"):
        users = [each.user_id for each in tournament.entrants]
    else:
        concerned = *news.entrants, *(news.pairing.entrants if news.pairing else ())
        users = [news.user, *(tournament.entrants[number].user_id for number in concerned)]
    return [user for user in dict.fromkeys(users) if user and user != news.by]


def is_for_everyone(news: TournamentNews) -> bool:
    """Whether it is posted even if it pings nobody."""
    is_private = news.what in ("approval", "approved", "rejected", "unapproved", "warning")
    return _is_self_approval(news) or not is_private


def _is_self_approval(news: TournamentNews) -> bool:
    return news.what == "approved" and news.by == news.user


def _template(news: TournamentNews) -> str:
    if _is_self_approval(news):
        return "{by} has approved a fighter of their own."
    if news.what == "finished" and not news.entrants:
        return "It has ended with no champion, since nobody was left to play."
    if news.what == "dropped" and news.by is None:
        return "{who} has dropped out. {result}"
    if news.what == "resumed" and news.by is None:
        return f"It has been paused for {words.duration(flow.LONGEST_PAUSE)}, so it goes on."
    return _NEWS[news.what]


def _result(tournament: Tournament, news: TournamentNews) -> str:
    pairing = news.pairing
    if pairing is None:
        return ""
    told = words.result(tournament, pairing)
    if pairing.decision is None:
        told += f" had no winner, so it is fought again ({pairing.refights} of {MOST_REFIGHTS})"
    return f"{tournament.round_name(pairing)}: {told}"


def _byes(tournament: Tournament, news: TournamentNews) -> str:
    if not news.entrants:
        return ""
    shown = words.names(tournament, news.entrants) if len(news.entrants) <= 8 else "the top seeds"
    return _BYES[tournament.terms.format].format(shown)
