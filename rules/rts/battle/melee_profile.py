"""How one model fights in a round of melee: weapon, attacks, Strength, Initiative (C7, C8)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.combat.checks import halved
from rules.rts.battle import estimates
from rules.rts.kit import Arm, Kit


class Footing(NamedTuple):
    """What about this round changes a model's blows."""

    charged: bool = False
    own_turn: bool = False
    extra_attacks: int = 0
    lost: tuple[int, ...] = ()


class Blows(NamedTuple):
    arm: Arm
    attacks: int
    strength: int
    initiative: int


@lru_cache(maxsize=4096)
def best(kit: Kit, victim: Kit, footing: Footing) -> Blows:
    """The way of fighting that would do the most harm."""
    return max(
        _options(kit, victim, footing), key=lambda blows: round(_worth(kit, victim, blows), 9)
    )


def expected(kit: Kit, victim: Kit) -> float:
    """The harm from one model's charge."""
    if kit.is_vehicle:
        return 0
    return _worth(kit, victim, best(kit, victim, Footing(charged=True, own_turn=True)))


def _worth(kit: Kit, victim: Kit, blows: Blows) -> float:
    return blows.attacks * estimates.of_blow(blows.arm, kit, victim, blows.strength)


def _options(kit: Kit, victim: Kit, footing: Footing) -> Iterator[Blows]:
    lost, keywords = list(footing.lost), kit.keywords
    is_big = victim.hull is not None or "Monster" in victim.keywords
    blades = [arm for arm in kit.blades(lost) if footing.charged or not arm.attack.one_use]
    bombs = [arm for arm in blades if arm.attack.big_targets_only]
    blades = [arm for arm in blades if arm not in bombs]
    hands = blades + [arm for arm in kit.guns(lost) if arm.weapon.type == "Pistol"]
    fury = int(footing.charged and "Furious Charge" in keywords)
    bonus = footing.extra_attacks + footing.charged * (2 if "Rage" in keywords else 1)
    for arm in blades or [kit.bare_hands]:
        extra = bonus + arm.attack.extra_attacks + _is_paired(arm, hands)
        strength, initiative = estimates.strength_of(arm, kit, 1, fury), _initiative(kit, arm)
        yield Blows(arm, max(1, kit.profile.a + extra), strength, initiative)
        if "Smash" in keywords and footing.own_turn:
            doubled = estimates.strength_of(arm, kit, 2, fury)
            yield Blows(arm, max(1, halved(kit.profile.a) + extra), doubled, initiative)
    for arm in bombs if is_big else ():
        yield Blows(arm, 1, estimates.strength_of(arm, kit), _initiative(kit, arm))


def _is_paired(arm: Arm, hands: list[Arm]) -> bool:
    others = list(hands)
    if arm not in others:
        return False
    others.remove(arm)
    return any(arm.attack.pairs_with(other.attack) for other in others)


def _initiative(kit: Kit, arm: Arm) -> int:
    unwieldy = arm.attack.unwieldy and kit.keywords.isdisjoint(("Monster", "Walker"))
    return 1 if unwieldy else kit.profile.i
