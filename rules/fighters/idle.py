"""Purchases that would change nothing, such as a second 4+ invulnerable save."""

from msgspec.structs import replace

from rules.combat.checks import NEVER
from rules.fighters.assembly import appraise
from rules.fighters.catalogue import Catalogue
from rules.fighters.model import Build, Fighter


def idle_purchases(build: Build, catalogue: Catalogue | None = None) -> list[str]:
    """Each item, upgrade or extra rule that the fighter would fight just the same without."""
    trimmed = {
        **{name: replace(build, wargear=_less(build.wargear, name)) for name in build.wargear},
        **{key: replace(build, upgrades=_less(build.upgrades, key)) for key in build.upgrades},
        **{
            extra.key: replace(build, rules=tuple(e for e in build.rules if e is not extra))
            for extra in build.rules
        },
    }
    whole = _in_effect(appraise(build, catalogue).fighter)
    return [
        name
        for name, without in trimmed.items()
        if _in_effect(appraise(replace(without, rename={}), catalogue).fighter) == whole
    ]


def _less(things: tuple[str, ...], one: str) -> tuple[str, ...]:
    index = things.index(one)
    return things[:index] + things[index + 1 :]


def _in_effect(fighter: Fighter | None) -> object:
    if fighter is None:
        return None
    can_shoot = fighter.profile.bs > 0
    weapons = [w for w in fighter.weapons if can_shoot or not w.is_gun or w.type == "Pistol"]
    guns = [w for w in weapons if w.is_gun and can_shoot]
    blades = [w for w in weapons if w.type == "Melee"]
    aimed = [
        w for w in weapons if w not in blades and not {"Template", "Mind duel"} & {*w.keywords}
    ]
    useless = {
        "bandolier": not guns,
        "marksman": not any(gun in aimed for gun in guns),
        "fleet": "Fleet" in fighter.traits,
        "stunning": bool(blades) and all("Stun" in blade.keywords for blade in blades),
    }
    is_walker = fighter.hull is not None  # It fights only in honour duels.
    return (
        replace(fighter.profile, bs=fighter.profile.bs if aimed else 0),
        (NEVER if is_walker else fighter.armour, fighter.invulnerable, fighter.ward),
        [weapon.name for weapon in weapons],
        sorted(trait for trait in fighter.traits if not (is_walker and trait == "Bike")),
        [extra.key for extra in fighter.extras if not (is_walker or useless.get(extra.key))],
    )
