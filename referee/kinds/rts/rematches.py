"""A new lobby for a finished campaign. Only its computers are seated without being asked."""

from referee.game import LIVE, Game
from referee.kinds.rts import lobbies, lobby_options, lobby_teams
from referee.kinds.rts.turns import notes_of
from referee.lobbies import RtsLobby, RulesChoice
from referee.notices import Announce
from referee.seating import Participant
from rules.errors import Refusal
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.state import Setup
from rules.ruleset import Ruleset


def check(finished: Game) -> None:
    if finished.status in LIVE:
        raise Refusal("Finish this campaign first.")
    if finished.rematch:
        raise Refusal("A rematch has already been opened. Look for its lobby, and press Join.")


def rules_of(finished: Game) -> RulesChoice:
    """House rules are played as they now stand."""
    return notes_of(finished).rules if finished.pack else "original"


def host(finished: Game, seat: int, game: Game, ruleset: Ruleset) -> None:
    """Opens `game`, whose one player had that seat, with the same options."""
    setup = finished.campaign.setup
    lobby = RtsLobby(rematch_of=finished.id)
    lobby.against_computers = setup.teams == lobby_teams.people_against_computers(finished)
    lobby.teams = [] if lobby.against_computers else list(setup.teams)
    lobby.take(presets.options_of(setup), ruleset.codex)
    game.timing.pace = finished.timing.pace
    game.timing.computer_takes_over = finished.timing.computer_takes_over
    lobbies.host(game, lobby, ruleset, None, "")
    _restore(game, setup, seat, ruleset.codex)
    for other, level in sorted(finished.computers.items()):
        # A computer that only stood in for an absent person leaves the seat to them.
        if finished.players[other].user_id is None:
            lobbies.seat_computer(game, level, ruleset.codex)
            _restore(game, setup, other, ruleset.codex)
    rivals = (p.user_id for at, p in enumerate(finished.players) if p.user_id and at != seat)
    game.notices.append(Announce("rematch", lobbies.HOST, users=tuple(rivals)))
    finished.rematch = game.id


def join(finished: Game, game: Game, player: Participant, codex: Codex) -> None:
    """Seats the player, with the army that they had in `finished` if they played in it."""
    lobbies.join(game, player, codex, None)
    seat = None if player.user_id is None else finished.seat_of(player.user_id)
    if seat is not None:
        _restore(game, finished.campaign.setup, seat, codex)


def _restore(game: Game, setup: Setup, old_seat: int, codex: Codex) -> None:
    """Gives the newest seat that one's team, and its army as far as the lobby's terms allow."""
    lobby, army = lobbies.open_lobby(game), setup.armies[old_seat]
    seat = len(lobby.armies) - 1
    if setup.teams and lobby.teams:
        lobby_teams.move(game, lobby, seat, setup.teams[old_seat])
    was, now = (setup.codex, presets.options_of(setup).start), (codex, lobby.options.start)
    lobby.armies[seat] = lobby_options.carried_over(army, was, now)
