"""Who may duel on the map, and when (H3, H4)."""

from rules.rts.codex import SERGEANT
from rules.rts.field import Field
from rules.rts.state import Model, Squad, Unit


def duels_left(field: Field) -> int:
    return max(0, field.setup.duels - field.world.challenges)


def duellist(field: Field, squad: Squad) -> Model | None:
    """The model that would fight for the squad: the dearest of those that may."""
    able = [model for model in squad.models if _is_champion(field, squad, model)]
    if not able and field.setup.leaders_duel and not field.kit(squad).is_vehicle:
        able = [m for m in squad.models if SERGEANT in m.upgrades or len(squad.models) == 1]
    return max(able, key=lambda model: field.kit(squad, model).points, default=None)


def refusal(field: Field, squad: Squad, target: Unit) -> str:
    """Why the squad cannot challenge the target, even once no other duel is on."""
    if not field.setup.duels:
        return "This campaign is played without duels."
    if not duels_left(field):
        return "No duels are left in this campaign. Order an attack instead."
    if not isinstance(target, Squad):
        return f"{target.label} is a building. Challenge a squad."
    leaders = "a Sergeant, a squad's last model, " if field.setup.leaders_duel else ""
    for side in (squad, target):
        if duellist(field, side) is None:
            return (
                f"{side.label} has nobody who may duel. That takes {leaders}an HQ model, "
                "a monster or a walker."
            )
    return ""


def _is_champion(field: Field, squad: Squad, model: Model) -> bool:
    kit, unit = field.kit(squad, model), field.unit_type(squad.seat, model.unit)
    is_big = not kit.keywords.isdisjoint(("Monster", "Walker"))
    return not kit.is_vehicle and (is_big or unit.role == "HQ" or unit.largest == 1)
