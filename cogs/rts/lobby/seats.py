"""The private panel for one seat of a lobby: a player's own, or a computer's for the host."""

from collections.abc import Callable
from functools import partial

from cogs.games.words import name_of
from cogs.reference import purposes
from cogs.rts import words
from cogs.ui.card import GOLD, Card, Option, button
from cogs.ui.routes import control
from cogs.ui.text import listed, plain
from referee.game import Game
from referee.kinds.rts import lobbies, lobby_teams
from referee.lobbies import RtsLobby
from rules.errors import Refusal
from rules.names import count, tally
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.economy.offers import Trainee
from rules.rts.skirmish import armies as skirmish_armies
from rules.rts.skirmish import opening
from rules.rts.state import Army
from rules.rts.units.plurals import counted
from tactics.rts import income
from tactics.rts.computers import COMMANDERS

ControlFor = Callable[[str], str]
"""From an action to the id of its control."""

_LEVELS = {
    "random": "Gives orders by chance",
    "easy": "Plain and slow: a good first opponent",
    "hard": "Plays to win, and answers what it sees",
    "rush": "Attacks at once with one kind of unit",
    "turtle": "Digs in, and comes out when it is huge",
}
_HANDFUL = 5


def factions(codex: Codex, chosen: str = "") -> list[Option]:
    return [
        Option(
            faction.name,
            faction.name,
            f"Buildings carry: {listed(tally(faction.wargear)) or 'nothing'}",
            faction.name == chosen,
        )
        for faction in codex.factions
    ]


def levels(chosen: str = "") -> list[Option]:
    return [Option(f"Level: {x}", x, _LEVELS.get(x, ""), x == chosen) for x in COMMANDERS]


def troops(lobby: RtsLobby, army: Army, codex: Codex) -> str:
    if lobby.skirmish:
        squads = (counted(r.count, Trainee(r.unit, r.mining).name) for r in army.recruits)
        age = skirmish_armies.age_of(codex, army)
        kind = skirmish_armies.building_of(codex, age)
        opens = f", so it can also train {listed(kind.makes)}" if kind else ""
        return f"{plain(listed(squads)) or 'No army'}. Researched age {age}{opens}"
    groups = (f"{r.count} × {plain(r.unit)}{' miner' if r.mining else ''}" for r in army.recruits)
    text = f"Starts with {listed(groups) or 'no infantry'}"
    at_first, when_full = income.outlook(codex, army)
    if not at_first:
        return f"{text}, and earns nothing until it trains miners"
    return f"{text}: about {at_first} points a turn, and {when_full} once the mine is full"


def panel(game: Game, seat: int, codex: Codex) -> Card:
    lobby = lobbies.open_lobby(game)
    army, level = lobby.armies[seat], game.computers.get(seat)
    owner = f"{name_of(game, seat)}: " if level else ""
    card = Card(f"### {owner}{plain(words.army_name(army))}", GOLD)
    card.text(troops(lobby, army, codex), _budget(lobby, army, codex))
    control_for: ControlFor = partial(control, "muster-troops", game.id)
    if level:
        control_for = partial(control, "muster-seat", game.id, sorted(game.computers).index(seat))
        card.menu(control_for("level"), "Level", levels(level))
        card.menu(control_for("faction"), "Faction", factions(codex, army.faction))
    card.menu(control_for("team"), "Team", _teams(game, lobby, seat))
    if lobby.skirmish:
        card.menu(control_for("age"), "Age", _ages(army, codex))
        card.menu(control_for("adjust"), "Take out of the army", _removals(army, codex))
        additions = _additions(army, codex)
        card.menu(control_for("adjust"), "Add to the army", additions)
        card.text("" if additions else "-# The army is full. Take models out to add others.")
    else:
        card.menu(control_for("add"), "Add one", _infantry(lobby, army, codex))
    has_chapter = army.faction == lobbies.CHAPTERED and not level
    return card.buttons(
        button("Remove all", control_for("clear")) if army.recruits else None,
        button("Use the default", control_for("default")),
        button("Name the chapter", control("muster-chapter", game.id)) if has_chapter else None,
        button("Remove this computer", control_for("remove")) if level else None,
    )


def _unspent(lobby: RtsLobby, army: Army, codex: Codex) -> int:
    budget = codex.army_points(army.faction) if lobby.skirmish else codex.economy.starting_points
    return budget - presets.army_price(codex, army, lobby.options.start)


def _budget(lobby: RtsLobby, army: Army, codex: Codex) -> str:
    left = _unspent(lobby, army, codex)
    if not lobby.skirmish:
        return f"-# Left for your pool: {count(left, 'point')}. Only miners earn points."
    crew = opening.crew(codex, army.faction)
    return (
        f"-# {left} of {codex.army_points(army.faction)} points are unspent, and go to the pool. "
        f"It also starts with {count(crew.count, f'{plain(crew.unit)} miner')} at work."
    )


def _teams(game: Game, lobby: RtsLobby, seat: int) -> list[Option]:
    """Those that there are, and a new one if that would leave any allies."""
    actual = lobby_teams.by_seat(game, lobby)
    teams = actual or (lobby_teams.in_pairs(lobby) if seat in game.computers else ())
    numbers = {1, 2, *teams, *([3] if len(teams) > 3 else [])} if teams else set()
    options = []
    for team in sorted(numbers):
        mates = [
            game.players[at].name for at, own in enumerate(teams) if own == team and at != seat
        ]
        about = f"With {listed(mates)}" if mates else "Nobody else yet"
        is_own = bool(actual) and team == teams[seat]
        options.append(Option(f"Team {team}", str(team), about, is_own))
    return options


def _ages(army: Army, codex: Codex) -> list[Option]:
    options = []
    for age in sorted(set(codex.skirmish_rules.ages)):
        kind, usual = skirmish_armies.building_of(codex, age), ("HQ", "Troops")
        units = skirmish_armies.choices(codex, army.faction, age)
        options.append(
            Option(
                f"Age {age}, with {kind.name if kind else 'no building'}",
                str(age),
                f"Resets the army. Opens {listed(u.name for u in units if u.role not in usual)}",
                age == skirmish_armies.age_of(codex, army),
            )
        )
    return options


def _removals(army: Army, codex: Codex) -> list[Option]:
    return [
        Option(
            f"Take out {counted(number, group.unit)}",
            f"{-number}:{group.unit}",
            f"Frees {count(number * codex.unit(army.faction, group.unit).points, 'point')}",
        )
        for group in army.recruits
        for number in sorted({1, min(_HANDFUL, group.count), group.count})
    ]


def _additions(army: Army, codex: Codex) -> list[Option]:
    units = skirmish_armies.choices(codex, army.faction, skirmish_armies.age_of(codex, army))
    return [
        Option(
            f"Add {counted(number, unit.name)} · {number * unit.points}",
            f"{number}:{unit.name}",
            purposes.of_unit(codex, unit),
        )
        for unit in units
        for number in (1, _HANDFUL)
        if _is_legal(lobbies.with_more(army, unit.name, False, number), codex)
    ]


def _is_legal(army: Army, codex: Codex) -> bool:
    try:
        skirmish_armies.price(codex, army)
    except Refusal:
        return False
    return True


def _infantry(lobby: RtsLobby, army: Army, codex: Codex) -> list[Option]:
    left = _unspent(lobby, army, codex)
    return [
        Option(f"{unit.name}{suffix} · {unit.points}", f"{int(bool(suffix))}{unit.name}")
        for suffix in (" miner", "")
        for unit in codex.units_of(army.faction)
        if unit.can_mine and unit.points <= left
    ]
