"""What the end of a game means for its tournament, as told beside the game."""

from cogs.app import App
from cogs.tournaments import words
from cogs.ui.card import link
from cogs.ui.ping import Ping
from referee.errors import NewerGame, NoSuchGame
from referee.game import Game
from referee.seating import Fixture
from referee.tournaments import keeping
from referee.tournaments.model import Tournament
from rules.tournaments import overview


async def of_game(app: App, game: Game) -> Ping:
    assert game.fixture
    try:
        tournament = await keeping.load(app.storage, game.guild_id, game.fixture.tournament_id)
    except (NoSuchGame, NewerGame):
        return Ping("")
    text = " ".join(filter(None, _sentences(tournament, game, game.fixture)))
    return Ping(text, (link("Go to the tournament", words.link_to(tournament)),))


def _sentences(tournament: Tournament, game: Game, fixture: Fixture) -> list[str]:
    games = tournament.progress.games.get(fixture.pairing, [])
    if game.rematch:  # Its match goes on.
        return []
    if game.id not in games:
        return ["An organiser has corrected an earlier result, so this game does not count."]
    pairing = tournament.competition.pairings[fixture.pairing]
    if tournament.status == "cancelled":
        return ["The tournament was cancelled."]
    if pairing.decision is None or game.id != games[-1]:
        return ["The pairing gets a new game."]
    is_plain = pairing.decision.how == "played" and not game.closure
    winner_first = sorted(pairing.entrants, key=lambda entrant: entrant != pairing.winner)
    return [
        "" if is_plain else f"{words.result(tournament, pairing)}.",
        *_what_follows(tournament, winner_first),
    ]


def _what_follows(tournament: Tournament, entrants: list[int]) -> list[str]:
    competition = tournament.competition
    if competition.is_over:
        champion = next((n for n, each in enumerate(tournament.entrants) if each.place == 1), None)
        if champion is None:
            return ["The tournament is over."]
        return [f"**{words.name(tournament, champion)}** is the champion!"]
    if coming := [line for entrant in entrants if (line := _next_for(tournament, entrant))]:
        return coming
    if competition.is_bracket:
        return []
    is_last = competition.latest_round >= overview.planned_rounds(competition)
    follows = "The champion is named" if is_last else "The next round is paired"
    return [f"{follows} when this round's other games are over."]


def _next_for(tournament: Tournament, entrant: int) -> str:
    for pairing in tournament.competition.pairings:
        if pairing.decision is None and entrant in pairing.sides:
            opponent = pairing.opponent_of(entrant)
            against = (
                "once their opponent is known"
                if opponent is None
                else f"against {words.name(tournament, opponent)}"
            )
            who = words.name(tournament, entrant)
            return f"Next for **{who}**: {tournament.round_name(pairing)}, {against}."
    return ""
