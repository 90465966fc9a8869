"""A player's standing instructions for a duel, and the choices that follow from them."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice, pick
from rules.duel import turns
from rules.duel.choices import choices
from rules.duel.game import DuelView
from rules.duel.read import read_of
from rules.duel.repertoire import specials_of
from rules.duel.specials import Special
from rules.duel.state import Choice, Move, Position, Strike, Terms, put
from tactics.duel.odds.hints import expected_wounds, transitions_for

Approach = Literal["charge", "shoot"]
Recall = Literal["wound", "low", "rounds", "never"]

MOST_MIXED = 5
LOW_WOUNDS = 2
ROUNDS = 3


class BattlePlan(Struct, frozen=True, omit_defaults=True):
    """Attacks are named by key. One that is not allowed just then gives way to the next rule."""

    approach: Approach = "charge"
    opening: str = ""
    """For the first round of melee."""
    mix: tuple[str, ...] = ()
    """Drawn at random for each other round. With none, the attack is plain."""
    final_blow: str = ""
    recall: Recall = "low"
    """When the player wants to be asked again."""


def choose(plan: BattlePlan, view: DuelView, seat: int, own_dice: Dice) -> Choice:
    options = view.choices[seat]
    strikes = [each for each in options if isinstance(each, Strike) and not each.jump]
    if not strikes:
        shots = [each for each in options if not isinstance(each, Move)]
        return _strongest(view, seat, shots) if plan.approach == "shoot" and shots else options[0]
    allowed = {strike.attack for strike in strikes}
    opening = "" if view.position.fought else plan.opening
    mix = [attack for attack in plan.mix if attack in allowed] or ["plain"]
    attack = next((a for a in (plan.final_blow, opening) if a in allowed), "") or pick(
        own_dice, mix
    )
    return _strongest(view, seat, [s for s in strikes if s.attack == attack] or strikes[:1])


def is_recalled(plan: BattlePlan, wounds_then: int, wounds_now: int, rounds: int) -> bool:
    """From the fighter's wounds when the plan began and now, and the rounds fought since."""
    is_hurt = wounds_now < wounds_then
    return {
        "wound": is_hurt,
        "low": is_hurt and wounds_now <= LOW_WOUNDS,
        "rounds": rounds >= ROUNDS,
        "never": False,
    }[plan.recall]


def _strongest(view: DuelView, seat: int, options: Sequence[Choice]) -> Choice:
    """Which weapon or gun to use."""
    if len(options) == 1:
        return options[0]
    transitions = transitions_for(view.terms)
    return max(options, key=lambda o: expected_wounds(transitions, view.position, seat, o).gain)


def default_plan(terms: Terms, seat: int) -> BattlePlan:
    """Where there is a read, it mixes one attack of each family, so as not to be read."""
    if not read_of(terms):
        return BattlePlan()
    firsts: dict[str, str] = {}
    for attack in usable_attacks(terms, seat):
        if attack.kind not in ("charge", "final"):
            firsts.setdefault(attack.family, attack.key)
    return BattlePlan(mix=tuple(firsts.values()))


def can_shoot(terms: Terms, seat: int) -> bool:
    weapons = terms.fighters[seat].weapons
    return terms.in_arena and any(each.is_gun or each.type == "Psychic" for each in weapons)


def usable_attacks(terms: Terms, seat: int) -> list[Special]:
    """Those that the fighter could make at some moment of this duel."""
    fresh = turns.fresh_side(terms, 0), turns.fresh_side(terms, 1)
    foe_is_dying = put(fresh, 1 - seat, replace(fresh[1 - seat], wounds=1))
    moments = [Position(foe_is_dying, seat, "engaged", fought=True)]
    if terms.in_arena or seat == terms.opens_with.charger:
        moments.append(Position(fresh, seat, "charge"))
    options = (option for moment in moments for option in choices(terms, moment)[seat])
    keys = {option.attack for option in options if isinstance(option, Strike)}
    return [special for key, special in specials_of(terms).items() if key in keys]
