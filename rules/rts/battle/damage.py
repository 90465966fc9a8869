"""Landing hits: wounds, saves, casualties, vehicle and building damage (C11, C18, R9-R11)."""

from collections.abc import Iterable

from rules.combat import checks
from rules.combat.checks import NEVER, Check, is_instant_death
from rules.combat.map_keywords import MapAttack
from rules.combat.rolls import Die, Purpose, Roll, gather, roll_die, roll_piercing
from rules.dice import pick
from rules.rts.battle import wounding
from rules.rts.battle.scattering import scatter
from rules.rts.battle.wounding import Hit
from rules.rts.events import Attacked, Cause, Rolled, UnitChanged, Who
from rules.rts.field import Field, bodies
from rules.rts.geometry import INCH, Shape, closest, gap
from rules.rts.map.layout import home
from rules.rts.orders import Hold
from rules.rts.state import FOREVER, Body, Building, Model, Squad, Terrain, Unit
from rules.rts.units import garrisons

BUILDING_DAMAGE = {"immobilised": 3, "explodes": 4}
EXPLOSION, COLLAPSE = "Explosion", "Collapse"
"""These stand for the weapon in an `Attacked` event."""
_EXPLOSION_STRENGTH, _COLLAPSE_STRENGTH = 3, 4


class Landing:
    """Hits from one weapon on one unit. It pools their dice into one event."""

    def __init__(
        self,
        field: Field,
        attacker: Unit,
        who: Who,
        target: Unit,
        hit: Hit,
        cause: Cause | None = None,
    ) -> None:
        self.field, self.attacker, self.target, self.hit = field, attacker, target, hit
        self._cause: Cause = cause or ("melee" if hit.attack.melee else "shooting")
        self.wounds = self.slain = 0
        self.survivor: Body | None = None
        """The last model that lost a wound and lived."""
        self._who, self._whom = who, field.who(target)
        self._dice: dict[tuple[Purpose, int], list[Die]] = {}
        self._cover: dict[int, int] = {}

    def resolve(self, hits_scored: int, first: Iterable[Roll] = (), on: Body | None = None) -> int:
        """Lands the hits on the closest models, or all on one. Returns the wounds caused."""
        field, place = self.field, len(self.field.events)
        victim = None
        for _ in range(hits_scored):
            if not field.alive(self.target) or (on and on.wounds <= 0):
                break
            if victim is None or victim.wounds <= 0:
                victim = on or closest(bodies(self.target), self.hit.origin)
            if field.kit(self.target, victim).hull:
                self._pierce(victim)
            else:
                self._wound(victim)
        rolls = (*first, *(gather(*key, thrown) for key, thrown in self._dice.items()))
        hit = self.hit
        event = Attacked(
            self._who, self._whom, hit.name, rolls, self.wounds, self.slain, hit.attack.melee
        )
        field.events.insert(place, event)
        return self.wounds

    def _roll(self, purpose: Purpose, check: Check) -> Die | None:
        thrown = self._dice.setdefault((purpose, check.needed), [])
        if check.needed >= NEVER:
            return None
        thrown.append(roll_die(self.field.dice, check))
        return thrown[-1]

    def _is_saved(self, victim: Body, rent: bool = False) -> bool:
        field, hit, key = self.field, self.hit, id(victim)
        if key not in self._cover:
            self._cover[key] = wounding.cover_for(field, hit, self.attacker, self.target, victim)
        needed = wounding.save_needed(hit, field.kit(self.target, victim), self._cover[key], rent)
        if needed >= NEVER and isinstance(victim, Building):
            return False
        die = self._roll("save", Check(needed))
        return die is not None and die.passed

    def _wound(self, victim: Body) -> None:
        attack, kit = self.hit.attack, self.field.kit(self.target, victim)
        rent = False
        if not attack.wounds_automatically:
            die = self._roll("wound", wounding.wound_check(self.hit, kit))
            if die is None or not die.passed:
                return
            rent = attack.rends_on_wound and die.face == 6
        if self._is_saved(victim, rent):
            return
        doubled = "Swarms" in kit.keywords and bool(attack.blast or attack.hits_automatically)
        outright = is_instant_death(self.hit.strength, kit.profile.t)
        self._lose(victim, victim.wounds if outright else 1 + doubled)
        if attack.concussive:
            victim.marks["concussed"] = FOREVER

    def _pierce(self, victim: Body) -> None:
        field, kit = self.field, self.field.kit(self.target, victim)
        piercing = wounding.piercing(self.hit, wounding.armour_facing(self.hit, kit, victim))
        if not piercing.possible:
            self._roll("wound", Check(NEVER))
            return
        die, result = roll_piercing(field.dice, piercing)
        self._dice.setdefault(("pierce", piercing.needed), []).append(die)
        if result == "none" or self._is_saved(victim):
            return
        if result == "glance":
            self._lose(victim, 1)
            return
        if "Quantum Shielding" in kit.keywords:
            victim.marks["unshielded"] = FOREVER
        face = field.dice.roll()
        total = face + checks.damage_bonus(self.hit.attack.ap, "Open-topped" in kit.keywords)
        field.tell_roll(self.target, "damage", (face,), total)
        damage = checks.vehicle_damage(total)
        if isinstance(victim, Building):
            self._damage_building(victim, damage)
        else:
            self._damage_vehicle(victim, damage)

    def _damage_vehicle(self, vehicle: Body, damage: checks.VehicleDamage) -> None:
        field, squad, lost = self.field, self.target, 1
        if damage == "weapon" and not self._destroy_weapon(vehicle):
            damage = "immobilised"
        if damage != "weapon":
            field.tell(squad, damage)
        if damage in ("shaken", "stunned"):
            field.mark(squad, "shaken", vehicle, lasting=True)
            field.mark(squad, damage, vehicle, lasting=True)
        elif damage == "immobilised":
            lost += "immobilised" in vehicle.marks
            vehicle.marks["immobilised"] = FOREVER
        self._lose(vehicle, vehicle.wounds if damage == "explodes" else lost, damage == "explodes")
        if damage == "explodes":
            self._explode(vehicle)

    def _damage_building(self, building: Building, damage: checks.VehicleDamage) -> None:
        field = self.field
        if damage == "weapon":
            self._destroy_weapon(building)
        elif damage == "stunned" and not field.building_type(building).ignores_stunned:
            field.tell(building, "stunned")
            field.mark(building, "stunned", lasting=True)
        elif damage in BUILDING_DAMAGE:
            field.tell(building, "explodes" if damage == "explodes" else "wrecked")
        if damage == "explodes":
            building.marks["exploded"] = FOREVER
            centre = scatter(field, building, building)
            self._explode(Shape(centre.x, centre.y, half=building.half))
        self._lose(building, BUILDING_DAMAGE.get(damage, 1), damage == "explodes")

    def _destroy_weapon(self, body: Body) -> bool:
        arms = self.field.kit(self.target, body).arms
        intact = [index for index in range(len(arms)) if index not in body.lost]
        if intact:
            body.lost.append(pick(self.field.dice, intact))
            self.field.tell(self.target, "weapon", arms[body.lost[-1]].weapon.name)
        return bool(intact)

    def _explode(self, at: Shape) -> None:
        field = self.field
        inches = field.dice.roll()
        field.events.append(Rolled(self._whom, "explosion", (inches,), inches))
        blast = Shape(at.x, at.y, at.radius + inches * INCH, at.half)
        hit = Hit(EXPLOSION, MapAttack(NEVER, False, ignores_cover=True), _EXPLOSION_STRENGTH, at)
        for unit in list(field.exposed()):
            caught = [model for model in bodies(unit) if gap(model, blast) <= 0]
            if caught and isinstance(unit, Squad) and field.alive(unit):
                Landing(field, self.target, self._whom, unit, hit, "explosion").resolve(len(caught))

    def _lose(self, victim: Body, wounds: int, exploded: bool = False) -> None:
        self.wounds += min(wounds, victim.wounds)
        died = lose_wounds(
            self.field, self.target, victim, wounds, self._cause, self._who, exploded
        )
        self.slain += died
        self.survivor = None if died else victim


def lose_wounds(
    field: Field,
    unit: Unit,
    body: Body,
    wounds: int,
    cause: Cause,
    by: Who | None = None,
    exploded: bool = False,
) -> bool:
    """Whether that was the end of the model or building."""
    body.wounds = max(0, body.wounds - wounds)
    if body.wounds:
        return False
    field.world.players[unit.seat].losses += 1
    field.record_loss(unit, [body], cause, by)
    if field.kit(unit, body).hull:
        blown_up = exploded or "exploded" in body.marks
        remains = Terrain(
            body.x, body.y, body.radius, body.half, kind="crater" if blown_up else "wreck"
        )
        field.world.terrain.append(remains)
        field.survey()
    if isinstance(unit, Building):
        _collapse(field, unit, exploded)
    elif isinstance(body, Model):
        field.fallen.append((unit, body))
        if len(unit.models) == 1:
            field.tell(unit, "destroyed")
            field.remove(unit)
        elif unit.inside is None:
            field.lift(body)
        unit.models = [model for model in unit.models if model is not body]
    return True


def _collapse(field: Field, building: Building, exploded: bool) -> None:
    who = field.who(building)
    field.events.append(UnitChanged(who, "destroyed"))
    field.remove(building)
    for squad in garrisons.occupants(field, building):
        # The ruin itself has room.
        garrisons.leave(field, squad, building, home(field.setup, squad.seat))
        squad.task = Hold()
        hit = Hit(
            COLLAPSE, MapAttack(NEVER, False, ignores_cover=True), _COLLAPSE_STRENGTH, building
        )
        for model in list(squad.models) if exploded else ():
            Landing(field, building, who, squad, hit, "collapse").resolve(1, on=model)
