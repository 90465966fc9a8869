"""Army lists on the command line."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from msgspec.structs import replace

from cli.output import AsJson, print_json, read_file
from formats.rosters import reader, unpack
from formats.rosters.model import Character
from rules.fighters import summary
from rules.names import count
from tactics.duel.placement import placed


def import_roster(
    file: Annotated[Path, typer.Argument(help="An army list: .ros, .rosz or .json.")],
    as_json: AsJson = False,
) -> None:
    """List a roster's characters, and what each would fight with."""
    roster = reader.read(read_file(file, unpack.SIZE_LIMIT))
    characters = [replace(each, fighter=placed(each.fighter)) for each in roster.characters]
    if as_json:
        skips = msgspec.to_builtins(roster.skipped)
        print_json({"characters": [_fields(each) for each in characters], "skipped": skips})
        return
    print(f"{roster.name} ({roster.system}): {count(len(roster.characters), 'character')}")
    if roster.read_as:
        print(f"By its profiles, it is read as {roster.read_as}.")
    for character in characters:
        fighter = character.fighter
        named = "" if fighter.name == fighter.base else f"{fighter.name}: "
        print(f"\n{named}{summary.title(fighter)}")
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
        "placed": fighter.placed,
        "weapons": [weapon.name for weapon in fighter.weapons],
        "matched": character.matched,
        "left_out": character.left_out,
        "keywords_left_out": character.keywords_left_out,
        "special_rules": character.special_rules,
        "notes": character.notes,
    }
