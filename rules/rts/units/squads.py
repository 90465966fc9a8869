"""Keeping squads together, and merging and splitting them (C13, R17)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.errors import Refusal
from rules.names import with_article
from rules.rts import editions, labels, lattice
from rules.rts.codex import SERGEANT
from rules.rts.events import Detached, UnitChanged
from rules.rts.field import Field, middle
from rules.rts.geometry import INCH, gap, gap_between
from rules.rts.lattice import Cells
from rules.rts.orders import (
    AttackTarget,
    Challenge,
    GuardFriend,
    GuardPlace,
    Hold,
    Join,
    KeepDistance,
    Split,
)
from rules.rts.state import Model, Squad
from rules.rts.units import caution

COHERENCY = 2 * INCH
CHARACTER = "Independent Character"
_Aimed = AttackTarget | Challenge | KeepDistance


def in_coherency(models: Sequence[Model], size: int) -> Cells:
    cells = 0
    for model in models:
        cells |= lattice.around(model, COHERENCY, size)
    return cells


def is_coherent(models: Sequence[Model]) -> bool:
    """A chain of gaps of 2" at most links every model to every other (C13)."""
    linked, apart = list(models[:1]), list(models[1:])
    for model in linked:
        if not apart:
            break
        linked += [other for other in apart if gap(model, other) <= COHERENCY]
        apart = [other for other in apart if gap(model, other) > COHERENCY]
    return not apart


def sergeant_of(squad: Squad) -> Model | None:
    return next((model for model in squad.models if SERGEANT in model.upgrades), None)


def merge_refusal(field: Field, squad: Squad, host: Squad) -> str:
    if squad is host:
        return "A squad cannot merge with itself. Name another."
    if field.all_have(squad, CHARACTER):
        return "A character cannot join a vehicle." if field.kit(host).hull else ""
    mine, theirs = squad.models[0], host.models[0]
    if (mine.unit, mine.mining) != (theirs.unit, theirs.mining):
        return (
            f"{squad.label} and {host.label} cannot merge: they must be the same unit, "
            "and both miners or both fighters."
        )
    largest = field.unit_type(squad.seat, mine.unit).largest
    if sum(model.unit == mine.unit for model in squad.models + host.models) > largest:
        return f"That is too many: {with_article(mine.unit)} squad has {largest} models at most."
    return ""


def can_merge_now(squad: Squad, host: Squad) -> bool:
    # A duellist goes back to its squad even in the middle of a melee (H9).
    locked = squad.foes or (host.foes and "rejoining" not in squad.marks)
    busy = locked or any(s.fleeing or s.inside is not None for s in (squad, host))
    same_age = ("fresh" in squad.marks) == ("fresh" in host.marks)
    return same_age and not busy and gap_between(squad.models, host.models) <= COHERENCY


def merge(field: Field, squad: Squad, host: Squad, on_arrival: bool = False) -> None:
    """A character takes its host's label. Of two like squads, the older label is kept."""
    is_alike = squad.models[0].unit == host.models[0].unit
    if is_alike and editions.labels_last(field.setup):
        host.label, squad.label = sorted((host.label, squad.label), key=labels.number_in)
    announce = field.events.append if on_arrival else field.record
    announce(UnitChanged(field.who(squad), "merged", host.label))
    caution.pool(squad, host)
    models, squad.models = squad.models, []
    field.remove(squad)
    field.mergers[squad.id] = host.id
    kind = host.models[0].unit
    host.models = sorted(host.models + models, key=lambda model: model.unit != kind)
    host.peak = max(host.peak, len(host.models))
    squad.marks.pop("rejoining", None)
    host.marks = {**squad.marks, **host.marks}
    if bout := field.world.bout:
        bout.hosts = [host.id if each == squad.id else each for each in bout.hosts]
    for other in field.world.squads:
        if other.task == Join(squad.id):
            other.task = Hold() if other is host else Join(host.id)
        elif other.task == GuardFriend(squad.id):
            other.task = guard_here(host) if other is host else GuardFriend(host.id)
        elif isinstance(other.task, _Aimed) and other.task.target == squad.id:
            other.task = replace(other.task, target=host.id)
    for building in field.world.buildings:
        if building.rally == Join(squad.id):
            building.rally = Join(host.id)
        if building.target == squad.id:
            building.target = host.id


def guard_here(squad: Squad) -> GuardPlace:
    """For a guard whose friend is gone."""
    here = middle(squad)
    return GuardPlace(here.x, here.y)


def split(field: Field, seat: int, order: Split) -> Squad:
    squad = field.own_squad(seat, order.squad)
    if reason := split_refusal(squad):
        raise Refusal(reason)
    own = [model for model in squad.models if model.unit == squad.models[0].unit]
    if order.models == 0:
        if len(own) == len(squad.models):
            raise Refusal(f"No character has joined {squad.label}. Say how many models leave.")
        return detach(field, squad, squad.models[len(own) :])
    if not 0 < order.models < len(own):
        raise Refusal(f"{squad.label} has {len(own)} such models, and at least one must stay.")
    outermost = max(own, key=lambda model: gap(model, own[0]))
    return detach(field, squad, sorted(own, key=lambda m: gap(m, outermost))[: order.models])


def detach(field: Field, squad: Squad, models: list[Model]) -> Squad:
    squad.models = [model for model in squad.models if all(model is not m for m in models)]
    squad.peak = max(len(squad.models), squad.peak - len(models))
    party = field.add_squad(squad.seat, models)
    party.marks, party.inside, party.task = dict(squad.marks), squad.inside, squad.task
    squad.recruits = False
    caution.share(squad, party)
    field.record(Detached(field.who(party), squad.label, len(models)))
    return party


def split_refusal(squad: Squad) -> str:
    if squad.foes or squad.fleeing:
        return f"{squad.label} cannot split while it is fighting or fleeing."
    return ""
