"""One squad or building, as the viewer may know it."""

from collections import Counter
from collections.abc import Iterator

from cogs.reference import campaign, numbers, purposes
from cogs.rts import words
from cogs.ui.text import listed, plain
from rules.combat.weapons import Weapon
from rules.names import count
from rules.rts.economy.mining import age_bonus
from rules.rts.economy.offers import Trainee
from rules.rts.field import Field, bodies
from rules.rts.kit import Kit
from rules.rts.state import Body, Building, Model, Squad, Unit
from rules.rts.units import garrisons


def lines(field: Field, unit: Unit, viewer: int | None) -> list[str]:
    """The field must be the viewer's own view."""
    said = [words.condition(field, unit)]
    if viewer is not None and not field.is_enemy(viewer, unit.seat):
        said.append(plain(" · ".join(words.standing_orders(field, unit))))
    said += _building(field, unit) if isinstance(unit, Building) else _squad(field, unit)
    if special := keywords(field, unit):
        said.append(f"-# Special rules: {plain(', '.join(special))}")
    return list(filter(None, said))


def keywords(field: Field, unit: Unit) -> list[str]:
    kinds = dict.fromkeys(model.unit for model in unit.models) if isinstance(unit, Squad) else {}
    weapons = (arm.weapon for body in bodies(unit) for arm in field.kit(unit, body).arms)
    return campaign.keywords_of((field.unit_type(unit.seat, kind) for kind in kinds), weapons)


def special_rules(field: Field, unit: Unit) -> list[str]:
    """What each of its keywords means."""
    return numbers.meanings(keywords(field, unit), numbers.CAMPAIGN_KEYWORDS)


def _squad(field: Field, squad: Squad) -> Iterator[str]:
    alike: dict[tuple[object, ...], list[Model]] = {}
    for model in squad.models:
        key = model.unit, model.mining, model.upgrades, tuple(sorted(model.lost))
        alike.setdefault(key, []).append(model)
    first = field.unit_type(squad.seat, squad.models[0].unit)
    is_miner = squad.models[0].mining
    yield f"{purposes.of_model(field.codex, first, is_miner, age_bonus(field, squad.seat))}."
    for models in alike.values():
        yield "\n".join(_models(field.kit(squad, models[0]), models))


def _models(kit: Kit, models: list[Model]) -> Iterator[str]:
    """They are all equipped alike."""
    first = models[0]
    name = f"{len(models)} × {Trainee(first.unit, first.mining).name}"
    upgrades = f" with {listed(first.upgrades)}" if first.upgrades else ""
    yield f"**{plain(name + upgrades)}** · {_health(kit, models)}"
    yield numbers.profile(kit.profile, kit.hull)
    yield f'{numbers.saves(kit.armour, kit.invulnerable, kit.hull)} · moves {kit.speed}"'
    yield from _weapons(kit, first)


def _health(kit: Kit, models: list[Model]) -> str:
    most = count(kit.profile.w, "hull point" if kit.hull else "wound")
    if len(models) == 1:
        return f"{models[0].wounds}/{most}"
    left = Counter(model.wounds for model in models)
    if set(left) == {kit.profile.w}:
        return f"{most} each"
    return ", ".join(f"{n} with {wounds}/{most}" for wounds, n in sorted(left.items())[::-1])


def _weapons(kit: Kit, body: Body) -> list[str]:
    kept: list[Weapon] = [arm.weapon for n, arm in enumerate(kit.arms) if n not in body.lost]
    lost = (f"- {plain(kit.arms[n].weapon.name)}: destroyed or used up" for n in body.lost)
    return [*campaign.weapon_lines(kept), *lost]


def _building(field: Field, building: Building) -> Iterator[str]:
    kind, kit = field.building_type(building), field.kit(building)
    assert kit.hull
    yield f"Armour {kit.hull.front} on all sides" + (f" · BS {kind.bs}" if kit.arms else "")
    if building.turns_left:
        yield f"It does nothing until it is built, and then has armour {kind.armour}."
    yield from _weapons(kit, building)
    yield from campaign.building_uses(kind, field.faction(building.seat))
    if kind.garrison:
        inside = (words.title(field, squad) for squad in garrisons.occupants(field, building))
        yield f"Inside: {plain(listed(inside)) or 'nobody'}"
