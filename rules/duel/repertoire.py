"""The special attacks of one duel: the standard ones as its terms change them, and new ones."""

from collections.abc import Mapping
from functools import lru_cache

from rules import names
from rules.combat.checks import FAILURES
from rules.combat.weapons import Weapon
from rules.duel.changes import AttackChange, Changes
from rules.duel.plan import LeadershipTest, Test, Verdict
from rules.duel.recipes import Effects, Recipe, in_words
from rules.duel.specials import SPECIALS, Special
from rules.duel.stance import Blow, Stance
from rules.duel.state import Terms

_BY_NAME = {names.fold(text): each for each in SPECIALS.values() for text in (each.key, each.name)}


@lru_cache(maxsize=64)
def specials_of(terms: Terms) -> Mapping[str, Special]:
    return specials_with(terms.attacks, terms.changed)


@lru_cache(maxsize=64)
def specials_with(recipes: tuple[Recipe, ...], changes: Changes) -> Mapping[str, Special]:
    specials = dict(SPECIALS)
    for change in changes.attacks:
        usual = _BY_NAME[change.key]
        specials[usual.key] = (_Replaced if change.replace else _Extended)(usual, change)
    kept = {key: special for key, special in specials.items() if key not in changes.removed}
    return kept | {recipe.key: _FromRecipe(recipe) for recipe in recipes}


def standard_attack(name: str) -> Special | None:
    return _BY_NAME.get(names.fold(name))


class _FromRecipe(Special):
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.key, self.name, self.kind = recipe.key, recipe.name, recipe.kind
        self.summary, self.chosen_family = recipe.summary, recipe.family

    @property
    def is_tested(self) -> bool:
        return self.recipe.leadership_test

    def test(self, me: Stance) -> Test | None:
        return LeadershipTest(me.seat, self.name, me.leadership.value) if self.is_tested else None

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        if verdict.won:
            apply_effects(self.recipe.own, me)
            apply_effects(self.recipe.foe, me.foe)
        else:
            apply_effects(self.recipe.failed, me)


class _Replaced(Special):
    """It keeps a standard attack's name, its timing and who may use it, and nothing else."""

    def __init__(self, usual: Special, change: AttackChange) -> None:
        self.usual, self.change = usual, change
        self.key, self.name, self.kind = usual.key, usual.name, usual.kind
        self.summary = in_words({"You": change.own, "Foe": change.foe})
        self.chosen_family = change.family

    @property
    def is_always_open(self) -> bool:
        return self.usual.is_always_open

    def allowed(self, me: Stance) -> bool:
        return self.usual.allowed(me)

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        apply_effects(self.change.own, me)
        apply_effects(self.change.foe, me.foe)


class _Extended(_Replaced):
    """A standard attack with more effects, which apply however its test goes."""

    def __init__(self, usual: Special, change: AttackChange) -> None:
        super().__init__(usual, change)
        self.needs_gun, self.uses_weapon = usual.needs_gun, usual.uses_weapon
        if not self.summary:
            self.summary = usual.summary
        elif usual.kind != "plain":  # Whose summary says that it has no bonus.
            added = in_words({"Also you": change.own, "Also foe": change.foe})
            self.summary = f"{usual.summary} {added}"

    @property
    def is_tested(self) -> bool:
        return self.usual.is_tested

    def suits(self, me: Stance, gun: Weapon) -> bool:
        return self.usual.suits(me, gun)

    def test(self, me: Stance) -> Test | None:
        return self.usual.test(me)

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        self.usual.modify(me, verdict, gun)
        super().modify(me, verdict, gun)

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        return self.usual.reshape(me, verdict, blows)


def apply_effects(effects: Effects, side: Stance) -> None:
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
    if effects.winded:
        side.gains.add("winded")
