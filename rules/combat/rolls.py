"""Rolling checks, and the record of what the dice showed."""

from typing import Literal

from msgspec import Struct

from rules.combat.checks import AUTOMATIC, NEVER, Check
from rules.dice import Dice

Purpose = Literal["hit", "parry", "wound", "pierce", "save", "shrug", "jump", "stun", "other"]
Pierced = Literal["none", "glance", "penetration"]


class Die(Struct, frozen=True, array_like=True):
    face: int
    passed: bool
    first: int = 0
    """What it showed before a re-roll."""


class Roll(Struct, frozen=True, array_like=True):
    """A handful of dice thrown for one purpose."""

    purpose: Purpose
    needed: int
    dice: tuple[Die, ...]
    passed: int


class Piercing(Struct, frozen=True, omit_defaults=True):
    """A roll to penetrate armour (C11)."""

    needed: int
    """The total that glances: armour less Strength."""
    two_dice: bool = False
    best_of_two: bool = False
    six_glances: bool = False
    six_adds: int = 0
    """Sides of the die that a 6 adds."""
    reroll: bool = False

    def result(self, total: int, rolled_six: bool) -> Pierced:
        if total > self.needed:
            return "penetration"
        return "glance" if total == self.needed or (rolled_six and self.six_glances) else "none"

    @property
    def possible(self) -> bool:
        return self.result((12 if self.two_dice else 6) + self.six_adds, True) != "none"


_PASSED = tuple(Die(face, True) for face in range(7))
_FAILED = tuple(Die(face, False) for face in range(7))


def roll_die(dice: Dice, check: Check) -> Die:
    face = dice.roll()
    if (check.reroll or check.reroll_successes) and check.rerolls(face):
        return reroll_die(dice, check, face)
    return _PASSED[face] if face >= check.needed else _FAILED[face]


def reroll_die(dice: Dice, check: Check, first: int) -> Die:
    face = dice.roll()
    return Die(face, face >= (check.second_needed or check.needed), first)


def gather(purpose: Purpose, needed: int, thrown: list[Die]) -> Roll:
    return Roll(purpose, needed, tuple(thrown), sum([die.passed for die in thrown]))


def roll_check(dice: Dice, purpose: Purpose, check: Check, count: int = 1) -> Roll:
    """Rolls `count` dice, each with its re-roll straight after it; none if the end is certain."""
    if check.needed <= AUTOMATIC:
        return Roll(purpose, AUTOMATIC, (), count)
    if check.needed >= NEVER:
        return Roll(purpose, NEVER, (), 0)
    thrown, passed = [], 0
    for _ in range(count):
        die = roll_die(dice, check)
        thrown.append(die)
        passed += die.passed
    return Roll(purpose, check.needed, tuple(thrown), passed)


def roll_piercing(dice: Dice, piercing: Piercing) -> tuple[Die, Pierced]:
    """The total of one penetration roll, as a die, and what it did."""
    total, result = _pierce(dice, piercing)
    first = 0
    if result == "none" and piercing.reroll:
        first = total
        total, result = _pierce(dice, piercing)
    return Die(total, result != "none", first), result


def _pierce(dice: Dice, piercing: Piercing) -> tuple[int, Pierced]:
    faces = [dice.roll() for _ in range(2 if piercing.two_dice or piercing.best_of_two else 1)]
    total = sum(faces) if piercing.two_dice else max(faces)
    if 6 in faces and piercing.six_adds:
        total += dice.roll(piercing.six_adds)
    return total, piercing.result(total, 6 in faces)


def roll_with_spare(
    dice: Dice, check: Check, count: int, spare: bool, until_miss: bool = False
) -> tuple[list[Die], bool]:
    """The dice, and whether the `spare` re-roll (Master-crafted) is still unspent.

    It goes on the first miss that has not been re-rolled already.
    """
    thrown = []
    for _ in range(count):
        die = roll_die(dice, check)
        if spare and not (die.passed or die.first):
            die, spare = reroll_die(dice, check, die.face), False
        thrown.append(die)
        if until_miss and not die.passed:
            break
    return thrown, spare
