"""Keywords on the campaign's map, where battlefield duels use them too (H8).

Those that shape an attack are hooks, and some stand for others.
"""

from dataclasses import dataclass
from functools import lru_cache

from rules.combat.attack import COMMON, Attack, Hooks
from rules.combat.checks import ONES
from rules.combat.weapons import Weapon

IMPLIES = {
    "Barrage": ("Pinning", "Homing"),
    "Beast": ("Fleet", "Sure-footed"),
    "Bike": ("Relentless",),
    "Cavalry": ("Fleet", "Sure-footed"),
    "Daemon": ("Fear",),
    "Flying Monstrous Creature": ("Relentless", "Monster", "Flies"),
    "Jet Pack Infantry": ("Relentless",),
    "Jump Infantry": ("Flies",),
    "Monstrous Creature": ("Relentless", "Monster"),
    "Skimmer": ("Flies",),
    "Slow and Purposeful": ("Relentless",),
    "Sniper": ("Pinning", "Rending"),
    "Template": ("Ignores Cover",),
    "Walker": ("Relentless",),
}
"""For keywords and unit types alike (C12, C13)."""

ON_UNITS = (
    *("And They Shall Know No Fear", "Battle Focus", "Counter-attack", "Daemon"),
    *("Daemonic Instability", "Dodge", "Fear", "Fearless", "Fleet", "Furious Charge"),
    *("Hammer of Wrath", "Hit and Run", "Independent Character", "Mob Rule", "Move Through Cover"),
    *("Multi-tracker", "Preferred Enemy", "Psyker", "Quantum Shielding", "Rage"),
    *("Reanimation Protocols", "Relentless", "Rending", "Shrouded", "Slow and Purposeful", "Smash"),
    *("Stealth", "Stubborn", "Supporting Fire", "Swarms", "Synapse", "Zealot"),
)
"""The keywords that have an effect on a unit. Those of weapons are in ON_ATTACK."""


@dataclass(slots=True)
class MapAttack(Attack):
    blast: int = 0
    """The inches across its marker."""
    barrage: bool = False
    needs_sight: bool = True
    ignores_cover: bool = False
    pins: bool = False
    lance: bool = False
    melta: bool = False
    tesla: bool = False
    strength_against_armour: int = 0
    witchfire: bool = False
    extra_attacks: int = 0
    big_targets_only: bool = False
    concussive: bool = False
    force: bool = False
    one_use: bool = False
    specialist: bool = False
    two_handed: bool = False

    def pairs_with(self, other: "MapAttack") -> bool:
        """Whether the two weapons together give an extra attack (C7)."""
        return not (self.two_handed or other.two_handed) and self.specialist == other.specialist


ON_ATTACK = Hooks[MapAttack](COMMON.by_keyword)


def _switch(keyword: str, flag: str) -> None:
    """For a keyword that only tells the phase in which it matters that it is there."""
    ON_ATTACK.on(keyword)(lambda attack, _: setattr(attack, flag, True))


_switch("Barrage", "barrage")
_switch("Big targets only", "big_targets_only")
_switch("Bladestorm", "rends_on_wound")
_switch("Concussive", "concussive")
_switch("Force", "force")
_switch("Gauss", "six_glances")
_switch("Ignores Cover", "ignores_cover")
_switch("Lance", "lance")
_switch("Master-crafted", "reroll_one_miss")
_switch("Melta", "melta")
_switch("One Use Only", "one_use")
_switch("Pinning", "pins")
_switch("Specialist Weapon", "specialist")
_switch("Tesla", "tesla")
_switch("Two-handed", "two_handed")
_switch("Witchfire", "witchfire")


@ON_ATTACK.on("+1 A")
def _one_more_attack(attack: MapAttack, _: int) -> None:
    attack.extra_attacks += 1


@ON_ATTACK.on("Blast")
def _blast(attack: MapAttack, _: int) -> None:
    attack.blast = 3


@ON_ATTACK.on("Large Blast")
def _large_blast(attack: MapAttack, _: int) -> None:
    attack.blast = 5


@ON_ATTACK.on("Fleshbane")
def _fleshbane(attack: MapAttack, _: int) -> None:
    attack.wounds_on = 2


@ON_ATTACK.on("Homing")
def _homing(attack: MapAttack, _: int) -> None:
    attack.needs_sight = False


@ON_ATTACK.on("Preferred Enemy")
def _preferred_enemy(attack: MapAttack, _: int) -> None:
    attack.reroll_hits = max(attack.reroll_hits, ONES)
    attack.reroll_wounds = max(attack.reroll_wounds, ONES)


@ON_ATTACK.on("Rending")
def _rending(attack: MapAttack, _: int) -> None:
    attack.rends_on_wound = True
    attack.six_adds = 3


@ON_ATTACK.on("Smash", "Monster")
def _smash(attack: MapAttack, _: int) -> None:
    attack.ap = min(attack.ap, 2)


@ON_ATTACK.on("Sniper")
def _sniper(attack: MapAttack, _: int) -> None:
    attack.wounds_on = min(attack.wounds_on, 4)
    attack.strength_against_armour = 3


def with_implied(keywords: tuple[str, ...]) -> tuple[str, ...]:
    implied = (other for keyword in keywords for other in IMPLIES.get(keyword, ()))
    return tuple(dict.fromkeys((*keywords, *implied)))


@lru_cache(maxsize=1024)
def map_attack(weapon: Weapon, bearer: tuple[str, ...]) -> MapAttack:
    """The weapon's attack, for a bearer with those keywords. Shared: copy it to change it."""
    attack = MapAttack(weapon.ap, melee=weapon.type == "Melee")
    ON_ATTACK.run(with_implied(weapon.keywords), attack)
    ON_ATTACK.run([k for k in bearer if attack.melee or k == "Preferred Enemy"], attack)
    return attack
