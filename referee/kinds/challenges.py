"""From a challenge to the first roll of a duel."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from referee.game import Game
from referee.lobbies import DuelLobby
from rules.dice import pick, seeded
from rules.duel import game as duel
from rules.duel.state import SEATS, Mode, Terms, put
from rules.errors import Refusal
from rules.fighters.model import Fighter

CHALLENGER, OPPONENT = SEATS
LIFETIME = 24 * 3600

# A Plasteel's charge is declared before it is fought, so a first duel shows every kind of turn.
_FIRST_WEIGHT = "plasteel"


def issue(
    game: Game,
    mode: Mode,
    stun: bool,
    own: Fighter | None,
    theirs: Fighter | None,
    ready_made: Sequence[Fighter],
) -> None:
    """Opens the challenge. Whoever has no suitable fighter is lent a ready-made one."""
    if own is None:
        weight = theirs.weight if theirs and theirs.weight else _FIRST_WEIGHT
        own = pick(seeded(game.id, "challenger"), [f for f in ready_made if f.weight == weight])
    chose = theirs is not None and (mode == "honour" or theirs.weight == own.weight)
    fighters = own, theirs if theirs and chose else _match_for(game, own, ready_made)
    duel.check(Terms(fighters, mode))
    game.data.lobby = DuelLobby(fighters, mode, stun, opponent_chose=chose)
    game.due_at = game.now + LIFETIME


def open_challenge(game: Game, version: int | None = None) -> DuelLobby:
    challenge = game.data.lobby
    if game.data.closure or not isinstance(challenge, DuelLobby):
        raise Refusal(f"This challenge was already {game.data.closure or 'accepted'}.")
    if game.due_at is not None and game.now >= game.due_at:
        raise Refusal("This challenge has expired. Make a new one with /duel challenge.")
    if version is not None and version != challenge.version:
        raise Refusal("The terms changed a moment ago. Read the card again, then answer.")
    return challenge


def choose(game: Game, seat: int, fighter: Fighter, ready_made: Sequence[Fighter]) -> None:
    challenge = open_challenge(game)
    fighters = put(challenge.fighters, seat, fighter)
    if seat == OPPONENT:
        challenge.opponent_chose = True
    elif not challenge.opponent_chose:
        fighters = fighter, _match_for(game, fighter, ready_made)
    duel.check(Terms(fighters, challenge.mode))
    for side in SEATS:
        if fighters[side] != challenge.fighters[side]:
            challenge.struck = put(challenge.struck, side, ())
    challenge.fighters, challenge.agreed = fighters, (False, False)
    challenge.version += 1


def strike_out(game: Game, seat: int, version: int, keys: Collection[str]) -> None:
    challenge = open_challenge(game, version)
    theirs = challenge.fighters[1 - seat].extras
    struck = tuple(extra.key for extra in theirs if extra.key in keys)
    challenge.struck = put(challenge.struck, 1 - seat, struck)


def across_classes(fighters: tuple[Fighter, Fighter], mode: Mode) -> bool:
    return mode != "honour" and fighters[0].weight != fighters[1].weight


def concerns(challenge: DuelLobby, seat: int) -> list[str]:
    """What the seat must approve in the other's fighter (F4, F6)."""
    theirs, in_arena = challenge.fighters[1 - seat], challenge.mode != "honour"
    found = {
        "imported fighter": theirs.imported,
        "extra rules": in_arena and bool(theirs.extras),
        "bike": in_arena and theirs.weight == "plasteel" and "Bike" in theirs.traits,
        "different weight class": across_classes(challenge.fighters, challenge.mode),
    }
    return [concern for concern, applies in found.items() if applies]


def awaited(game: Game, challenge: DuelLobby) -> list[int]:
    if OPPONENT in game.data.computers:  # It approves of everything (F4).
        return [] if challenge.agreed[CHALLENGER] else [CHALLENGER]
    needed = [OPPONENT, CHALLENGER] if concerns(challenge, CHALLENGER) else [OPPONENT]
    return [seat for seat in needed if not challenge.agreed[seat]]


def agree(game: Game, seat: int, version: int, salt: str) -> None:
    """Records the seat's yes, and starts the duel if it was the last one needed."""
    challenge = open_challenge(game, version)
    if seat not in awaited(game, challenge):
        raise Refusal("It is your opponent who has to answer now.")
    challenge.agreed = put(challenge.agreed, seat, True)
    if not awaited(game, challenge):
        game.start(terms_of(challenge), salt)


def terms_of(challenge: DuelLobby) -> Terms:
    first, second = (
        replace(fighter, extras=tuple(e for e in fighter.extras if e.key not in struck))
        for fighter, struck in zip(challenge.fighters, challenge.struck, strict=True)
    )
    return Terms((first, second), challenge.mode, challenge.stun, challenge.attacks)


def call_off(game: Game, seat: int) -> None:
    open_challenge(game)
    game.close("withdrawn" if seat == CHALLENGER else "declined")


def rematch(finished: Game, seat: int, game: Game, terms: Terms) -> None:
    """Opens `game` as the seat's challenge to fight `finished` again."""
    fighters = terms.fighters[seat], terms.fighters[1 - seat]
    game.data.lobby = DuelLobby(fighters, terms.mode, terms.stun, opponent_chose=True)
    game.due_at = game.now + LIFETIME
    game.data.timing.pace = finished.data.timing.pace
    game.data.hints = finished.data.hints
    if level := finished.data.computers.get(1 - seat):
        game.data.computers[OPPONENT] = level
    finished.data.rematch = game.id


def peers(fighter: Fighter, ready_made: Sequence[Fighter]) -> list[Fighter]:
    """The ready-made fighters of its class, other than itself if there are any."""
    alike = [other for other in ready_made if other.weight == fighter.weight]
    return [other for other in alike if other.name != fighter.name] or alike or list(ready_made)


def _match_for(game: Game, fighter: Fighter, ready_made: Sequence[Fighter]) -> Fighter:
    return pick(seeded(game.id, "opponent"), peers(fighter, ready_made))
