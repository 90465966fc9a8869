"""Ways to test a solution, shared with the benchmarks."""

from random import Random

import numpy as np
from msgspec.structs import replace

from rules.dice import seeded
from rules.duel.state import SEATS, Side, put
from rules.fighters.assembly import appraise, assemble
from rules.fighters.catalogue import EXTRA_RULES, UPGRADES, standard
from rules.fighters.model import Build, Extra
from tactics.duel import policies
from tactics.duel.odds import solver
from tactics.duel.odds.tables import FREE, GUIDED, LEAD

BLADES = ("Close combat weapon", "Power weapon", "Power fist", "Lightning claw", "Dark blade")
GUNS = ("Bolt pistol", "Plasma pistol", "Bolter", "Flamer", "Meltagun", "Daemonic fire")
SORCERER = Build("Twelve-weapon Sorcerer", "Chaos Sorcerer", (*BLADES, *GUNS, "Combi-bolter"))
DREADNOUGHT = Build("Thirteen-weapon Dreadnought", "Chaos Dreadnought", (*BLADES, *GUNS))


def any_fighter(random: Random, wishes: int, base=None):
    """Any legal build on foot: a wish list, less each wish that would make it illegal."""
    catalogue = standard()
    base = base or random.choice([base for base in catalogue.bases if base.body != "walker"])
    stock = [("wargear", item.name) for item in catalogue.items if base.faction in item.factions]
    stock += [("upgrades", key) for key in UPGRADES]
    build = Build("Anyone", base.name, rules=tuple(map(Extra, random.sample([*EXTRA_RULES], 2))))
    for field, wish in random.sample(stock, wishes):
        richer = replace(build, **{field: (*getattr(build, field), wish)})
        if not appraise(richer).problems:
            build = richer
    return assemble(build)


def wandered_into(terms, games):
    """Each view and seat that has a choice, in duels played at random."""
    seen, at_random = [], policies.by_habit(policies.evenly)

    def watching(view, seat, own_dice):
        seen.append((view, seat))
        return at_random(view, seat, own_dice)

    for seed in range(games):
        policies.play(terms, (watching, watching), seeded(seed), seeded(seed, "whim"))
    return seen


def spread_of(transitions, position, pair):
    """The chance of each next position, and of each end (0, 1 or 2, for a draw)."""
    sides, step = position.sides, transitions.of(position, pair)
    a, b = (side.wounds for side in sides)
    spread = dict(enumerate(step.ends[:, a - 1, b - 1]))
    for (onward, spent), array in step.goes_on.items():
        for harm in np.argwhere(array[:a, :b]).tolist():
            after = tuple(
                Side(sides[s].wounds - harm[s], sides[s].shots - spent[s], n.conditions, n.lost)
                for s, n in enumerate(onward.sides)
            )
            spread[replace(onward, sides=after)] = array[*harm]
    return spread


def most_gained_against_best(solution):
    """By the best reply in either seat, from any position, with a draw counting half."""
    tables, leads = solution.tables, solution.values[:, LEAD]
    tables = tables._replace(ends=tables.ends.astype(float), harm=tables.harm.astype(float))
    replies = (solver.value(tables, put((FREE, FREE), seat, GUIDED), leads) for seat in SEATS)
    return max(float(abs(reply[:, LEAD] - leads).max()) / 2 for reply in replies)
