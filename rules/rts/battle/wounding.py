"""What a hit needs in order to harm one model or building. The same numbers serve forecasts."""

from typing import NamedTuple

from rules.combat import checks
from rules.combat.checks import NEVER, Check
from rules.combat.map_keywords import MapAttack
from rules.combat.rolls import Piercing
from rules.rts import lattice
from rules.rts.economy import mining
from rules.rts.field import Field, bodies
from rules.rts.geometry import Shape
from rules.rts.kit import Kit
from rules.rts.state import Body, Model, Squad, Unit

LANCE_CAP = 12
MINE_COVER = 4


class Hit(NamedTuple):
    name: str
    attack: MapAttack
    strength: int
    origin: Shape
    """Wounds go to the model closest to this (C18)."""
    close: bool = False
    """Within half the weapon's range."""
    ordnance: bool = False


def wound_check(hit: Hit, victim: Kit) -> Check:
    needed = hit.attack.wound_needed(hit.strength, victim.profile.t)
    return Check(min(needed, 6) if hit.attack.rends_on_wound else needed, hit.attack.reroll_wounds)


def piercing(hit: Hit, armour: int) -> Piercing:
    attack = hit.attack
    strength = attack.strength_against_armour or hit.strength
    if strength == 0:
        return Piercing(99)
    return Piercing(
        (min(armour, LANCE_CAP) if attack.lance else armour) - strength,
        two_dice=attack.armourbane or (attack.melta and hit.close),
        best_of_two=hit.ordnance,
        six_glances=attack.six_glances,
        six_adds=attack.six_adds,
    )


def armour_facing(hit: Hit, kit: Kit, body: Body) -> int:
    """The armour on the side that the hit lands on (C11, C12, C16, C20)."""
    assert kit.hull
    shield = 2 * ("Quantum Shielding" in kit.keywords and "unshielded" not in body.marks)
    front, side, rear = kit.hull.front + shield, kit.hull.side + shield, kit.hull.rear
    if hit.attack.melee:
        return rear if kit.is_vehicle or "immobilised" in body.marks else front
    if hit.attack.barrage or not isinstance(body, Model):
        return side
    across, down = hit.origin.x - body.x, hit.origin.y - body.y
    ahead = across * body.facing[0] + down * body.facing[1]
    aside = abs(across * body.facing[1] - down * body.facing[0])
    return front if ahead >= aside else rear if -ahead > aside else side


def save_needed(hit: Hit, victim: Kit, cover: int, rent: bool = False) -> int:
    attack = hit.attack
    if attack.ignores_saves:
        return NEVER
    dodges_only = "Dodge" in victim.keywords and not attack.melee
    invulnerable = NEVER if dodges_only else victim.invulnerable
    return checks.best_save(
        victim.armour, min(attack.ap, 2) if rent else attack.ap, invulnerable, cover
    )


def cover_for(field: Field, hit: Hit, attacker: Unit, target: Unit, body: Body) -> int:
    """A firer sees past the first 2" of the terrain that it stands in (C17, R15)."""
    if hit.attack.melee or hit.attack.ignores_cover:
        return NEVER
    if not (isinstance(target, Squad) and isinstance(body, Model)):
        return NEVER
    ground = lattice.cell_at(body.x, body.y)
    others = 0
    if not hit.attack.barrage:
        ground |= lattice.line(hit.origin, body, skip=2)
        others = field.crowd & lattice.line(hit.origin, body)
    if ground & field.cover[4] or mining.is_sheltered(field, body):
        cover = MINE_COVER
    elif ground & field.cover[5]:
        cover = 5
    else:
        screened = others and others & ~lattice.footprints([*bodies(attacker), *target.models])
        cover = 5 if screened else NEVER
    keywords = field.kit(target, body).keywords
    return cover - ("Stealth" in keywords) - 2 * ("Shrouded" in keywords)
