"""The public card of a campaign's lobby."""

from typing import NamedTuple

from cogs.app import App
from cogs.games.words import name_of, short_commitment
from cogs.rts import words
from cogs.rts.lobby import preview, seats, terms
from cogs.ui.card import GOLD, GREY, PRIMARY, SUCCESS, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import plain, when
from referee.game import Game, of_kind
from referee.guild import house_rules
from referee.kinds.rts import lobbies, lobby_teams
from referee.lobbies import RtsLobby
from render.rts import SIDE_MARKS
from render.rts.preview import draw_preview
from rules.rts import deployment
from rules.rts.codex import Codex
from rules.rts.map import layouts

NO_COMPUTERS, SET_UP = "none", "set-up-"
_REMATCH = "A rematch on the same terms. Everyone starts afresh."
_ALONE = "It needs a rival: a friend presses **Join**, or add one under **Computer players**."


class LobbyScene(NamedTuple):
    lobby: RtsLobby
    codex: Codex
    picture: bytes | None
    """None if the card needs none, or the bot is too busy to draw it yet."""


async def lobby_scene(app: App, game: Game) -> LobbyScene:
    lobby, codex = of_kind(game.lobby, RtsLobby, "campaign"), house_rules.of_lobby(game).codex
    if game.closure or not _shows_its_map(lobby):
        return LobbyScene(lobby, codex, None)
    setup = preview.setup_of(game, lobby, codex)
    return LobbyScene(lobby, codex, await app.draw_for_card(game, draw_preview, setup))


def _shows_its_map(lobby: RtsLobby) -> bool:
    return lobby.skirmish or lobby.layout != layouts.DEFAULT


def lobby_card(game: Game, scene: LobbyScene) -> Card:
    host, (lobby, codex, picture) = name_of(game, lobbies.HOST), scene
    if closure := game.closure:
        return Card(
            f"{host}'s campaign lobby {'expired' if closure == 'expired' else 'was closed'}.", GREY
        )
    card = Card(f"### {host}'s campaign, for 2 to 4", GOLD)
    card.text(_REMATCH if lobby.rematch_of else "", *terms.summary(game, lobby, codex))
    if picture:
        preview.add(card, preview.setup_of(game, lobby, codex), picture)
    elif _shows_its_map(lobby):
        card.picture_to_come("map")
    can_start = len(lobby.armies) >= deployment.FEWEST_PLAYERS
    has_teams = bool(lobby_teams.by_seat(game, lobby))
    card.text(*_players(game, lobby, codex), "" if can_start else _ALONE)
    if can_start:
        card.text("" if has_teams else f"All are enemies. For allies, {host} picks **Teams**.")
        teams = [option._replace(chosen=False) for option in terms.team_menu(lobby)]
        card.menu(control("muster-option", game.id, "teams"), "Teams (host only)", teams)
    presets = terms.preset_prompt(lobby)
    card.menu(control("muster-option", game.id, "preset"), presets, terms.preset_menu(game, codex))
    card.menu(
        control("muster-join", game.id, "as"), "Join as, or change to…", seats.factions(codex)
    )
    has_room = len(lobby.armies) < deployment.MOST_PLAYERS
    card.menu(control("muster-computer", game.id), "Computer players", _computers(game, has_room))
    card.menu(control("muster-remove", game.id), "Remove a guest (host only)", _guests(game, lobby))
    card.buttons(
        button("Start", control("muster-start", game.id), SUCCESS) if can_start else None,
        button("Join", control("muster-join", game.id, ""), PRIMARY) if has_room else None,
        button(
            "My team and troops" if has_teams else "My troops",
            control("muster-troops", game.id, "show"),
        ),
        button("Options", control("muster-options", game.id)),
        button("Leave", control("muster-leave", game.id)),
    )
    return card.text(
        terms.small_print(game, lobby, codex),
        f"-# {host} starts it. The lobby closes {when(game.due_at or 0)}.",
        f"-# {short_commitment(game)}",
    )


def _players(game: Game, lobby: RtsLobby, codex: Codex) -> list[str]:
    """Team by team."""
    teams = lobby_teams.by_seat(game, lobby)
    lines = []
    for seat in sorted(range(len(lobby.armies)), key=lambda seat: teams[seat] if teams else 0):
        army, team = lobby.armies[seat], f"Team {teams[seat]}: " if teams else ""
        who = f"{SIDE_MARKS[seat]} **{name_of(game, seat)}**, {plain(words.army_name(army))}"
        lines.append(f"{team}{who}\n-# {seats.troops(lobby, army, codex)}")
    return lines


def _computers(game: Game, has_room: bool) -> list[Option]:
    adding = [each._replace(label=f"Add a computer: {each.value}") for each in seats.levels()]
    options = adding if has_room else []
    for number, seat in enumerate(sorted(game.computers)):
        label = f"Set up {game.players[seat].name}"
        options.append(Option(label, f"{SET_UP}{number}", "Its level, faction, team and troops"))
    return [*options, Option("Remove the computers", NO_COMPUTERS)] if game.computers else options


def _guests(game: Game, lobby: RtsLobby) -> list[Option]:
    return [
        Option(f"Remove {guest.name}", str(guest.user_id), words.army_name(army))
        for seat, (guest, army) in enumerate(zip(game.players, lobby.armies, strict=True))
        if seat != lobbies.HOST and guest.user_id is not None
    ]
