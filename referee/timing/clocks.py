"""Deadlines: each decision gets one call, one warning, and then is made for the player."""

from collections.abc import Collection, Sequence

from referee.game import Game
from referee.notices import Announce, Call, Notice, Urgency
from referee.pace import Pace

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
ALLOWANCES: dict[Pace, int] = {
    "live": 5 * MINUTE,
    "hours": 12 * HOUR,
    "daily": DAY,
    "days": 2 * DAY,
    "none": 30 * DAY,
}
"""For each decision. With no clock, or while paused, it is how long a game may lie untouched."""
WARNING_SHARE = 0.2
PRESENCE = 2 * MINUTE
"""Someone who has acted this recently is looking at the card, and needs no ping yet."""
MOST_MISSES = 3


def is_timed(game: Game) -> bool:
    return game.timing.pace != "none" and not game.timing.paused_by


def deadline(game: Game) -> float:
    return (game.due_at or game.now) + game.timing.grace


def note_presence(game: Game, seat: int) -> None:
    game.actor, game.timing.active_at[seat] = seat, game.now
    game.timing.misses.pop(seat, None)
    if seat in game.timing.called:
        game.timing.called.remove(seat)


def wind(game: Game, afresh: bool = False) -> None:
    """Starts the clock on a new decision. Call it after every change."""
    timing = game.timing
    if game.status != "active":
        game.due_at = game.due_at if game.status == "open" else None
        return
    if timing.decision == game.state.decision and not afresh:
        # Any order shows that it is not abandoned, but a call that is due must still be made.
        if not is_timed(game) and game.new_entries and timing.next != "call":
            _await_warning(game, game.now + _allowance(game))
        return
    timing.decision = game.state.decision
    timing.uncalled = [] if timing.paused_by else list(game.waiting)
    _call_the_absent(game, game.now + _allowance(game), game.kind.left_waiting(game))


def ring(game: Game) -> None:
    """Does whatever has come due."""
    timing = game.timing
    if game.status != "active":
        game.close(game.closure or "expired")
    elif timing.decision != game.state.decision:
        pass  # Computer players were part-way through their turns.
    elif timing.next == "call":
        game.card_is_current = True
        _call_the_absent(game, deadline(game))
    elif timing.next == "warn":
        game.notices += _calls(game, game.waiting if is_timed(game) else game.people, "warning")
        for seat in game.waiting:
            _warn_allies(game, seat)
        # However late this is, the player gets the whole of the time that the warning promises.
        timing.next, game.due_at, timing.grace = "strike", game.now + timing.grace, 0
    elif is_timed(game):
        _strike(game)
    else:
        _abandon(game)


def extend(game: Game, seconds: float) -> None:
    """Moves the deadline of the present decision back. Its warning is given afresh."""
    if game.timing.next == "call":
        game.timing.grace += seconds
    else:
        _await_warning(game, deadline(game) + seconds)


def count_as_called(game: Game, seats: Collection[int]) -> None:
    """For those whom an announcement pings anyway."""
    timing = game.timing
    timing.uncalled = [
        s for s in timing.uncalled if s not in seats or game.kind.plays_itself_at(game, s)
    ]
    notices: list[Notice] = []
    for notice in game.notices:
        if isinstance(notice, Call):
            notices += _calls(game, [s for s in notice.seats if s not in seats], notice.urgency)
        else:
            notices.append(notice)
    game.notices = notices


def is_last_chance(game: Game, seat: int) -> bool:
    return game.timing.misses.get(seat, 0) == MOST_MISSES - 1


def _allowance(game: Game) -> int:
    return ALLOWANCES[game.timing.pace if is_timed(game) else "none"]


def _await_warning(game: Game, ends_at: float) -> None:
    timing = game.timing
    timing.next, timing.grace = "warn", _allowance(game) * WARNING_SHARE
    game.due_at = ends_at - timing.grace


def _call_the_absent(game: Game, ends_at: float, unaware: Collection[int] = ()) -> None:
    timing = game.timing
    seats = (seat for seat in timing.uncalled if seat in game.waiting)
    played_at = {seat: game.kind.plays_itself_at(game, seat) for seat in seats}
    seen_at = {seat: at for seat, at in timing.active_at.items() if seat not in unaware}
    gone_at = {s: at or seen_at.get(s, 0) + PRESENCE for s, at in played_at.items()}
    timing.uncalled = [seat for seat, moment in gone_at.items() if moment > game.now]
    absent = [seat for seat, at in played_at.items() if not at and seat not in timing.uncalled]
    if absent and game.kind.calls_together(game):  # Or those present would need a second call.
        absent, timing.uncalled = list(played_at), []
    game.notices += _calls(game, absent, "turn")
    if timing.uncalled:
        timing.next, game.due_at = "call", min(gone_at[seat] for seat in timing.uncalled)
        timing.grace = ends_at - game.due_at
    else:
        _await_warning(game, ends_at)


def _calls(game: Game, seats: Sequence[int], urgency: Urgency) -> list[Call]:
    decision = game.timing.decision
    game.timing.has_called |= bool(seats)
    if seats and game.kind.calls_together(game):
        return [Call(seats[0], decision, urgency, tuple(seats[1:]))]
    return [Call(seat, decision, urgency) for seat in seats]


def _warn_allies(game: Game, seat: int) -> None:
    """They stand to lose a partner, and may be able to reach them."""
    if is_timed(game) and is_last_chance(game, seat):
        allies = (ally for ally in game.standing_allies(seat) if ally in game.people)
        if told := tuple(ally for ally in allies if ally not in game.waiting):
            game.notices.append(Announce("ally-late", seat, tell=told))


def _strike(game: Game) -> None:
    timing, late, decision = game.timing, game.waiting, game.state.decision
    if len(late) > 1 and all(is_last_chance(game, seat) for seat in late):
        if set(late) == set(game.people):
            _abandon(game)
            return
    for seat in sorted(late, key=lambda seat: not is_last_chance(game, seat)):
        if game.status != "active" or game.state.decision != decision:
            return
        if not is_last_chance(game, seat):
            timing.misses[seat] = timing.misses.get(seat, 0) + 1
            game.play_in_absence(seat, game.kind.fallback(game, seat))
        elif timing.computer_takes_over:
            game.computers[seat], game.unrated = game.kind.stand_in, True
            game.notices.append(Announce("replaced", seat, tell=(seat,)))
        else:
            game.resign(seat)
            game.notices.append(Announce("forfeited", seat, tell=(seat,)))


def _abandon(game: Game) -> None:
    game.close("abandoned")
    game.notices.append(Announce("abandoned"))
