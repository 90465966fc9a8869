"""Weight classes (F6)."""

from collections.abc import Iterator
from typing import NamedTuple

from rules import names
from rules.combat.checks import NEVER
from rules.fighters.catalogue import FighterUpgrade, Item
from rules.fighters.model import Weight

MOST_POINTS = 250


class WeightClass(NamedTuple):
    key: Weight
    most_points: int
    price_cap: int = MOST_POINTS
    banned_types: tuple[str, ...] = ()
    banned_mounts: tuple[str, ...] = ()
    most_weapons: int | None = None
    best_armour: int = 2
    allows_invulnerable: bool = True
    actions: int = 1
    may_charge_and_fight: bool = True

    @property
    def title(self) -> str:
        return self.key.title()

    @property
    def limits(self) -> str:
        """The class's rules in a few words."""
        mounts = [mount.lower() for mount in self.banned_mounts]
        rules = {
            "Two actions a turn": self.actions > 1,
            f"Nothing above {self.price_cap} points": self.price_cap < MOST_POINTS,
            f"No {' or '.join(self.banned_types)} weapons": self.banned_types,
            f"{self.most_weapons} bought weapons at most": self.most_weapons,
            f"No {' or '.join(mounts)}": mounts,
            f"Armour {self.best_armour}+ at best": self.best_armour > 2,
            "No invulnerable save": not self.allows_invulnerable,
            "Cannot charge and fight in one turn": not self.may_charge_and_fight,
        }
        return " ".join(f"{rule}." for rule, applies in rules.items() if applies)


CLASSES: dict[Weight, WeightClass] = {
    "skull": WeightClass(
        "skull",
        90,
        price_cap=20,
        banned_types=("Assault", "Heavy"),
        banned_mounts=("Bike",),
        best_armour=3,
        allows_invulnerable=False,
        actions=2,
    ),
    "plasteel": WeightClass("plasteel", 140, price_cap=35, banned_types=("Assault", "Heavy")),
    "ceramite": WeightClass("ceramite", 200, banned_types=("Heavy",), may_charge_and_fight=False),
    "titan": WeightClass(
        "titan",
        MOST_POINTS,
        banned_mounts=("Bike", "Flight"),
        most_weapons=2,
        may_charge_and_fight=False,
    ),
}


class Load(NamedTuple):
    """What the classes look at."""

    points: int
    issued: list[Item]
    bought: list[Item]
    upgrades: list[FighterUpgrade]
    armour: int
    invulnerable: int


def breaches(load: Load, weight: WeightClass) -> Iterator[str]:
    """Each limit of the class, other than points, that the load breaks."""
    items = load.issued + load.bought
    prices = [(item.name, item.points or 0) for item in items if "Bike" not in item.keywords]
    prices += [(f"the {names.spoken(u.key)} upgrade", u.points) for u in load.upgrades]
    for name, price in prices:
        if price > weight.price_cap:
            yield f"{name} costs more than {weight.price_cap} points"
    for item in items:
        if item.type in weight.banned_types:
            yield f"{item.name} is {names.with_article(item.type)} weapon"
        if any(mount in item.keywords for mount in weight.banned_mounts):
            yield f"{item.name} is not allowed"
    weapons = sum(item.kind in ("melee", "gun") for item in load.bought)
    if weight.most_weapons is not None and weapons > weight.most_weapons:
        yield f"it has bought {weapons} weapons, and {weight.most_weapons} is the limit"
    if load.armour < weight.best_armour:
        yield f"its armour is better than {weight.best_armour}+"
    if load.invulnerable < NEVER and not weight.allows_invulnerable:
        yield "it has an invulnerable save"


def weigh(load: Load) -> tuple[Weight | None, list[str]]:
    """The lightest class that takes the load, and why each lighter one of its price does not."""
    reasons: list[str] = []
    for weight in CLASSES.values():
        if load.points <= weight.most_points:
            broken = list(dict.fromkeys(breaches(load, weight)))
            if not broken:
                return weight.key, reasons
            reasons.append(f"Not {weight.title}: {'; '.join(broken)}.")
    return None, reasons
