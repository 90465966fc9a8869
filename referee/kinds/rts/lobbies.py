"""A campaign's lobby, from its first player to the first turn."""

import hashlib
from typing import TypeVar

from msgspec.structs import replace

from referee.game import Game
from referee.kinds.duel.challenges import name_of
from referee.kinds.rts import lobby_teams
from referee.kinds.rts.turns import notes_of
from referee.lobbies import RtsLobby, choice_of
from referee.notices import Announce
from referee.seating import Participant
from rules import names
from rules.dice import pick, seeded
from rules.errors import Refusal
from rules.rts import deployment, presets
from rules.rts.codex import Codex
from rules.rts.state import Army, Recruits
from rules.ruleset import Ruleset

T = TypeVar("T")

HOST = 0
LIFETIME = 7 * 24 * 3600
CHAPTERED = "Space Marines"


def open_lobby(game: Game) -> RtsLobby:
    lobby = game.lobby
    if game.closure or not isinstance(lobby, RtsLobby):
        raise Refusal("That lobby is closed. Open another with /rts new.")
    return lobby


def host(game: Game, lobby: RtsLobby, ruleset: Ruleset, faction: str | None, chapter: str) -> None:
    adopt(game, lobby, ruleset)
    game.lobby, game.due_at = lobby, game.now + LIFETIME
    [player], game.players = game.players, []
    join(game, player, ruleset.codex, faction, chapter)


def adopt(game: Game, lobby: RtsLobby, ruleset: Ruleset) -> None:
    """The lobby keeps these rules, whatever the guild changes to later."""
    lobby.pack, game.pack = ruleset.text, name_of(ruleset)
    notes_of(game).rules = choice_of(ruleset)


def join(
    game: Game, player: Participant, codex: Codex, faction: str | None, chapter: str = ""
) -> None:
    """Takes a seat, or changes the faction of a player who has one."""
    lobby = open_lobby(game)
    seat = None if player.user_id is None else game.seat_of(player.user_id)
    if seat is None and len(game.players) >= deployment.MOST_PLAYERS:
        raise Refusal("All four seats are taken. You can watch, or open a lobby with /rts new.")
    if seat is not None and not (faction or chapter):
        raise Refusal("You are already in. Pick a faction from the menu to change yours.")
    faction = faction or (CHAPTERED if chapter else _unused(game, codex))
    age = None if seat is None else lobby.armies[seat].age
    army = presets.default_army(codex, faction, lobby.options.start, age)
    if seat is not None and lobby.armies[seat].faction == army.faction:
        army = lobby.armies[seat]
    if chapter and army.faction != CHAPTERED:
        raise Refusal("Only Space Marines have chapters.")
    army = replace(
        army, chapter=names.shorten(names.tidy(chapter), names.NAME_LIMIT) or army.chapter
    )
    if seat is None:
        game.players.append(player)
        lobby.armies.append(army)
        lobby_teams.cover_seats(lobby)
    else:
        lobby.armies[seat] = army


def add_computer(game: Game, user_id: int, level: str, codex: Codex) -> None:
    require_host(game, user_id)
    seat_computer(game, level, codex)


def seat_computer(game: Game, level: str, codex: Codex) -> None:
    join(game, Participant(None, ""), codex, None)
    set_level(game, len(game.players) - 1, level)


def set_level(game: Game, seat: int, level: str) -> None:
    game.computers[seat] = level
    _name_computers(game)


def computer_seat(game: Game, user_id: int, number: int) -> int:
    """That of the first computer, the second and so on, for the host to change."""
    require_host(game, user_id)
    if not 0 <= number < len(game.computers):
        raise Refusal("That computer has left the lobby.")
    return sorted(game.computers)[number]


def remove_computer(game: Game, seat: int) -> None:
    _vacate(game, seat)
    _name_computers(game)


def _name_computers(game: Game) -> None:
    for number, (seat, level) in enumerate(sorted(game.computers.items()), 1):
        game.players[seat] = Participant(None, f"{level.title()} Computer {number}")


def remove_computers(game: Game, user_id: int) -> None:
    require_host(game, user_id)
    for seat in sorted(game.computers, reverse=True):
        _vacate(game, seat)


def remove_guest(game: Game, user_id: int, guest_id: int) -> None:
    require_host(game, user_id)
    seat = game.seat_of(guest_id)
    if seat is None:
        raise Refusal("That person has already left the lobby.")
    if seat == HOST:
        raise Refusal("You are the host. Press Leave to close the lobby.")
    _vacate(game, seat)
    game.notices.append(Announce("removed", HOST, users=(guest_id,)))


def leave(game: Game, seat: int) -> None:
    open_lobby(game)
    if seat == HOST:
        game.close("withdrawn")
    else:
        _vacate(game, seat)


def recruit(game: Game, seat: int, codex: Codex, army: Army) -> None:
    lobby = open_lobby(game)
    presets.army_price(codex, army, lobby.options.start)
    lobby.armies[seat] = army


def begin(game: Game, user_id: int, codex: Codex, salt: str) -> None:
    lobby = require_host(game, user_id)
    if len(lobby.armies) < deployment.FEWEST_PLAYERS:
        raise Refusal("A campaign needs two players. Wait for someone to join, or add a computer.")
    seed = hashlib.sha256(f"{game.commitment}:{salt}".encode()).hexdigest()[:16]
    teams = lobby_teams.by_seat(game, lobby)
    game.start(presets.make_setup(lobby.options, codex, lobby.armies, seed, teams), salt)


def with_more(army: Army, unit: str, mining: bool, number: int = 1) -> Army:
    """Or with fewer, if the number is negative."""
    counts = {(each.unit, each.mining): each.count for each in army.recruits}
    counts[unit, mining] = counts.get((unit, mining), 0) + number
    groups = (Recruits(name, count, is_miner) for (name, is_miner), count in counts.items())
    return replace(army, recruits=tuple(group for group in groups if group.count > 0))


def require_host(game: Game, user_id: int) -> RtsLobby:
    lobby = open_lobby(game)
    if game.seat_of(user_id) != HOST:
        raise Refusal(f"Only {game.players[HOST].name}, who opened the lobby, can do that.")
    return lobby


def _vacate(game: Game, seat: int) -> None:
    lobby_teams.vacate(open_lobby(game), seat)
    del game.players[seat], open_lobby(game).armies[seat]
    game.computers = _without(game.computers, seat)
    game.timing.active_at = _without(game.timing.active_at, seat)


def _without(by_seat: dict[int, T], seat: int) -> dict[int, T]:
    return {at - (at > seat): value for at, value in by_seat.items() if at != seat}


def _unused(game: Game, codex: Codex) -> str:
    taken = {army.faction for army in open_lobby(game).armies}
    free = [faction.name for faction in codex.factions if faction.name not in taken]
    return pick(seeded(game.id, f"faction:{len(taken)}"), free) if taken else free[0]
