"""The exact chances of the rolls that `rules.combat.rolls` makes."""

from functools import cache
from itertools import product

from rules.combat.checks import AUTOMATIC, NEVER, Check
from rules.combat.rolls import Piercing

FACES = range(1, 7)


@cache
def of_check(check: Check) -> float:
    if check.needed <= AUTOMATIC or check.needed >= NEVER:
        return float(check.needed <= AUTOMATIC)
    again = (7 - (check.second_needed or check.needed)) / 6
    return sum(again if check.rerolls(face) else face >= check.needed for face in FACES) / 6


@cache
def of_face(check: Check, face: int) -> float:
    """That the die ends on this face; 0 if no die is rolled."""
    if check.needed <= AUTOMATIC or check.needed >= NEVER:
        return 0
    return (not check.rerolls(face)) / 6 + sum(map(check.rerolls, FACES)) / 36


@cache
def of_piercing(piercing: Piercing) -> tuple[float, float]:
    """Of a glancing hit, and of a penetrating one."""
    chance = {"none": 0.0, "glance": 0.0, "penetration": 0.0}
    throws = list(product(FACES, repeat=2 if piercing.two_dice or piercing.best_of_two else 1))
    for faces in throws:
        total = sum(faces) if piercing.two_dice else max(faces)
        extras = range(1, piercing.six_adds + 1) if 6 in faces and piercing.six_adds else range(1)
        for extra in extras:
            chance[piercing.result(total + extra, 6 in faces)] += 1 / len(throws) / len(extras)
    tries = 1 + chance["none"] * piercing.reroll
    return chance["glance"] * tries, chance["penetration"] * tries
