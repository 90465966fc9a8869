"""Fighter files on the command line."""

from pathlib import Path
from typing import Annotated

import typer

from cli.output import AsJson, print_json, read_file
from cli.packs import PackFile, load_rules
from formats import fighter_file
from rules.errors import BadInput
from rules.fighters import summary
from rules.fighters.assembly import Appraisal, assemble
from rules.fighters.catalogue import Catalogue, label_of
from rules.fighters.idle import idle_purchases
from rules.fighters.model import Fighter
from tactics.duel.placement import placed


def _read(path: Path, catalogue: Catalogue) -> Appraisal:
    found = fighter_file.read(read_file(path, fighter_file.SIZE_LIMIT), catalogue)
    if found.fighter and found.fighter.placed and not found.problems:
        return found._replace(fighter=placed(found.fighter))
    return found


def load_fighter(name: str, catalogue: Catalogue) -> Fighter:
    """From a file, or else a ready-made one."""
    path = Path(name[:255])
    if not (path.is_file() or path.suffix.lower() == ".toml"):
        return assemble(catalogue.ready_made(name), catalogue)
    _, fighter, problems, _ = _read(path, catalogue)
    if problems or fighter is None:
        raise BadInput(f"{name} is not a legal fighter:", *problems)
    return fighter


def check_fighter(
    file: Annotated[Path, typer.Argument(help="A fighter file.")],
    pack: PackFile = None,
    as_json: AsJson = False,
) -> None:
    """Check a fighter file and list every problem. Exits with 1 if it is illegal."""
    catalogue = load_rules(pack).catalogue
    build, fighter, problems, fights_up = _read(file, catalogue)
    idle = idle_purchases(build, catalogue) if fighter and not fighter.imported else []
    notes = fights_up + [f"{label_of(name)} adds nothing to the rest." for name in idle]
    if as_json:
        points, weight = (fighter.points, fighter.weight) if fighter else (None, None)
        print_json(
            {
                "name": build.name,
                "points": points,
                "class": weight,
                "problems": problems,
                "notes": notes,
            }
        )
    else:
        if fighter:
            print(f"{fighter.name}: {summary.title(fighter)}")
            print(f"{summary.stat_line(fighter)}, {summary.saves(fighter)}")
            notes[:0] = [f"{w.label}: {summary.weapon_profile(w)}" for w in fighter.weapons]
            notes[:0] = [*summary.gear_labels(fighter), *map(summary.extra_label, fighter.extras)]
        print(*(f"  {note}" for note in notes), *(f"Problem: {p}" for p in problems), sep="\n")
    raise typer.Exit(1 if problems else 0)
