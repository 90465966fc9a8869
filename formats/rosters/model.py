"""What was made of a roster."""

from msgspec import Struct

from rules.fighters.model import Fighter


class Character(Struct, frozen=True):
    name: str
    """In full; the fighter's may be shortened."""
    fighter: Fighter
    matched: dict[str, str]
    left_out: tuple[str, ...]
    special_rules: tuple[str, ...]
    """All are left out."""
    notes: tuple[str, ...]

    def report(self) -> dict[str, str]:
        """Lines for the player, by heading."""
        matched = (
            theirs if theirs.casefold() == ours.casefold() else f"{theirs} → {ours}"
            for theirs, ours in self.matched.items()
        )
        lines = {
            "Matched": "; ".join(matched) or "nothing",
            "Left out": "; ".join(self.left_out) or "nothing",
            "Special rules left out": "; ".join(self.special_rules),
            "Notes": " ".join(self.notes),
        }
        return {heading: line for heading, line in lines.items() if line}


class Skipped(Struct, frozen=True):
    name: str
    reason: str


class Roster(Struct, frozen=True):
    name: str
    system: str
    characters: tuple[Character, ...]
    skipped: tuple[Skipped, ...]
