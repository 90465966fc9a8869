"""Duels between bare-handed fighters in icepool, sharing no code with the engine."""

from functools import cache

import icepool
from icepool import d6

UNBEGUN = (-1, -1)


def chances(first, second, habits=("plain", "plain"), arena=False):
    """Of each fighter winning, and of a draw. A habit is plain, parry or take-distance."""
    fighters = first, second
    distance = habits.count("take-distance")

    @cache
    def harm(seat, charging):
        me, foe = fighters[seat].profile, fighters[1 - seat].profile
        to_hit = 3 if me.ws > foe.ws else 5 if foe.ws > 2 * me.ws else 4
        to_wound = min(6, max(2, 4 + foe.t - me.s))
        rolls = [d6 >= min(6, to_hit + distance)] * (2 if habits[1 - seat] == "parry" else 1)
        rolls += [d6 < 5] * arena
        rolls += [d6 >= min(6, to_wound + distance), d6 < fighters[1 - seat].armour]
        attacks = me.a + charging
        if habits[seat] == "parry":
            attacks = (attacks + 1) // 2
        return attacks @ icepool.map(lambda *passed: int(all(passed)), *rolls).simplify()

    def fight(wounds, charger=None, together=False):
        if 0 in wounds:
            return wounds
        lead = 0 if together else first.profile.i - second.profile.i

        def struck(by_first, by_second):
            a, b = max(0, wounds[0] - by_second), max(0, wounds[1] - by_first)
            return (wounds[0] if lead > 0 and not b else a), (
                wounds[1] if lead < 0 and not a else b
            )

        return icepool.map(struck, harm(0, charger == 0), harm(1, charger == 1))

    if arena:  # Whoever wins the opening roll charges, and the other receives the charge.
        opened = icepool.Die([fight((5, 5), charger, together=True) for charger in (0, 1)])
    else:
        opened = fight((first.profile.w, second.profile.w), charger=0)
    # icepool drops outcomes that are final from the outset, so the chain begins a step earlier.
    ends = icepool.Die([UNBEGUN]).map(
        lambda wounds: opened if wounds == UNBEGUN else fight(wounds), star=False, repeat="inf"
    )
    winners = ends.map(lambda wounds: 0 if wounds[0] else 1 if wounds[1] else 2, star=False)
    return tuple(float(winners.probability(winner)) for winner in range(3))
