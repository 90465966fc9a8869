"""Campaigns on the command line."""

from pathlib import Path
from statistics import median_low
from typing import Annotated, Any, NamedTuple, get_args

import typer

from cli.duels import Games, Seed
from cli.output import AsJson, print_json, with_progress, write_file
from cli.packs import PackFile, load_rules
from cli.records import RecordFile, save_record
from rules import names
from rules.dice import seeded
from rules.errors import BadInput
from rules.rts import codex, game, presets
from rules.rts.deployment import FEWEST_PLAYERS, MOST_PLAYERS
from rules.rts.events import Attacked
from rules.rts.map import layouts
from rules.rts.state import Campaign
from tactics.rts.computers import COMMANDERS, play

Factions = Annotated[str, typer.Option(help="Two to four, with commas between.")]
Players = Annotated[
    str | None,
    typer.Option(help=f"One for each faction: {' or '.join(COMMANDERS)}. Default: all easy."),
]
StartName = Annotated[
    str, typer.Option(help="classic; quick, for a larger pool; or skirmish, for an army at once.")
]
LayoutName = Annotated[str, typer.Option(help=f"The map: {', '.join(layouts.LAYOUTS)}.")]
TurnLimit = Annotated[
    int | None,
    typer.Option(min=1, help="Turns each, then the best score wins. Default: 100; skirmish, 15."),
]
TurnOrder = Annotated[
    str, typer.Option("--turns", help="alternate, or together for everyone to plan at once.")
]
Teams = Annotated[
    str | None, typer.Option(help="Each faction's team, such as 1,2,1,2. Default: no teams.")
]
MapFile = Annotated[Path | None, typer.Option("--map", help="Save the last game's map as a PNG.")]


class _Played(NamedTuple):
    winners: tuple[int, ...]
    by_conquest: bool
    turns: int
    scores: list[int]
    first_blood: int | None
    """The turn in which a model was first slain."""


def simulate_rts(
    factions: Factions = "Space Marines,Orks",
    players: Players = None,
    games: Games = 10,
    seed: Seed = 0,
    start: StartName = "classic",
    turn_order: TurnOrder = "alternate",
    teams: Teams = None,
    layout: LayoutName = layouts.DEFAULT,
    turn_limit: TurnLimit = None,
    map_file: MapFile = None,
    pack: PackFile = None,
    record: RecordFile = None,
    as_json: AsJson = False,
) -> None:
    """Play many campaigns between computer players."""
    book = load_rules(pack).codex
    sides, levels = _seats(book, factions, players)
    options = presets.CampaignOptions(
        names.find(start, get_args(presets.Start), str, "start"),
        together=names.find(turn_order, ("alternate", "together"), str, "turns") == "together",
        layout=layouts.named(layout),
        turn_limit=turn_limit,
    )
    team_numbers = presets.read_teams(teams) if teams else ()
    commanders = [COMMANDERS[level] for level in levels]
    results = []
    for number in with_progress(games, "Campaigning"):
        setup = presets.make_setup(options, book, sides, f"{seed}:{number}", team_numbers)
        dice, own_dice = seeded(seed, f"dice:{number}"), seeded(seed, f"whim:{number}")
        orders, first_blood, turn = [], None, 1
        for campaign, seat, order, events in play(setup, commanders, dice, own_dice):
            orders += [(seat, order)] if order and seat is not None else []
            if any(isinstance(event, Attacked) and event.slain for event in events):
                first_blood = first_blood or turn
            turn = campaign.world.turn
        results.append(_result_of(campaign, first_blood))

    labels = [f"{side} ({level})" for side, level in zip(sides, levels, strict=True)]
    figures = _figures(results, len(sides), setup.skirmish)
    if as_json:
        print_json(figures)
    else:
        _print_figures(figures, labels, team_numbers)
    if record:
        save_record(record, setup, labels, seed, games - 1, orders)
    if map_file:  # Last, so that a path that cannot be written does not cost the results.
        _save_map(map_file, campaign, [level.title() for level in levels])


def _result_of(campaign: Campaign, first_blood: int | None) -> _Played:
    players, result = campaign.world.players, campaign.result
    return _Played(
        game.standings(campaign).winners,
        result is not None and result.reason == "conquest",
        max(player.turns for player in players),
        [player.score for player in players],
        first_blood,
    )


def _figures(results: list[_Played], seats: int, is_skirmish: bool) -> dict[str, Any]:
    """Each of a winning team's seats counts a win."""
    won = [[each for each in results if seat in each.winners] for seat in range(seats)]
    figures = {
        "wins": [len(games) for games in won],
        "draws": sum(not each.winners for each in results),
        "turns": [each.turns for each in results],
        "conquests": [sum(each.by_conquest for each in games) for games in won],
    }
    if is_skirmish:
        figures["scores"] = [each.scores for each in results]
        figures["first_blood"] = [each.first_blood for each in results]
    return figures


def _print_figures(figures: dict[str, Any], labels: list[str], teams: tuple[int, ...]) -> None:
    turns, draws = figures["turns"], figures["draws"]
    for seat, label in enumerate(labels):
        wins, team = figures["wins"][seat], f", team {teams[seat]}" if teams else ""
        tally = f"{wins}, {figures['conquests'][seat]} by conquest"
        print(f"{wins / len(turns):6.1%}  Seat {seat + 1}, {label}{team}, wins ({tally})")
    print(f"{draws / len(turns):6.1%}  Draws ({draws})")
    print(f"Turns: {min(turns)} to {max(turns)}, median {median_low(turns)}")
    if bloody := [turn for turn in figures.get("first_blood", ()) if turn]:
        print(f"First blood: turn {min(bloody)} to {max(bloody)}, median {median_low(bloody)}")


def _seats(book: codex.Codex, factions: str, players: str | None) -> tuple[list[str], list[str]]:
    """Each seat's faction, and its player's level."""
    sides = [book.faction(name).name for name in factions.split(",")]
    if not FEWEST_PLAYERS <= len(sides) <= MOST_PLAYERS:
        raise BadInput(
            f"A campaign needs {FEWEST_PLAYERS} to {MOST_PLAYERS} factions, "
            f"and --factions names {len(sides)}."
        )
    wanted = ["easy"] * len(sides) if players is None else players.split(",")
    if len(wanted) != len(sides):
        raise BadInput(
            f"--factions names {len(sides)} and --players names {len(wanted)}. "
            "Give one player for each faction."
        )
    return sides, [names.find(name, COMMANDERS, str, "player") for name in wanted]


def _save_map(path: Path, campaign: Campaign, players: list[str]) -> None:
    from render.rts import draw_map

    write_file(path, draw_map(game.view(campaign, None), players))
