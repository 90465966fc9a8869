"""Making a tournament's games, and what it can do to one that is being played."""

from referee.game import Game
from referee.notices import Announce, OpenThread
from referee.seating import Fixture
from referee.timing import calls, clocks
from referee.tournaments import disciplines, signing_up
from referee.tournaments.model import Chore, Tournament


def make(tournament: Tournament, number: int) -> Game:
    """The pairing's game, started but not yet saved."""
    sitting, terms = tournament.progress.sittings[number], tournament.terms
    discipline, pairing = disciplines.of(terms), sitting.pairing
    first, second = pairing.entrants[:: -1 if pairing.refights % 2 else 1]
    seated = [tournament.entrants[first], tournament.entrants[second]]
    players, sides = [each.seated for each in seated], [each.registration for each in seated]
    game = Game.create(
        tournament.guild_id, tournament.channel_id, discipline.kind, players, tournament.now
    )
    game.id, game.secret = sitting.game_id, tournament.game_secret(sitting.serial)
    game.fixture = Fixture(
        tournament.id, number, (first, second), tournament.name, tournament.round_name(pairing)
    )
    game.computers = {seat: each.computer for seat, each in enumerate(sides) if each.computer}
    game.timing.pace = terms.pace
    game.notices.append(OpenThread())
    discipline.start(game, terms, signing_up.rules_of(tournament), sides, tournament.progress.salt)
    return game


def do(chore: Chore, game: Game) -> None:
    """To a game that is still being played."""
    timing = game.timing
    if chore.what == "annul":
        game.close("annulled")
    elif chore.what == "pause":
        timing.paused_by = "moderator"
        clocks.wind(game, afresh=True)
    elif chore.what == "resume" and timing.paused_by == "moderator":
        timing.paused_by = None
        clocks.wind(game, afresh=True)
        clocks.count_as_called(game, game.waiting)
        game.notices.append(Announce("tournament-resumed", tell=calls.others(game)))
    elif chore.what == "extend" and clocks.is_timed(game) and timing.decision and game.due_at:
        clocks.extend(game, chore.seconds)
