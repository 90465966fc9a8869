"""Falling back to a Home base: on order, or when hurt (O3, O4)."""

from rules.rts.field import Field
from rules.rts.geometry import INCH, gap_between
from rules.rts.orders import FallBack
from rules.rts.state import Building, Squad
from rules.rts.units import caution

AT_HOME = 6 * INCH


def refuge(field: Field, squad: Squad) -> Building | None:
    """Its owner's nearest finished Home base."""
    homes = (b for b in field.buildings(squad.seat, finished=True) if field.building_type(b).home)
    return min(homes, key=lambda home: gap_between(squad.models, [home]), default=None)


def is_home(field: Field, squad: Squad) -> bool:
    home = refuge(field, squad)
    return home is not None and gap_between(squad.models, [home]) <= AT_HOME


def is_due(field: Field, squad: Squad) -> bool:
    """Whether the squad would give up its task if its owner's movement began now."""
    if not caution.is_hurt(squad) or isinstance(squad.task, FallBack):
        return False
    is_beyond_orders = squad.inside is not None or squad.id in field.world.duelling
    return not (is_beyond_orders or is_home(field, squad))


def turn_back_if_hurt(field: Field, squad: Squad) -> None:
    caution.note_growth(squad)
    if is_due(field, squad) and (home := refuge(field, squad)):
        squad.task, squad.recruits = FallBack(), False
        squad.marks.pop("rejoining", None)
        caution.count_afresh(squad)
        field.tell(squad, "withdrew", home.label)
