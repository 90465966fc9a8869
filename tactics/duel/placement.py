"""Placing a fighter in a class by how it fares against the ready-made fighters (F11)."""

from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from rules.duel.state import Terms
from rules.fighters.assembly import ready_made
from rules.fighters.model import Fighter, Weight
from rules.fighters.weights import CLASSES
from tactics.duel import sparring

FAIR_SCORE = 0.65
"""The most that a fighter may average in its class."""


class Placement(NamedTuple):
    weight: Weight
    scores: dict[str, float]
    """Against each ready-made fighter of that class. A draw counts half."""

    @property
    def average(self) -> float:
        return fmean(self.scores.values())


def placed(fighter: Fighter) -> Fighter:
    """The fighter with a class, if it had none. The bot asks `referee.workers.placing`."""
    return fighter if fighter.weight else replace(fighter, weight=placement(fighter).weight)


def placement(fighter: Fighter) -> Placement:
    """How it fares in its own class, or with none, in the lightest that is fair to the others."""
    if fighter.weight:
        return _trial(for_trial(fighter), fighter.weight)
    for weight in CLASSES:
        trial = _trial(for_trial(fighter), weight)
        if trial.average <= FAIR_SCORE:
            break
    return trial


def for_trial(fighter: Fighter) -> Fighter:
    """Without what cannot change the result. Extra rules can be struck out, so they go too."""
    nameless = replace(fighter, name="", base="", faction="", story="", gear=())
    return replace(
        nameless, points=0, extras=(), approved=False, corrected=False, datasheet_wounds=0
    )


@lru_cache(maxsize=256)
def _trial(fighter: Fighter, weight: Weight) -> Placement:
    """As one of that class, since a class gives and forbids actions."""
    rivals = [rival for rival in ready_made() if rival.weight == weight]
    entrant = replace(fighter, weight=weight)
    return Placement(
        weight, {rival.name: sparring.score(Terms((entrant, rival), "arena")) for rival in rivals}
    )
