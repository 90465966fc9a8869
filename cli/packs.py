"""The --pack option."""

from pathlib import Path
from typing import Annotated

import typer

from cli.output import read_file
from formats.house_rules import builtin, reading
from rules.errors import BadInput
from rules.ruleset import Ruleset, standard

PackFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help='House rules to play by, or "balanced".')
]


def load_rules(path: Path | None) -> Ruleset:
    if path is None:
        return standard()
    # A file of that name was read before there were Balanced rules, so it still is.
    if str(path).casefold() == "balanced" and not path.is_file():
        return builtin.balanced()
    data = read_file(path, reading.SIZE_LIMIT)
    try:
        return reading.read(data)
    except BadInput as error:
        raise BadInput(f"{path} is not a usable pack:", *error.problems) from None
