"""Checking a game's record."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from cli.output import AsJson, print_json, read_file, write_file
from formats import record_file
from referee import records
from referee.shapes import Order, Setup

RecordFile = Annotated[Path | None, typer.Option(help="Save the last game's record as JSON.")]


def verify(
    file: Annotated[Path, typer.Argument(help="A game's record.")], as_json: AsJson = False
) -> None:
    """Replay a record. Exits with 1, naming the first altered die, order or result."""
    data = record_file.unpacked(read_file(file, records.SIZE_LIMIT), records.SIZE_LIMIT)
    record, dice, problem = records.read(data), 0, None
    replayed = records.is_replayable(record)
    try:
        dice = records.verify(record)
    except records.Altered as altered:
        problem = str(altered)
    if as_json:
        facts = {
            "dice": dice,
            "replayed": replayed,
            "commitment": record.commitment,
            "seal": record.seal,
        }
        print_json({"ok": problem is None, "problem": problem, **facts})
    elif problem:
        print(f"ALTERED. {problem}")
    else:
        rest = (
            "as do all orders and results"
            if replayed
            else "but it is from newer rules, so it was not replayed"
        )
        print(f"All {dice} dice check out, {rest}.")
        print(f"Compare with Discord:\n  commitment {record.commitment}\n  seal {record.seal}")
    raise typer.Exit(1 if problem else 0)


def save_record(
    path: Path,
    setup: Setup,
    names: Sequence[str],
    seed: int,
    number: int,
    orders: Iterable[tuple[int, Order]],
) -> None:
    """A simulation's secret is its seed, and each game's salt is its number."""
    write_file(path, records.of_simulation(setup, names, str(seed).encode(), str(number), orders))
