"""What was made of a roster."""

from msgspec import Struct

from rules.fighters.model import Fighter


class Conversion(Struct, frozen=True):
    """Of a characteristic or a weapon."""

    name: str
    read: str
    became: str


class Character(Struct, frozen=True):
    name: str
    """In full; the fighter's may be shortened."""
    fighter: Fighter
    """It has no class yet if it is to be placed by how it fares (F11)."""
    matched: dict[str, str]
    """The roster's name for an item, to the armoury's or to the save that it gives."""
    left_out: tuple[str, ...]
    special_rules: tuple[str, ...]
    """All are left out."""
    notes: tuple[str, ...]
    unit: str = ""
    """The squad that it leads."""
    characteristics: tuple[Conversion, ...] = ()
    weapons: tuple[Conversion, ...] = ()
    """Those that were built from their own profiles."""
    profiled: tuple[str, ...] = ()
    """The names in `matched` that are among those, and owe the armoury only their price."""
    keywords_left_out: dict[str, tuple[str, ...]] = {}
    """By weapon."""
    figures_left_out: tuple[str, ...] = ()
    reason: str = ""
    """Why its figures were changed, if they were."""

    def conversions(self) -> dict[str, list[str]]:
        """What was read and what it became, for the player, by heading."""
        lines = {
            "Profile": [f"{c.name} {_arrow(c.read, c.became)}" for c in self.characteristics],
            "Weapons": [f"{w.name}: {w.read} → {w.became}" for w in self.weapons],
            "Wargear": [
                _arrow(theirs, ours)
                for theirs, ours in self.matched.items()
                if theirs not in self.profiled
            ],
        }
        return {heading: entries for heading, entries in lines.items() if entries}

    def omissions(self) -> dict[str, list[str]]:
        """What has no effect in a duel, for the player, by heading."""
        keywords = dict.fromkeys(each for lost in self.keywords_left_out.values() for each in lost)
        lines = {
            "Left out": [*self.left_out],
            "Figures left out": [*self.figures_left_out],
            "Weapon keywords left out": [*keywords],
            "Special rules left out": [*self.special_rules],
        }
        found = {heading: entries for heading, entries in lines.items() if entries}
        return found or {"Left out": ["nothing"]}

    def report(self) -> dict[str, str]:
        """Both of those and the notes, a line for each heading."""
        lists = self.conversions() | self.omissions()
        lines = {heading: "; ".join(entries) for heading, entries in lists.items()}
        return lines | {"Notes": " ".join(self.notes)} if self.notes else lines


class Skipped(Struct, frozen=True):
    name: str
    reason: str


class Roster(Struct, frozen=True):
    name: str
    system: str
    characters: tuple[Character, ...]
    skipped: tuple[Skipped, ...]
    read_as: str = ""
    """The edition that its profiles are like, if its own is not one that we know."""
    typed_as: str = ""
    """For a datasheet that was typed in, the key of its edition's layout."""


def _arrow(theirs: str, ours: str) -> str:
    return theirs if theirs.casefold() == ours.casefold() else f"{theirs} → {ours}"
