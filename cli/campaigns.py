"""Campaigns on the command line."""

from pathlib import Path
from statistics import median_low
from typing import Annotated

import typer

from cli.duels import Games, Seed
from cli.output import AsJson, print_json, with_progress, write_file
from cli.packs import PackFile, load_rules
from cli.records import RecordFile, save_record
from rules import names
from rules.dice import seeded
from rules.errors import BadInput
from rules.rts import codex, deployment, editions, game
from rules.rts.deployment import FEWEST_PLAYERS, MOST_PLAYERS
from rules.rts.state import Campaign, Setup
from tactics.rts.computers import COMMANDERS, play

Factions = Annotated[str, typer.Option(help="Two to four, with commas between.")]
Players = Annotated[
    str | None,
    typer.Option(help=f"One for each faction: {' or '.join(COMMANDERS)}. Default: all easy."),
]
Start = Annotated[str, typer.Option(help="classic, or quick for a larger starting pool.")]
TurnLimit = Annotated[int, typer.Option(min=1, help="Turns each, after which most points wins.")]
MapFile = Annotated[Path | None, typer.Option("--map", help="Save the last game's map as a PNG.")]


def simulate_rts(
    factions: Factions = "Space Marines,Orks",
    players: Players = None,
    games: Games = 10,
    seed: Seed = 0,
    start: Start = "classic",
    turn_limit: TurnLimit = 100,
    map_file: MapFile = None,
    pack: PackFile = None,
    record: RecordFile = None,
    as_json: AsJson = False,
) -> None:
    """Play many campaigns between computer players."""
    book = load_rules(pack).codex
    sides, levels = _seats(book, factions, players)
    quick = names.find(start, ("classic", "quick"), str, "start") == "quick"
    book = book.only(sides)
    armies = tuple(deployment.default_army(book, side) for side in sides)
    commanders = [COMMANDERS[level] for level in levels]
    wins, conquests, turns = [0] * len(sides), [0] * len(sides), []
    for number in with_progress(games, "Campaigning"):
        setup = Setup(
            book, armies, f"{seed}:{number}", quick, turn_limit=turn_limit, edition=editions.LATEST
        )
        dice, own_dice = seeded(seed, f"dice:{number}"), seeded(seed, f"whim:{number}")
        orders = []
        for campaign, seat, order, _ in play(setup, commanders, dice, own_dice):  # noqa: B007
            orders += [(seat, order)] if order and seat is not None else []
        turns.append(max(player.turns for player in campaign.world.players))
        if (result := campaign.result) and result.winner is not None:
            wins[result.winner] += 1
            conquests[result.winner] += result.reason == "conquest"

    labels = [f"{side} ({level})" for side, level in zip(sides, levels, strict=True)]
    draws = games - sum(wins)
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
