"""A campaign's lobby, and the private panel on which a player picks starting infantry."""

from cogs.games.status import clock_terms
from cogs.games.words import name_of
from cogs.rts import words
from cogs.ui.card import GOLD, GREY, PRIMARY, SUCCESS, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain, when
from referee.game import Game
from referee.kinds.rts import lobbies
from referee.lobbies import RtsLobby
from render.rts import SIDE_MARKS
from rules.names import count, tally
from rules.rts import deployment
from rules.rts.codex import Codex
from rules.rts.state import Army
from tactics.rts import income
from tactics.rts.computers import COMMANDERS

NO_COMPUTERS = "none"
_REMATCH = "A rematch on the same terms. Everyone starts afresh."


def lobby_card(game: Game, lobby: RtsLobby, codex: Codex) -> Card:
    host = name_of(game, lobbies.HOST)
    if closure := game.closure:
        return Card(
            f"{host}'s campaign lobby {'expired' if closure == 'expired' else 'was closed'}.", GREY
        )
    options = [
        f"Quick start (+{codex.economy.quick_start_bonus} points)"
        if lobby.quick
        else "Classic start",
        "players place the mines" if lobby.players_place_mines else "mines laid out evenly",
        f"{count(lobby.turn_limit, 'turn')}, then the best score wins",
        _duels(lobby),
        clock_terms(game),
    ]
    card = Card(f"### {host}'s campaign", GOLD)
    card.text("Mine, build, and destroy every enemy home base. For two to four players.")
    card.text(_REMATCH if lobby.rematch_of else "")
    card.text(f"-# {' · '.join(options)}")
    card.text(
        *(
            f"{SIDE_MARKS[seat]} **{name_of(game, seat)}**, {plain(words.army_name(army))}\n"
            f"-# {_troops(army, codex)}"
            for seat, army in enumerate(lobby.armies)
        )
    )
    factions = [
        Option(
            faction.name,
            faction.name,
            f"Buildings carry: {listed(tally(faction.wargear)) or 'nothing'}",
        )
        for faction in codex.factions
    ]
    card.menu(control("muster-join", game.id, "as"), "Join as, or change to…", factions)
    has_room = len(lobby.armies) < deployment.MOST_PLAYERS
    computers = [Option(f"Add a computer: {level}", level) for level in COMMANDERS if has_room]
    if game.computers:
        computers.append(Option("Remove the computers", NO_COMPUTERS))
    card.menu(control("muster-computer", game.id), "Computer players", computers)
    guests = [
        Option(f"Remove {guest.name}", str(guest.user_id), words.army_name(army))
        for seat, (guest, army) in enumerate(zip(game.players, lobby.armies, strict=True))
        if seat != lobbies.HOST and guest.user_id is not None
    ]
    card.menu(control("muster-remove", game.id), "Remove a guest (host only)", guests)
    can_start = len(lobby.armies) >= deployment.FEWEST_PLAYERS
    card.buttons(
        button("Start", control("muster-start", game.id), SUCCESS) if can_start else None,
        button("Join", control("muster-join", game.id, ""), PRIMARY) if has_room else None,
        button("My troops", control("muster-troops", game.id, "show")),
        button("Leave", control("muster-leave", game.id)),
    )
    closes = f"-# {host} starts it. The lobby closes {when(game.due_at or 0)}."
    return card.text(closes, f"-# Dice commitment `{game.commitment}`")


def troops_panel(game: Game, army: Army, codex: Codex) -> Card:
    left = codex.economy.starting_points - deployment.army_price(codex, army)
    card = Card(f"### {plain(words.army_name(army))}", GOLD)
    card.text(
        _troops(army, codex),
        f"-# Left for your pool: {count(left, 'point')}. Only miners earn points.",
    )
    options = [
        Option(f"{unit.name}{suffix} · {unit.points}", f"{int(bool(suffix))}{unit.name}")
        for suffix in (" miner", "")
        for unit in codex.units_of(army.faction)
        if unit.can_mine and unit.points <= left
    ]
    card.menu(control("muster-troops", game.id, "add"), "Add one", options)
    chapter = button("Name the chapter", control("muster-chapter", game.id))
    return card.buttons(
        button("Remove all", control("muster-troops", game.id, "clear")) if army.recruits else None,
        button("Use the default", control("muster-troops", game.id, "default")),
        chapter if army.faction == lobbies.CHAPTERED else None,
    )


def _duels(lobby: RtsLobby) -> str:
    if not lobby.duels:
        return "no duels between champions"
    who = "champions and sergeants" if lobby.leaders_duel else "champions"
    return f"{who} may fight {count(lobby.duels, 'duel')} in all"


def _troops(army: Army, codex: Codex) -> str:
    groups = (f"{r.count} × {plain(r.unit)}{' miner' if r.mining else ''}" for r in army.recruits)
    troops = f"Starts with {listed(groups) or 'no infantry'}"
    at_first, when_full = income.outlook(codex, army)
    if not at_first:
        return f"{troops}, and earns nothing until it trains miners"
    return f"{troops}: about {at_first} points a turn, and {when_full} once the mine is full"
