"""A lobby's options in words: how it is won, how long it takes, and the presets' menu."""

from cogs.games.status import PACES, pace_terms
from cogs.games.words import rules_name
from cogs.rts.lobby import preview
from cogs.ui.card import Option
from referee.game import Game
from referee.kinds.rts import lobby_teams
from referee.kinds.rts.lobby_options import pace_for
from referee.lobbies import RtsLobby
from referee.pace import Pace
from referee.timing.clocks import ALLOWANCES, DAY, HOUR, MINUTE
from rules.names import count
from rules.rts import presets
from rules.rts.codex import Codex
from rules.rts.deployment import FEWEST_PLAYERS
from rules.rts.map import layout
from rules.rts.presets import PRESETS, RECOMMENDED, CampaignOptions, Start
from rules.rts.skirmish import scoring

STARTS: dict[Start, str] = {
    "classic": "One building and a few miners",
    "quick": "The same, with a large pool to reach the fighting sooner",
    "skirmish": "An army and a working mine at once. Hold the contested mines to win",
}
TEAMS = {
    lobby_teams.NONE: "No teams",
    lobby_teams.PAIRS: "Two teams",
    lobby_teams.PEOPLE: "People against computers",
}
_ABOUT_TEAMS = {
    lobby_teams.NONE: "Everyone fights everyone",
    lobby_teams.PAIRS: "Each player can then change sides",
    lobby_teams.PEOPLE: "All the people are allies",
}
_UNITS = (("month", 30 * DAY, 3), ("week", 7 * DAY, 3), ("day", DAY, 2), ("hour", HOUR, 2))
"""Each is used from that many of it upwards."""


def summary(game: Game, lobby: RtsLobby, codex: Codex) -> list[str]:
    options = lobby.options
    start = {"classic": "Classic start", "quick": "Quick start", "skirmish": "Skirmish"}
    turns = "turns together" if lobby.together else "one turn after another"
    return [
        f"**{start[options.start]} · {turns} · {rules_name(game)}**",
        _goal(game, lobby, codex),
        f"-# ⏱️ {length(game, options, game.timing.pace, codex).capitalize()}{_at_pace(game)}.",
    ]


def small_print(game: Game, lobby: RtsLobby, codex: Codex) -> str:
    parts = [
        f"+{codex.economy.quick_start_bonus} points" if lobby.quick else "",
        layout.in_use(preview.setup_of(game, lobby, codex)).name,
        "players place the mines" if lobby.players_place_mines else "",
        f"{count(lobby.turn_limit, 'turn')}, then the best score wins",
        _duels(lobby),
        pace_terms(game),
    ]
    return f"-# {' · '.join(filter(None, parts))}"


def preset_menu(game: Game, codex: Codex) -> list[Option]:
    return [
        Option(
            f"{preset.name}{' (recommended)' if key == RECOMMENDED else ''}",
            key,
            f"{length(game, preset.options, pace_for(preset, game), codex).capitalize()}. "
            f"{preset.summary}",
        )
        for key, preset in PRESETS.items()
    ]


def preset_prompt(lobby: RtsLobby) -> str:
    """It recommends nothing to those who have already chosen that start."""
    best = PRESETS[RECOMMENDED]
    is_chosen = lobby.options.start == best.options.start
    return "Ways to play" if is_chosen else f"Ways to play (try {best.name})"


def team_menu(lobby: RtsLobby) -> list[Option]:
    """None is marked for three teams, which it does not offer."""
    by_number = {0: lobby_teams.NONE, 2: lobby_teams.PAIRS}.get(len(set(lobby.teams)))
    chosen = lobby_teams.PEOPLE if lobby.against_computers else by_number
    return [Option(label, key, _ABOUT_TEAMS[key], key == chosen) for key, label in TEAMS.items()]


def length(game: Game, options: CampaignOptions, pace: Pace, codex: Codex) -> str:
    """Such as "about 10 rounds, up to 10 days": the most that they take if nobody misses a move."""
    rounds = presets.typical_rounds(options, codex)
    text = f"about {count(rounds, 'round')}"
    if pace == "none":
        return text
    # Computers take no time, and a lobby of one is still waiting for somebody.
    people = len(game.people) if game.computers else max(FEWEST_PLAYERS, len(game.people))
    moves = rounds if options.together else rounds * people
    return f"{text}, up to {_span(moves * ALLOWANCES[pace])}"


def _at_pace(game: Game) -> str:
    return "" if game.timing.pace == "none" else f" at {PACES[game.timing.pace]}"


def _span(seconds: int) -> str:
    for name, unit, least in _UNITS:
        if seconds >= least * unit:
            return count(round(seconds / unit), name)
    return count(seconds // MINUTE, "minute")


def _goal(game: Game, lobby: RtsLobby, codex: Codex) -> str:
    if not lobby.skirmish:
        return "Mine, build, and destroy every enemy home base."
    setup = preview.setup_of(game, lobby, codex)
    target = scoring.target_with(setup, layout.in_use(setup).contested)
    return f"Each ringed mine that you hold scores 1 a round. First to {target} wins."


def _duels(lobby: RtsLobby) -> str:
    if not lobby.duels:
        return "no duels between champions"
    who = "champions and sergeants" if lobby.leaders_duel else "champions"
    return f"{who} may fight {count(lobby.duels, 'duel')} in all"
