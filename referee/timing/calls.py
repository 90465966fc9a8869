"""Who must be told of a change, other than that it is their move. Each is told once."""

from msgspec.structs import replace

from referee.game import OVER, Game
from referee.notices import Announce, Invite, LobbyCall, News
from referee.timing.clocks import PRESENCE


def others(game: Game) -> tuple[int, ...]:
    """The seats of the people who are in the game, but are not the one acting just now."""
    seats = game.saved_playing or range(len(game.players))
    people = (seat for seat in seats if game.players[seat].user_id)
    return tuple(seat for seat in people if seat != game.actor)


def tell_those_affected(game: Game) -> None:
    """Adds whatever notices the changes since the last save call for."""
    if game.status == "open":
        _call_to_lobby(game)
    elif game.status in OVER:
        if game.saved_status not in OVER:
            _tell_of_end(game)
    else:
        if game.has_just_started:
            game.notices.insert(0, Invite())
        for seat in game.saved_playing:
            if seat not in game.playing:
                _tell_of_fall(game, seat)


def needs_last_word(game: Game) -> bool:
    """Whether its end is posted even if it pings nobody, or an old call would read as the news."""
    has_thread = game.place.channel_id != game.place.home_id
    return bool(game.played and (has_thread or game.fixture or game.timing.has_called))


def _tell_of_fall(game: Game, seat: int) -> None:
    """To the player who is out, and to the allies who must play on without them."""
    team = (seat, *game.standing_allies(seat))
    told = tuple(each for each in team if each in others(game))
    for index, notice in enumerate(game.notices):
        if isinstance(notice, Announce) and seat in notice.tell:
            game.notices[index] = replace(notice, tell=tuple(dict.fromkeys(notice.tell + told)))
            return
    if told:
        game.notices.append(Announce("out", seat, tell=told))


def _call_to_lobby(game: Game) -> None:
    """Those who are awaited answer in turn, and nobody is called again until they have acted."""
    for seat in game.awaited[:1]:
        if seat in others(game) and seat not in game.timing.called:
            game.timing.called.append(seat)
            game.notices.append(LobbyCall(seat))


def _tell_of_end(game: Game) -> None:
    active_at, seats = game.timing.active_at, others(game) + _fallen_allies(game)
    if not game.played:  # Whoever ignored the challenge need not hear that it has gone.
        seats = tuple(seat for seat in seats if seat in active_at)
    elif len(game.players) - len(game.computers) == 1 and game.computers:
        # The computer's last move follows the player's own, and they are watching for it.
        seats = tuple(seat for seat in seats if active_at.get(seat, 0) + PRESENCE < game.now)
    for index, notice in enumerate(game.notices):
        if isinstance(notice, Announce):  # It gives the cause, so it can carry the news too.
            game.notices[index] = replace(notice, tell=seats, ends_game=True)
            return
    if seats or needs_last_word(game):
        resignation = game.kind.rules.resignation()
        quitter = next((e.seat for e in game.new_entries if e.order == resignation), None)
        news: News = "over" if quitter is None else "resigned"
        game.notices.append(Announce(news, quitter, tell=seats, ends_game=True))


def _fallen_allies(game: Game) -> tuple[int, ...]:
    """The people who were out already, but whose team was not: the result is theirs too."""
    playing = set(game.saved_playing)
    seats = (seat for team in game.teams if playing.intersection(team) for seat in team)
    return tuple(seat for seat in seats if seat not in playing and game.players[seat].user_id)
