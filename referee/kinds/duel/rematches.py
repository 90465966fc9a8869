"""Challenging the same opponent again, on the same terms."""

from collections.abc import Sequence

from referee.game import Game
from referee.kinds.duel import matches
from referee.kinds.duel.challenges import LIFETIME, OPPONENT, adopt, name_of, notes_of
from referee.lobbies import DuelLobby, RulesChoice
from referee.seating import Participant
from rules.duel import game as duel
from rules.duel.state import USUAL_OPENING, Terms, put
from rules.errors import Refusal
from rules.fighters.custom import is_unchanged
from rules.fighters.model import Fighter
from rules.ruleset import Ruleset


def rules_for(finished: Game) -> RulesChoice:
    return notes_of(finished).rules if finished.pack else "original"


def players_for(finished: Game, seat: int) -> list[Participant]:
    if finished.status == "active":
        raise Refusal("Finish this duel first.")
    if finished.rematch:
        raise Refusal("A rematch has already been offered. Look for its card in this channel.")
    opponent = finished.players[1 - seat]
    if opponent.user_id is None and not finished.computers:
        raise Refusal("Your opponent has left. Challenge someone else with /duel challenge.")
    return [finished.players[seat], opponent]


def issue(
    finished: Game, seat: int, game: Game, current: Ruleset, libraries: Sequence[Sequence[Fighter]]
) -> None:
    """Opens `game` as the seat's challenge to fight `finished` again.

    It keeps the old rules if `current` has since replaced them. `libraries` has
    the fighters that each of its seats could pick today, own ones first.
    """
    terms = finished.duel.terms
    fighters = terms.fighters[seat], terms.fighters[1 - seat]
    game.lobby = lobby = DuelLobby(fighters, terms.mode, terms.stun, opponent_chose=True)
    if terms.opens_with != USUAL_OPENING:  # It stays with the fighters, whoever challenges.
        lobby.opening = terms.opens_with.swapped() if seat else terms.opens_with
    if finished.pack == name_of(current):
        lobby.fighters = _as_they_now_are(game, fighters, libraries)
        duel.check(Terms(lobby.fighters, terms.mode))
        adopt(game, lobby, current)
    else:
        game.pack, lobby.attacks, lobby.changes = finished.pack, terms.attacks, terms.changes
    game.due_at = game.now + LIFETIME
    game.timing.pace = finished.timing.pace
    notes_of(game).hints = notes_of(finished).hints
    if level := finished.computers.get(1 - seat):
        game.computers[OPPONENT] = level
    if not (game.computers or notes_of(game).edited):  # They have just fought with these.
        lobby.agreed = True, False
    if match := notes_of(finished).match:
        matches.arrange(game, match.best_of)
    finished.rematch = game.id


def _as_they_now_are(
    game: Game, fighters: tuple[Fighter, Fighter], libraries: Sequence[Sequence[Fighter]]
) -> tuple[Fighter, Fighter]:
    notes = notes_of(game)
    for seat, (old, library) in enumerate(zip(fighters, libraries, strict=True)):
        namesakes = [fighter for fighter in library if fighter.name == old.name]
        if not namesakes:
            notes.gone += (seat,)
        elif not any(is_unchanged(old, fighter) for fighter in namesakes):
            fighters = put(fighters, seat, namesakes[0])
            notes.edited += (seat,)
    return fighters
