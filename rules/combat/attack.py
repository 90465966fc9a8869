"""An attack while keywords shape it, and the keywords that mean the same in every game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.combat.checks import FAILURES, NEVER, wound_needed
from rules.combat.weapons import split_keyword

T = TypeVar("T")
Hook = Callable[[T, int], None]
"""Changes its subject; the number is the one written after the keyword."""


class Hooks(Generic[T]):
    """What each keyword does to one kind of subject."""

    def __init__(self, inherited: Mapping[str, Hook[T]] | None = None) -> None:
        self.by_keyword: dict[str, Hook[T]] = dict(inherited or {})

    def on(self, *keywords: str) -> Callable[[Hook[T]], Hook[T]]:
        def register(hook: Hook[T]) -> Hook[T]:
            self.by_keyword.update(dict.fromkeys(keywords, hook))
            return hook

        return register

    def run(self, keywords: Iterable[str], subject: T) -> None:
        for keyword in keywords:
            name, number = split_keyword(keyword)
            if hook := self.by_keyword.get(name):
                hook(subject, number)


@dataclass(slots=True)
class Attack:
    ap: int
    melee: bool
    reroll_hits: int = 0
    reroll_wounds: int = 0
    reroll_one_miss: bool = False
    hits_automatically: bool = False
    wounds_automatically: bool = False
    wounds_on: int = NEVER
    """A roll that wounds whatever the target's Toughness."""
    wounds_against_leadership: bool = False
    mind_duel: bool = False
    rends_on_hit: bool = False
    rends_on_wound: bool = False
    armourbane: bool = False
    six_glances: bool = False
    six_adds: int = 0
    ignores_invulnerable: bool = False
    ignores_saves: bool = False
    save_cap: int = 0
    unwieldy: bool = False
    stuns: bool = False
    gets_hot: bool = False

    def wound_needed(self, strength: int, toughness: int) -> int:
        return min(self.wounds_on, wound_needed(strength, toughness))


COMMON = Hooks[Attack]()


@COMMON.on("Armourbane")
def _armourbane(attack: Attack, _: int) -> None:
    attack.armourbane = True


@COMMON.on("Gets Hot")
def _gets_hot(attack: Attack, _: int) -> None:
    attack.gets_hot = True


@COMMON.on("Poisoned")
def _poisoned(attack: Attack, needed: int) -> None:
    attack.wounds_on = min(attack.wounds_on, needed)


@COMMON.on("Shred")
def _shred(attack: Attack, _: int) -> None:
    attack.reroll_wounds = FAILURES


@COMMON.on("Template")
def _template(attack: Attack, _: int) -> None:
    attack.hits_automatically = True


@COMMON.on("Twin-linked")
def _twin_linked(attack: Attack, _: int) -> None:
    attack.reroll_hits = FAILURES


@COMMON.on("Unwieldy")
def _unwieldy(attack: Attack, _: int) -> None:
    attack.unwieldy = True
