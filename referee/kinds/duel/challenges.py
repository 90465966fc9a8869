"""From a challenge to the first roll of a duel."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from formats.house_rules import reading
from referee.game import Game, of_kind
from referee.lobbies import DuelLobby, choice_of
from referee.seating import Participant
from referee.shapes import DuelNotes
from rules.dice import pick, seeded
from rules.duel import game as duel
from rules.duel.state import SEATS, Mode, Terms, put
from rules.errors import Refusal
from rules.fighters.model import Fighter
from rules.ruleset import Ruleset

CHALLENGER, OPPONENT = SEATS
ANYONE = Participant(None, "Anyone")
"""In the opponent's seat of an open challenge."""
LIFETIME = 24 * 3600
LIVE_PATIENCE = 10 * 60
"""Seconds for which someone who has agreed to a live duel can be taken to be still there."""

# A Plasteel's charge is declared before it is fought, so a first duel shows every kind of turn.
_FIRST_WEIGHT = "plasteel"


def notes_of(game: Game) -> DuelNotes:
    return of_kind(game.notes, DuelNotes, "duel")


def issue(
    game: Game,
    mode: Mode,
    stun: bool,
    own: Fighter | None,
    theirs: Fighter | None,
    ruleset: Ruleset,
) -> None:
    """Opens the challenge. Whoever has no suitable fighter is lent a ready-made one."""
    ready_made, is_lent = ruleset.ready_made, own is None
    if own is None:
        weight = theirs.weight if theirs and theirs.weight else _FIRST_WEIGHT
        own = pick(seeded(game.id, "challenger"), [f for f in ready_made if f.weight == weight])
    chose = _suits(theirs, own, mode)
    fighters = own, theirs if theirs and chose else _match_for(game, own, ready_made)
    duel.check(Terms(fighters, mode))
    game.lobby = DuelLobby(fighters, mode, stun, opponent_chose=chose)
    game.lobby.lent, game.lobby.benched = (is_lent, not chose), (None, None if chose else theirs)
    game.lobby.is_open = game.players[OPPONENT] == ANYONE
    adopt(game, game.lobby, ruleset)
    game.due_at = game.now + LIFETIME


def open_challenge(game: Game, version: int | None = None) -> DuelLobby:
    challenge = game.lobby
    if game.closure or not isinstance(challenge, DuelLobby):
        raise Refusal(f"This challenge was already {game.closure or 'accepted'}.")
    if game.due_at is not None and game.now >= game.due_at:
        raise Refusal("This challenge has expired. Make a new one with /duel challenge.")
    if version is not None and version != challenge.version:
        raise Refusal("The terms changed a moment ago. Read the card again, then answer.")
    return challenge


def take_up(game: Game, player: Participant) -> None:
    """Seats someone who answers an open challenge, in place of anyone who has not yet accepted."""
    lobby = game.lobby
    is_free = isinstance(lobby, DuelLobby) and lobby.is_open and not lobby.agreed[OPPONENT]
    if is_free and player.user_id and game.seat_of(player.user_id) is None:
        _vacate(game, open_challenge(game))
        game.players[OPPONENT] = player


def _vacate(game: Game, challenge: DuelLobby) -> None:
    """Whoever leaves an open challenge takes their choices with them."""
    game.players[OPPONENT] = ANYONE
    game.timing.active_at.pop(OPPONENT, None)
    if challenge.opponent_chose or any(challenge.struck):
        own, ready_made = challenge.fighters[CHALLENGER], reading.stored(challenge.pack).ready_made
        challenge.fighters = own, _match_for(game, own, ready_made)
        challenge.opponent_chose, challenge.struck = False, ((), ())
        challenge.lent = put(challenge.lent, OPPONENT, True)
        challenge.version += 1
    challenge.agreed = False, False


def change_rules(
    game: Game, seat: int, ruleset: Ruleset, libraries: Sequence[Sequence[Fighter]]
) -> None:
    """`libraries` has the fighters that each seat could pick under those rules, own ones first."""
    challenge = open_challenge(game)
    if seat != CHALLENGER:
        raise Refusal("The challenger chooses the rules. Decline if they do not suit you.")
    fighters = challenge.fighters
    for side, library in enumerate(libraries):
        name = fighters[side].name
        remade = next((fighter for fighter in library if fighter.name == name), None)
        if remade is None:
            raise Refusal(f"{name} is not allowed under those rules. Pick another fighter first.")
        fighters = put(fighters, side, remade)
        if benched := challenge.benched[side]:
            again = next((fighter for fighter in library if fighter.name == benched.name), None)
            challenge.benched = put(challenge.benched, side, again)
    challenge.fighters, challenge.agreed = fighters, (False, False)
    challenge.version += 1
    adopt(game, challenge, ruleset)


def name_of(ruleset: Ruleset) -> str:
    """A server's own pack cannot pass for a built-in one."""
    is_lookalike = ruleset.name.casefold() in ("original", "balanced") and not ruleset.is_balanced
    return f"{ruleset.name} house rules" if is_lookalike else ruleset.name


def adopt(game: Game, challenge: DuelLobby, ruleset: Ruleset) -> None:
    """Ties the challenge to these rules, whatever the guild changes to later."""
    challenge.pack, challenge.attacks, challenge.changes = (
        ruleset.text,
        ruleset.attacks,
        ruleset.changes,
    )
    game.pack = name_of(ruleset)
    notes_of(game).rules = choice_of(ruleset)


def choose(game: Game, seat: int, fighter: Fighter, ready_made: Sequence[Fighter]) -> None:
    challenge = open_challenge(game)
    fighters = put(challenge.fighters, seat, fighter)
    settled, theirs = [seat], challenge.benched[OPPONENT]
    if seat == CHALLENGER and not challenge.opponent_chose:
        if theirs and _suits(theirs, fighter, challenge.mode):
            fighters, settled = (fighter, theirs), list(SEATS)
        else:
            fighters = fighter, _match_for(game, fighter, ready_made)
    duel.check(Terms(fighters, challenge.mode))
    challenge.opponent_chose |= OPPONENT in settled
    for side in settled:
        challenge.lent = put(challenge.lent, side, False)
        challenge.benched = put(challenge.benched, side, None)
    for side in SEATS:
        if fighters[side] != challenge.fighters[side]:
            notes_of(game).edited = notes_of(game).gone = ()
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
        "custom fighter": theirs.needs_approval,
        "extra rules": in_arena and bool(theirs.extras),
        "bike": in_arena and theirs.weight == "plasteel" and "Bike" in theirs.traits,
        "different weight class": theirs.weight != challenge.fighters[seat].weight,
    }
    return [concern for concern, applies in found.items() if applies]


def awaited(game: Game, challenge: DuelLobby) -> list[int]:
    if OPPONENT in game.computers:  # It approves of everything (F4).
        return [] if challenge.agreed[CHALLENGER] else [CHALLENGER]
    both = challenge.answered_late or concerns(challenge, CHALLENGER)
    needed = [OPPONENT, CHALLENGER] if both else [OPPONENT]
    return [seat for seat in needed if not challenge.agreed[seat]]


def agree(game: Game, seat: int, version: int, salt: str) -> None:
    """Records the seat's yes, and starts the duel if it was the last one needed."""
    challenge = open_challenge(game, version)
    if seat not in awaited(game, challenge):
        raise Refusal("It is your opponent who has to answer now.")
    challenge.agreed = put(challenge.agreed, seat, True)
    if awaited(game, challenge):
        return
    if _may_have_left(game, 1 - seat):
        challenge.agreed, challenge.answered_late = put(challenge.agreed, 1 - seat, False), True
        game.due_at = max(game.due_at or 0, game.now + LIVE_PATIENCE)
    else:
        game.start(terms_of(challenge), salt)


def _may_have_left(game: Game, seat: int) -> bool:
    away_for = game.now - game.timing.active_at.get(seat, game.now)
    return game.timing.pace == "live" and away_for > LIVE_PATIENCE


def terms_of(challenge: DuelLobby) -> Terms:
    first, second = (
        replace(fighter, extras=tuple(e for e in fighter.extras if e.key not in struck))
        for fighter, struck in zip(challenge.fighters, challenge.struck, strict=True)
    )
    return Terms(
        (first, second), challenge.mode, challenge.stun, challenge.attacks, challenge.changes
    ).opened(challenge.opening.within(challenge.fighters))


def call_off(game: Game, seat: int) -> None:
    challenge = open_challenge(game)
    if seat == OPPONENT and challenge.is_open:
        _vacate(game, challenge)
    else:
        game.close("withdrawn" if seat == CHALLENGER else "declined")


def peers(fighter: Fighter, ready_made: Sequence[Fighter]) -> list[Fighter]:
    """The ready-made fighters of its class, other than itself if there are any."""
    alike = [other for other in ready_made if other.weight == fighter.weight]
    return [other for other in alike if other.name != fighter.name] or alike or list(ready_made)


def _suits(theirs: Fighter | None, own: Fighter, mode: Mode) -> bool:
    return theirs is not None and not across_classes((own, theirs), mode)


def _match_for(game: Game, fighter: Fighter, ready_made: Sequence[Fighter]) -> Fighter:
    return pick(seeded(game.id, "opponent"), peers(fighter, ready_made))
