"""Fighters whose gear is spelt out here, so that no retuning of the armoury moves a test."""

from random import Random

from msgspec.structs import replace

from rules.combat.weapons import Weapon
from rules.fighters.model import Extra
from tests.rules.duel.bouts import fighter, walker

SWORD = Weapon("Sword", ap=3)
CLAW = Weapon("Claw", strength="x2", ap=2)
PISTOL = Weapon("Pistol", "Pistol", "4", 5)
CANNON = Weapon("Cannon", "Assault", "8", 3, shots=2, hands=2)


def armed(*weapons, extras=(), traits=(), armour=4, ward=7, psyker=False, **profile):
    return replace(
        fighter(**{"a": 3, "w": 3} | profile),
        weapons=weapons,
        extras=tuple(map(Extra, extras)),
        traits=traits,
        armour=armour,
        ward=ward,
        psyker=psyker,
    )


def machine(*weapons, **profile):
    return replace(walker(**{"a": 2, "w": 3, "s": 6} | profile), weapons=weapons)


class QuickDice(Random):
    def roll(self, sides=6):
        return int(self.random() * sides) + 1
