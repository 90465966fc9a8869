"""What the terminal commands have in common."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import BadInput

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Failure(Exception):
    """Ends the program with this message and exit code 1. BadInput ends it with 2."""


def print_json(value: object) -> None:
    print(json.dumps(value))


def with_progress(total: int, doing: str) -> Iterable[int]:
    from rich.console import Console  # Slow to import, and the bot has no use for it.
    from rich.progress import track

    hidden = not sys.stderr.isatty()
    return track(range(total), doing, console=Console(stderr=True), transient=True, disable=hidden)


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
