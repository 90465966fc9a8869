"""The blows of one round of melee between squads (C2, C7, C8, C20)."""

from collections import Counter
from typing import NamedTuple

from rules.combat import checks
from rules.combat.checks import AUTOMATIC, FAILURES, NEVER, Check
from rules.combat.map_keywords import MapAttack
from rules.combat.rolls import Roll, gather, roll_with_spare
from rules.rts.battle import gun_rolls, melee_profile, morale
from rules.rts.battle.damage import Landing, lose_wounds
from rules.rts.battle.melee_profile import Blows, Footing
from rules.rts.battle.wounding import Hit
from rules.rts.events import Who
from rules.rts.field import Field, bodies
from rules.rts.geometry import CONTACT, INCH, closest, gap, gap_between
from rules.rts.state import Body, Model, Squad, Unit
from rules.rts.units.paths import Route, beside

PILE_IN = 3
REACH = 3 * INCH
"""A model this near an enemy is in contact, or just behind a comrade who is."""

_IMPACT = MapAttack(NEVER, melee=True)


class _Group(NamedTuple):
    """Models of one squad whose attacks are all alike."""

    squad_id: int
    target_id: int
    skill: int
    blows: Blows


def targets_of(field: Field, squad: Squad) -> list[Unit]:
    ids = squad.foes or [squad.charged_at or 0]
    return [field.units[each] for each in ids if each in field.units]


def fight(field: Field, fighters: list[Squad]) -> Counter[int]:
    """Returns the unsaved wounds that each seat caused."""
    caused: Counter[int] = Counter()
    for squad in fighters:
        _pile_in(field, squad)
    for squad in fighters:
        caused[squad.seat] += _hammer_of_wrath(field, squad)
    groups: dict[_Group, list[Model]] = {}
    for squad in fighters:
        if field.alive(squad):
            _form_up(field, squad, groups)
    for step in sorted({group.blows.initiative for group in groups}, reverse=True):
        # Who strikes is settled before any blow of the step lands (C8).
        strikers = [
            (owner, field.who(owner), group, living)
            for group, models in groups.items()
            if group.blows.initiative == step and (owner := field.squad(group.squad_id))
            if (living := [model for model in models if model.wounds])
        ]
        for squad, who, group, living in strikers:
            if target := field.units.get(group.target_id):
                caused[squad.seat] += _strike(field, squad, who, target, group, living)
    return caused


def _pile_in(field: Field, squad: Squad) -> None:
    enemies = [body for target in targets_of(field, squad) for body in bodies(target)]
    behind = [m for m in squad.models if enemies and gap(m, closest(enemies, m)) > CONTACT]
    if behind:
        Route(field, squad, beside(enemies), behind).advance(PILE_IN, "loose", "charge")


def _hammer_of_wrath(field: Field, squad: Squad) -> int:
    target = field.units.get(squad.charged_at or 0)
    if target is None or not field.alive(squad):
        return 0
    rammers = [
        model
        for model in squad.models
        if "Hammer of Wrath" in field.kit(squad, model).keywords
        and gap_between([model], bodies(target)) <= CONTACT
    ]
    if not rammers:
        return 0
    hit = Hit("Hammer of Wrath", _IMPACT, field.kit(squad, rammers[0]).profile.s, rammers[0])
    return Landing(field, squad, field.who(squad), target, hit).resolve(len(rammers))


def _form_up(field: Field, squad: Squad, groups: dict[_Group, list[Model]]) -> None:
    targets = targets_of(field, squad)
    dread = any(isinstance(each, Squad) and field.any_has(each, "Fear") for each in targets)
    afraid = dread and not morale.holds(field, squad, "fear")
    for model in squad.models if targets else ():
        distances = [gap(model, closest(bodies(target), model)) for target in targets]
        concussed = model.marks.pop("concussed", None) is not None
        if min(distances) > REACH:
            continue
        target, kit = targets[distances.index(min(distances))], field.kit(squad, model)
        crippled = "stunned" in model.marks or "immobilised" in model.marks  # C12
        countering = "countered" in squad.marks
        own_turn = squad.seat == field.world.seat
        footing = Footing(
            "charged" in squad.marks, own_turn, countering - crippled, tuple(model.lost)
        )
        chosen = melee_profile.best(kit, field.kit(target), footing)
        if concussed or "stumbled" in squad.marks:
            chosen = chosen._replace(initiative=1)
        if footing.charged:
            spent = (i for i, arm in enumerate(kit.arms) if arm.attack.one_use)
            model.lost += [index for index in spent if index not in model.lost]
        group = _Group(squad.id, target.id, 1 if afraid else kit.profile.ws, chosen)
        groups.setdefault(group, []).append(model)
    if afraid:
        field.mark(squad, "afraid")


def defence(field: Field, target: Unit) -> int:
    """The Weapon Skill that most of the target has."""
    if not isinstance(target, Squad):
        return 0  # R9
    if field.kit(target).is_vehicle:
        return int(any("under-way" in model.marks for model in target.models))
    skills = Counter(kit.profile.ws for kit in field.kits(target))
    return 1 if "afraid" in target.marks else skills.most_common(1)[0][0]


def _strike(
    field: Field, squad: Squad, who: Who, target: Unit, group: _Group, models: list[Model]
) -> int:
    arm, attacks, strength, _ = group.blows
    zealous = "veteran" not in squad.marks and field.any_has(squad, "Zealot")
    needed = checks.melee_needed(group.skill, defence(field, target))
    check = Check(needed, FAILURES if zealous else arm.attack.reroll_hits)
    roll = Roll("hit", AUTOMATIC, (), attacks * len(models))
    if needed > AUTOMATIC:
        thrown = []
        for _ in models:
            thrown += roll_with_spare(field.dice, check, attacks, arm.attack.reroll_one_miss)[0]
        roll = gather("hit", needed, thrown)
    origin = closest(models, bodies(target)[0])
    landing = Landing(field, squad, who, target, Hit(arm.weapon.name, arm.attack, strength, origin))
    wounds = landing.resolve(roll.passed, [roll])
    if arm.attack.force and landing.survivor and not field.kit(target, landing.survivor).hull:
        wounds += _force(field, squad, who, models[0], target, landing.survivor)
    return wounds


def _force(field: Field, squad: Squad, who: Who, psyker: Model, target: Unit, victim: Body) -> int:
    has_charge = psyker.wounds and psyker.charges_used < field.kit(squad, psyker).psyker
    if not (
        squad.seat == field.world.seat
        and has_charge
        and gun_rolls.psychic_test(field, squad, psyker)
    ):
        return 0
    wounds = victim.wounds
    field.tell(target, "forced")
    lose_wounds(field, target, victim, wounds, "melee", who)
    return wounds
