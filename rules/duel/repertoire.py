"""The special attacks of one duel: the standard ones, and the recipes in its terms."""

from collections.abc import Mapping
from functools import lru_cache

from rules.combat.checks import FAILURES
from rules.combat.weapons import Weapon
from rules.duel.plan import LeadershipTest, Test, Verdict
from rules.duel.recipes import Effects, Recipe
from rules.duel.specials import SPECIALS, Special
from rules.duel.stance import Stance
from rules.duel.state import Terms


def specials_of(terms: Terms) -> Mapping[str, Special]:
    return _with(terms.attacks) if terms.attacks else SPECIALS


@lru_cache(maxsize=64)
def _with(recipes: tuple[Recipe, ...]) -> Mapping[str, Special]:
    return SPECIALS | {recipe.key: _FromRecipe(recipe) for recipe in recipes}


class _FromRecipe(Special):
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.key, self.name, self.kind = recipe.key, recipe.name, recipe.kind
        self.summary = recipe.summary

    @property
    def is_tested(self) -> bool:
        return self.recipe.leadership_test

    def test(self, me: Stance) -> Test | None:
        return LeadershipTest(me.seat, self.name, me.leadership.value) if self.is_tested else None

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        if verdict.won:
            _apply(self.recipe.own, me)
            _apply(self.recipe.foe, me.foe)
        else:
            _apply(self.recipe.failed, me)


def _apply(effects: Effects, side: Stance) -> None:
    """It only ever adds, so it cannot matter whose attack is worked in first."""
    side.ws.plus += effects.ws
    side.strength.plus += effects.strength
    side.initiative.plus += effects.initiative
    side.attacks.plus += effects.attacks
    side.hit_penalty += effects.hit_penalty
    side.wound_penalty += effects.wound_penalty
    side.attacks.halve |= effects.halve_attacks
    side.thawed |= effects.halve_strength
    side.reroll_own_hits |= effects.reroll_hits
    side.blunted |= effects.blunted
    if effects.reroll_misses:
        side.reroll_misses = FAILURES
    if effects.strikes_last:
        side.initiative.fixed = 1
