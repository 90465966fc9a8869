"""How a computer player answers a challenge and fights the duel (H6, H8)."""

from rules.duel.state import Strike
from rules.rts.battle import melee_profile
from rules.rts.duels import bouts
from rules.rts.game import RtsView
from rules.rts.kit import Kit
from rules.rts.orders import Answer, Fight
from rules.rts.units import champions

BOLD_LEADERSHIP = 9
"""From here a Battle Cry works five times in six."""


def options(view: RtsView) -> list[Strike]:
    assert view.duel
    assert view.viewer is not None
    choices = view.duel.choices[view.duel_seats.index(view.viewer)]
    return [choice for choice in choices if isinstance(choice, Strike)]


def answer(view: RtsView) -> Answer:
    """It accepts if it would need no more rounds to kill than its enemy."""
    (own, own_wounds), (foe, foe_wounds) = _duellists(view)
    return Answer(
        melee_profile.expected(own, foe) * own_wounds
        >= melee_profile.expected(foe, own) * foe_wounds
    )


def fight(view: RtsView) -> Fight:
    (own, _), (foe, _) = _duellists(view)
    assert view.duel
    assert view.viewer is not None
    weapons = view.duel.terms.fighters[view.duel_seats.index(view.viewer)].weapons
    best = melee_profile.best(own, foe, melee_profile.Footing()).arm.weapon
    favoured = "battle-cry" if own.profile.ld >= BOLD_LEADERSHIP else "plain"

    def merit(strike: Strike) -> tuple[bool, bool, bool]:
        holds_best = strike.weapon >= 0 and weapons[strike.weapon] == best
        return strike.attack == favoured, strike.attack == "plain", holds_best

    return Fight(max(options(view), key=merit))


def _duellists(view: RtsView) -> list[tuple[Kit, int]]:
    """Each one's kit and wounds, the viewer's first."""
    field, bout = view.field(), view.world.bout
    assert bout
    pair = sorted(bouts.squads_of(field, bout), key=lambda squad: squad.seat != view.viewer)
    models = [champions.duellist(field, squad) or squad.models[0] for squad in pair]
    return [(field.kit(s, model), model.wounds) for s, model in zip(pair, models, strict=True)]
