"""A new lobby for a finished campaign. Only its computers are seated without being asked."""

from contextlib import suppress

from referee.game import LIVE, Game
from referee.kinds.rts import lobbies
from referee.lobbies import RtsLobby
from referee.notices import Announce
from referee.seating import Participant
from rules.errors import Refusal
from rules.rts import deployment
from rules.rts.codex import Codex
from rules.rts.state import Army
from rules.ruleset import Ruleset


def check(finished: Game) -> None:
    if finished.status in LIVE:
        raise Refusal("Finish this campaign first.")
    if finished.rematch:
        raise Refusal("A rematch has already been opened. Look for its lobby, and press Join.")


def host(finished: Game, seat: int, game: Game, ruleset: Ruleset) -> None:
    """Opens `game`, whose one player had that seat, with the same options."""
    setup = finished.campaign.setup
    lobby = RtsLobby(
        setup.quick,
        setup.players_place_mines,
        setup.turn_limit,
        setup.duels,
        setup.leaders_duel,
        rematch_of=finished.id,
    )
    game.timing.pace = finished.timing.pace
    game.timing.computer_takes_over = finished.timing.computer_takes_over
    lobbies.host(game, lobby, ruleset, None, "")
    _restore(lobby, lobbies.HOST, setup.armies[seat], ruleset.codex)
    for other, level in sorted(finished.computers.items()):
        # A computer that only stood in for an absent person leaves the seat to them.
        if finished.players[other].user_id is None:
            lobbies.seat_computer(game, level, ruleset.codex)
            _restore(lobby, len(lobby.armies) - 1, setup.armies[other], ruleset.codex)
    rivals = (p.user_id for at, p in enumerate(finished.players) if p.user_id and at != seat)
    game.notices.append(Announce("rematch", lobbies.HOST, users=tuple(rivals)))
    finished.rematch = game.id


def join(finished: Game, game: Game, player: Participant, codex: Codex) -> None:
    """Seats the player, with the army that they had in `finished` if they played in it."""
    lobbies.join(game, player, codex, None)
    seat = None if player.user_id is None else finished.seat_of(player.user_id)
    if seat is not None:
        lobby = lobbies.open_lobby(game)
        _restore(lobby, len(lobby.armies) - 1, finished.campaign.setup.armies[seat], codex)


def _restore(lobby: RtsLobby, seat: int, army: Army, codex: Codex) -> None:
    """Unless the house rules have since ruled that army out."""
    with suppress(Refusal):
        codex.faction(army.faction)
        deployment.army_price(codex, army)
        lobby.armies[seat] = army
