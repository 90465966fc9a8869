"""The `warherald` command. Discord and SQL load only for the subcommands that need them."""

import asyncio
import io
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated, NoReturn

import typer

from cli import campaigns, duels, fighters, operations, records, rosters
from cli.output import Failure
from rules.errors import Refusal

NO_DEMO = """\
The demo needs one more package. Install it with:
    pip install simcord==3.2.1
In Warherald's own folder, pip install ".[demo]" or ./run demo does the same."""

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
simulate = typer.Typer(help="Play many games between computer players.", no_args_is_help=True)
app.add_typer(simulate, name="simulate")
app.command("fighter")(fighters.check_fighter)
app.command("import")(rosters.import_roster)
app.command("odds")(duels.odds)
app.command("verify")(records.verify)
app.command("backup")(operations.backup)
app.command("restore")(operations.restore)
app.command("doctor")(operations.doctor)
simulate.command("duel")(duels.simulate_duel)
simulate.command("rts")(campaigns.simulate_rts)


@app.callback(invoke_without_command=True)
def warherald(context: typer.Context) -> None:
    """A Discord game master for Warhammer 40,000 fan rules. With no command, it serves Discord."""
    if context.invoked_subcommand is None:
        from cli.serve import serve

        serve()


@app.command()
def demo(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the demo in a browser.")] = True,
    keep: Annotated[bool, typer.Option("--keep", help="Keep its games between runs.")] = False,
) -> None:
    """Play the real bot in a local, simulated Discord. It needs no token."""
    if find_spec("simcord") is None:
        raise Failure(NO_DEMO)
    from cli.demo.session import run_demo

    with suppress(KeyboardInterrupt):
        asyncio.run(run_demo(port, browser, keep))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may have letters that the terminal lacks.
    try:
        app(prog_name="warherald")
    except Refusal as refusal:
        _exit(str(refusal), 2)
    except Failure as failure:
        _exit(str(failure), 1)


def _exit(message: str, code: int) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(code)
