"""A campaign's lobby, from its first player to the first turn."""

import hashlib
from typing import TypeVar

from msgspec.structs import replace

from referee.game import Game
from referee.lobbies import RtsLobby
from referee.notices import Announce
from referee.seating import Participant
from rules import names
from rules.dice import pick, seeded
from rules.errors import Refusal
from rules.rts import deployment, editions
from rules.rts.codex import Codex
from rules.rts.state import Army, Recruits, Setup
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
    """The lobby keeps these rules, whatever the guild changes to later."""
    lobby.pack, game.pack = ruleset.text, ruleset.name
    game.lobby, game.due_at = lobby, game.now + LIFETIME
    [player], game.players = game.players, []
    join(game, player, ruleset.codex, faction, chapter)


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
    army = deployment.default_army(
        codex, faction or (CHAPTERED if chapter else _unused(game, codex))
    )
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
    else:
        lobby.armies[seat] = army


def add_computer(game: Game, user_id: int, level: str, codex: Codex) -> None:
    _require_host(game, user_id)
    seat_computer(game, level, codex)


def seat_computer(game: Game, level: str, codex: Codex) -> None:
    join(
        game,
        Participant(None, f"{level.title()} Computer {len(game.computers) + 1}"),
        codex,
        None,
    )
    game.computers[len(game.players) - 1] = level


def remove_computers(game: Game, user_id: int) -> None:
    _require_host(game, user_id)
    for seat in sorted(game.computers, reverse=True):
        _vacate(game, seat)


def remove_guest(game: Game, user_id: int, guest_id: int) -> None:
    _require_host(game, user_id)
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


def recruit(game: Game, seat: int, codex: Codex, recruits: tuple[Recruits, ...]) -> None:
    lobby = open_lobby(game)
    army = replace(lobby.armies[seat], recruits=recruits)
    deployment.army_price(codex, army)
    lobby.armies[seat] = army


def begin(game: Game, user_id: int, codex: Codex, salt: str) -> None:
    lobby = _require_host(game, user_id)
    if len(lobby.armies) < deployment.FEWEST_PLAYERS:
        raise Refusal("A campaign needs two players. Wait for someone to join, or add a computer.")
    setup = Setup(
        codex.only([army.faction for army in lobby.armies]),
        tuple(lobby.armies),
        hashlib.sha256(f"{game.commitment}:{salt}".encode()).hexdigest()[:16],
        lobby.quick,
        lobby.players_place_mines,
        lobby.turn_limit,
        duels=lobby.duels,
        leaders_duel=lobby.leaders_duel,
        edition=editions.LATEST,
    )
    game.start(setup, salt)


def with_more(army: Army, unit: str, mining: bool) -> tuple[Recruits, ...]:
    counts = {(each.unit, each.mining): each.count for each in army.recruits}
    counts[unit, mining] = counts.get((unit, mining), 0) + 1
    return tuple(Recruits(name, count, is_miner) for (name, is_miner), count in counts.items())


def _require_host(game: Game, user_id: int) -> RtsLobby:
    lobby = open_lobby(game)
    if game.seat_of(user_id) != HOST:
        raise Refusal(f"Only {game.players[HOST].name}, who opened the lobby, can do that.")
    return lobby


def _vacate(game: Game, seat: int) -> None:
    del game.players[seat], open_lobby(game).armies[seat]
    game.computers = _without(game.computers, seat)
    game.timing.active_at = _without(game.timing.active_at, seat)


def _without(by_seat: dict[int, T], seat: int) -> dict[int, T]:
    return {at - (at > seat): value for at, value in by_seat.items() if at != seat}


def _unused(game: Game, codex: Codex) -> str:
    taken = {army.faction for army in open_lobby(game).armies}
    free = [faction.name for faction in codex.factions if faction.name not in taken]
    return pick(seeded(game.id, f"faction:{len(taken)}"), free) if taken else free[0]
