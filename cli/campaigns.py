"""Campaigns on the command line."""

from pathlib import Path
from statistics import median_low
from typing import Annotated, get_args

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
Teams = Annotated[
    str | None, typer.Option(help="Each faction's team, such as 1,2,1,2. Default: no teams.")
]
MapFile = Annotated[Path | None, typer.Option("--map", help="Save the last game's map as a PNG.")]


def simulate_rts(
    factions: Factions = "Space Marines,Orks",
    players: Players = None,
    games: Games = 10,
    seed: Seed = 0,
    start: StartName = "classic",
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
        layout=names.find(layout, layouts.LAYOUTS, str, "layout"),
        turn_limit=turn_limit,
    )
    team_numbers = presets.read_teams(teams) if teams else ()
    commanders = [COMMANDERS[level] for level in levels]
    wins, conquests, turns = [0] * len(sides), [0] * len(sides), []
    draws = 0
    for number in with_progress(games, "Campaigning"):
        setup = presets.make_setup(options, book, sides, f"{seed}:{number}", team_numbers)
        dice, own_dice = seeded(seed, f"dice:{number}"), seeded(seed, f"whim:{number}")
        orders = []
        for campaign, seat, order, _ in play(setup, commanders, dice, own_dice):  # noqa: B007
            orders += [(seat, order)] if order and seat is not None else []
        turns.append(max(player.turns for player in campaign.world.players))
        winners = game.standings(campaign).winners
        draws += not winners
        for winner in winners:
            wins[winner] += 1
            conquests[winner] += bool(campaign.result and campaign.result.reason == "conquest")

    labels = [f"{side} ({level})" for side, level in zip(sides, levels, strict=True)]
    if as_json:
        print_json({"wins": wins, "draws": draws, "turns": turns, "conquests": conquests})
    else:
        for seat, label in enumerate(labels):
            tally = f"{wins[seat]}, {conquests[seat]} by conquest"
            print(f"{wins[seat] / games:6.1%}  Seat {seat + 1}, {label}, wins ({tally})")
        print(f"{draws / games:6.1%}  Draws ({draws})")
        print(f"Turns: {min(turns)} to {max(turns)}, median {median_low(turns)}")
    if record:
        save_record(record, setup, labels, seed, games - 1, orders)
    if map_file:  # Last, so that a path that cannot be written does not cost the results.
        _save_map(map_file, campaign, [level.title() for level in levels])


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
