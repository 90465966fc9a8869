"""Leadership, falling back and regrouping (C21, C22)."""

from functools import partial

from rules.combat.checks import leadership_passes
from rules.rts import lattice
from rules.rts.events import Reason
from rules.rts.field import Field
from rules.rts.geometry import INCH, gap_between
from rules.rts.map.layout import own_edge
from rules.rts.state import Squad
from rules.rts.units.paths import Goal, Route

NO_FEAR = "And They Shall Know No Fear"
SYNAPSE_RANGE = 12 * INCH
FEARLESS_MOB = 11


def leadership(field: Field, squad: Squad) -> int:
    best = max(kit.profile.ld for kit in field.kits(squad))
    return max(best, min(10, len(squad.models))) if field.any_has(squad, "Mob Rule") else best


def is_fearless(field: Field, squad: Squad) -> bool:
    kits = field.kits(squad)
    keywords = frozenset[str]().union(*(kit.keywords for kit in kits))
    if kits[0].hull or not keywords.isdisjoint(("Fearless", "Zealot", "Synapse")):
        return True
    if "Mob Rule" in keywords and len(kits) >= FEARLESS_MOB:
        return True
    armies = field.setup.armies
    return any(
        "Synapse" in field.kit(other, other.models[-1]).keywords | field.kit(other).keywords
        and gap_between(squad.models, other.models) <= SYNAPSE_RANGE
        for other in field.friendly_squads(squad.seat)
        if armies[other.seat].faction == armies[squad.seat].faction
    )


def test(field: Field, squad: Squad, reason: Reason, needed: int) -> bool:
    dice = field.roll(2)
    passed = leadership_passes(dice[0], dice[1], needed)
    field.tell_roll(squad, reason, dice, sum(dice), max(2, needed), passed)
    return passed


def holds(field: Field, squad: Squad, reason: Reason, penalty: int = 0) -> bool:
    """A morale, Pinning or Fear test."""
    if is_fearless(field, squad) or field.any_has(squad, "Daemonic Instability"):
        return True
    if reason == "fear" and field.any_has(squad, NO_FEAR):
        return True
    penalty = 0 if field.any_has(squad, "Stubborn") else penalty
    return test(field, squad, reason, leadership(field, squad) - penalty)


def fall_back(field: Field, squad: Squad, goal: Goal | None = None) -> None:
    squad.fleeing = True
    field.disengage(squad)
    edge = partial(own_edge, field.setup, squad.seat)
    dice = 3 if min(kit.speed for kit in field.kits(squad)) == 12 else 2
    Route(field, squad, goal or edge).advance(
        field.roll_total(squad, "fall-back", dice), "headlong"
    )
    if lattice.footprints(squad.models) & edge(1):
        field.tell(squad, "fled")
        field.record_loss(squad, squad.models, "fled")
        field.world.players[squad.seat].losses += len(squad.models)
        field.remove(squad)


def try_to_regroup(field: Field, squad: Squad) -> bool:
    if not (is_fearless(field, squad) or field.any_has(squad, NO_FEAR)):
        shattered = 4 * len(squad.models) < squad.peak
        if not test(field, squad, "regroup", 2 if shattered else leadership(field, squad)):
            return False
    squad.fleeing = False
    field.mark(squad, "regrouped")
    return True


def test_after_shooting(field: Field, sizes_before: dict[int, int]) -> None:
    for squad in list(field.world.squads):
        lost = sizes_before.get(squad.id, 0) - len(squad.models)
        can_flee = not (squad.foes or squad.fleeing) and squad.inside is None
        if lost > 0 and 4 * lost >= sizes_before[squad.id] and can_flee:
            if not holds(field, squad, "morale"):
                fall_back(field, squad)
