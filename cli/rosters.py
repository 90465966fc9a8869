"""Army lists on the command line."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from cli.output import AsJson, print_json, read_file
from formats.rosters import reader, unpack
from formats.rosters.model import Character
from rules.fighters import summary
from rules.names import count


def import_roster(
    file: Annotated[Path, typer.Argument(help="A BattleScribe .ros or .rosz file.")],
    as_json: AsJson = False,
) -> None:
    """List a roster's characters, and what each would fight with."""
    roster = reader.read(read_file(file, unpack.SIZE_LIMIT))
    if as_json:
        characters = [_fields(character) for character in roster.characters]
        print_json({"characters": characters, "skipped": msgspec.to_builtins(roster.skipped)})
        return
    print(f"{roster.name} ({roster.system}): {count(len(roster.characters), 'character')}")
    for character in roster.characters:
        fighter = character.fighter
        print(f"\n{summary.title(fighter)}")
        print(f"  {summary.stat_line(fighter)}, {summary.saves(fighter)}")
        for heading, line in character.report().items():
            print(f"  {heading}: {line}")
    for skipped in roster.skipped:
        print(f"\nSkipped {skipped.name}: {skipped.reason}")


def _fields(character: Character) -> dict[str, object]:
    fighter = character.fighter
    return {
        "name": character.name,
        "points": fighter.points,
        **summary.stats(fighter),
        "saves": summary.saves(fighter),
        "class": fighter.weight,
        "matched": character.matched,
        "left_out": character.left_out,
        "special_rules": character.special_rules,
        "notes": character.notes,
    }
