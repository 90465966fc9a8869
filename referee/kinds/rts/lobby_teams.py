"""Who will be on which team, while players come and go."""

from referee.game import Game
from referee.lobbies import RtsLobby
from rules.errors import Refusal
from rules.rts import presets, teams
from rules.rts.deployment import MOST_PLAYERS

NONE, PEOPLE, PAIRS = "none", "people", "1,2,1,2"
"""Three of the arrangements that `arrange` takes."""


def by_seat(game: Game, lobby: RtsLobby) -> tuple[int, ...]:
    """Of the seats that are taken. Nothing if each plays alone."""
    if lobby.against_computers:
        return people_against_computers(game)
    return tuple(lobby.teams[: len(lobby.armies)])


def people_against_computers(game: Game) -> tuple[int, ...]:
    """A computer that stands in for an absent person counts as that person."""
    return tuple(
        2 if seat in game.computers and player.user_id is None else 1
        for seat, player in enumerate(game.players)
    )


def in_pairs(lobby: RtsLobby) -> tuple[int, ...]:
    """What PAIRS would make of the seats that are taken."""
    return presets.read_teams(PAIRS)[: len(lobby.armies)]


def arrange(lobby: RtsLobby, text: str) -> None:
    """From NONE, PEOPLE, or a team's number for each seat, taken or not."""
    wanted = text.strip().lower()
    numbers = () if wanted in (NONE, PEOPLE) else presets.read_teams(text)
    teams.check(numbers, len(numbers))
    lobby.teams, lobby.against_computers = list(numbers), wanted == PEOPLE
    cover_seats(lobby)


def cover_seats(lobby: RtsLobby) -> None:
    """A player for whom no place was kept joins the smallest team."""
    while 0 < len(lobby.teams) < len(lobby.armies):
        lobby.teams.append(min(sorted({1, 2, *lobby.teams}), key=lobby.teams.count))


def move(game: Game, lobby: RtsLobby, seat: int, team: int) -> None:
    """It swaps with an empty place on that team, if there is one, so that the sizes hold."""
    if not 1 <= team <= MOST_PLAYERS:
        raise Refusal("Pick a team from the menu.")
    if not by_seat(game, lobby):
        raise Refusal("This campaign has no teams. The host can set them up under Options.")
    if lobby.against_computers:
        lobby.teams, lobby.against_computers = list(by_seat(game, lobby)), False
    if team in lobby.teams[len(lobby.armies) :]:
        lobby.teams[lobby.teams.index(team, len(lobby.armies))] = lobby.teams[seat]
    lobby.teams[seat] = team


def vacate(lobby: RtsLobby, seat: int) -> None:
    """The place on its team is the next to be filled. Call before the army is taken away."""
    if lobby.teams:
        lobby.teams.insert(len(lobby.armies) - 1, lobby.teams.pop(seat))
