"""What a squad is for, in a word. It is worked out from the unit's data, never from its name."""

from typing import Literal

from rules.combat.map_keywords import with_implied
from rules.rts.codex import Role, UnitType
from rules.rts.field import Field
from rules.rts.state import Squad

SquadRole = Literal[
    "miner", "troops", "elite", "fast", "heavy", "character", "monster", "walker", "tank"
]

_BY_SLOT: dict[Role, SquadRole] = {
    "HQ": "character",
    "Troops": "troops",
    "Elites": "elite",
    "Fast Attack": "fast",
    "Heavy Support": "heavy",
}


def role_of_type(unit: UnitType) -> SquadRole:
    """Its body comes before its slot: a Daemon Prince is a monster, though it is an HQ."""
    keywords = with_implied((*unit.keywords, *unit.types))
    if unit.hull:
        return "walker" if "Walker" in keywords else "tank"
    if "Monster" in keywords:
        return "monster"
    return "character" if "Independent Character" in keywords else _BY_SLOT[unit.role]


def role_of(field: Field, squad: Squad) -> SquadRole:
    """A character who joins a squad does not change it."""
    first = squad.models[0]
    return "miner" if first.mining else role_of_type(field.unit_type(squad.seat, first.unit))
