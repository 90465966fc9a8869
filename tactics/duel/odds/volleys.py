"""The exact distribution of one volley, stage by stage as `rules.duel.roller` rolls it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import NamedTuple

from msgspec.structs import replace

from rules.combat import chances
from rules.combat.checks import AUTOMATIC, NEVER, Check, vehicle_damage
from rules.combat.rolls import Piercing
from rules.duel import walkers
from rules.duel.plan import CERTAIN, RollOff, Saves, Volley
from rules.duel.state import Side

_SLAIN = Side(0, 0)


class Tally(NamedTuple):
    """What one fighter's volleys have done so far."""

    foe: Side
    own_wounds_lost: int = 0
    spare_reroll: bool = True
    lead_missed: bool = False
    stun_needed: int = 0


Spread = tuple[tuple[Tally, float], ...]
Breakable = tuple[bool, ...]
"""For each of a walker's weapons, whether its loss is kept track of."""


@lru_cache(maxsize=4096)
def binomial(count: int, chance: float) -> tuple[tuple[int, float], ...]:
    spread = (
        (k, comb(count, k) * chance**k * (1 - chance) ** (count - k)) for k in range(count + 1)
    )
    return tuple((k, share) for k, share in spread if share)


@lru_cache(maxsize=2048)
def after(volley: Volley, tally: Tally, foe_weapons: Breakable) -> Spread:
    if volley.target == volley.seat:
        return tuple(_scalded(volley, volley.count, tally))
    landings: dict[tuple[Tally, int, int], float] = defaultdict(float)
    for (plain, sixes, ones, spare, missed), p in _hits(volley, tally).items():
        base = tally._replace(spare_reroll=spare, lead_missed=missed)
        for hurt, q in _scalded(volley.backfire, ones, base) if volley.backfire else [(base, 1.0)]:
            stunning = hurt._replace(stun_needed=max(hurt.stun_needed, volley.stun_needed))
            through = 1 - chances.of_check(volley.parry)
            for landed, r in binomial(plain, through):
                for rent, s in binomial(sixes, through):
                    landings[stunning if landed or rent else hurt, landed, rent] += p * q * r * s
    spread: dict[Tally, float] = defaultdict(float)
    wounding = replace(volley, weapon="", count=0, hit=CERTAIN, hit_if_lead_missed=None)
    for (now, landed, rent), p in landings.items():
        for foe, q in _harm(wounding, now.foe, landed, rent, foe_weapons):
            spread[Tally(foe, *now[1:])] += p * q
    return tuple(spread.items())


def roll_off_leads(test: RollOff) -> dict[int, float]:
    """The chance of each margin by which seat 0 is ahead."""
    totals = [
        [
            test.bonuses[seat] + a + b
            for a in chances.FACES
            for b in ((1, 2, 3) if test.add_d3[seat] else (0,))
        ]
        for seat in (0, 1)
    ]
    leads: dict[int, float] = defaultdict(float)
    for first in totals[0]:
        for second in totals[1]:
            leads[first - second] += 1 / len(totals[0]) / len(totals[1])
    return leads


def _scalded(volley: Volley, count: int, tally: Tally) -> Iterator[tuple[Tally, float]]:
    hurts = (1 - chances.of_check(Check(volley.saves.usual))) * (1 - chances.of_check(volley.shrug))
    for lost, p in binomial(count, hurts):
        yield tally._replace(own_wounds_lost=tally.own_wounds_lost + lost), p


def _hits(volley: Volley, tally: Tally) -> dict[tuple[int, int, int, bool, bool], float]:
    """By ordinary hits, rending hits, ones, a re-roll left, and a lead that missed."""
    check = (
        volley.hit_if_lead_missed if tally.lead_missed and volley.hit_if_lead_missed else volley.hit
    )
    done: dict[tuple[int, int, int, bool, bool], float] = defaultdict(float)
    rolling = {(0, 0, 0, tally.spare_reroll, tally.lead_missed): 1.0}
    for number in range(volley.count):
        following: dict[tuple[int, int, int, bool, bool], float] = defaultdict(float)
        for (plain, sixes, ones, spare, missed), p in rolling.items():
            die = _die(
                check,
                spare and volley.reroll_one_miss,
                volley.rends == "on-hit",
                bool(volley.backfire),
            )
            for (hit, six, one, used), q in die:
                lead_missed = not hit if volley.leads and number == 0 else missed
                state = plain + hit - six, sixes + six, ones + one, spare and not used, lead_missed
                (done if volley.until_miss and not hit else following)[state] += p * q
        rolling = following
    for state, p in rolling.items():
        done[state] += p
    return done


@lru_cache(maxsize=512)
def _die(
    check: Check, spare: bool, sixes: bool, ones: bool
) -> tuple[tuple[tuple[bool, ...], float], ...]:
    """By whether it hits, shows a 6 that matters, shows a 1 that matters, and uses the re-roll."""
    if check.needed in (AUTOMATIC, NEVER):
        return (((check.needed == AUTOMATIC, False, False, False), 1.0),)
    spread: dict[tuple[bool, ...], float] = defaultdict(float)
    for first in chances.FACES:
        uses = spare and first < check.needed and not check.rerolls(first)
        again = uses or check.rerolls(first)
        needed = check.second_needed or check.needed if again else check.needed
        for face in chances.FACES if again else (first,):
            spread[face >= needed, sixes and face == 6, ones and face == 1, uses] += 1 / (
                36 if again else 6
            )
    return tuple(spread.items())


@lru_cache(maxsize=4096)
def _harm(
    volley: Volley, foe: Side, landed: int, rent: int, weapons: Breakable
) -> tuple[tuple[Side, float], ...]:
    spread: dict[Side, float] = defaultdict(float)
    if isinstance(volley.wound, Piercing):
        for side, p in _pierced(volley, volley.wound, foe, landed, weapons).items():
            spread[side] += p
        return tuple(spread.items())
    kept = 1 - chances.of_check(volley.shrug)
    for wounds, more_rent, p in _wounds(volley, volley.wound, landed):
        for half_way, first, q in _unsaved(volley.rent_saves, foe, rent + more_rent):
            for side, second, r in _unsaved(volley.saves, half_way, wounds):
                for lost, s in binomial(first + second, kept):
                    hurt = left_with(side, side.wounds - lost * volley.damage)
                    spread[side.gaining("winded") if volley.winds and lost else hurt] += (
                        p * q * r * s
                    )
    return tuple(spread.items())


def left_with(side: Side, wounds: int) -> Side:
    """The slain are all alike, which keeps a walker's many kinds of damage in bounds."""
    return Side(wounds, 0, side.conditions, side.lost) if wounds > 0 else _SLAIN


def _wounds(
    volley: Volley, wound: Check | RollOff, landed: int
) -> Iterator[tuple[int, int, float]]:
    """Ordinary wounds, and those that rend."""
    if isinstance(wound, RollOff):
        totals = {0: 1.0}
        for _ in range(landed):
            summed: dict[int, float] = defaultdict(float)
            for lead, q in roll_off_leads(wound).items():
                for total, p in totals.items():
                    summed[total + max(0, -lead if volley.seat else lead)] += p * q
            totals = summed
        yield from ((total, 0, p) for total, p in totals.items())
        return
    chance = chances.of_check(wound)
    six = chances.of_face(wound, 6) / chance if volley.rends == "on-wound" and chance else 0.0
    for wounds, p in binomial(landed, chance):
        yield from ((wounds - rent, rent, p * q) for rent, q in binomial(wounds, six))


def _unsaved(saves: Saves, side: Side, wounds: int) -> Iterator[tuple[Side, int, float]]:
    fails = 1 - chances.of_check(Check(saves.usual))
    if saves.ward >= NEVER or "burnt-out" in side.conditions:
        yield from ((side, count, p) for count, p in binomial(wounds, fails))
        return
    holds = chances.of_check(Check(saves.ward))
    yield side, 0, holds**wounds
    for saved in range(wounds):
        for count, p in binomial(wounds - saved - 1, fails):
            yield side.gaining("burnt-out"), count + 1, holds**saved * (1 - holds) * p


def _pierced(
    volley: Volley, piercing: Piercing, foe: Side, hits: int, weapons: Breakable
) -> dict[Side, float]:
    fails = 1 - chances.of_check(Check(volley.saves.usual))
    glance, penetration = (chance * fails for chance in chances.of_piercing(piercing))
    sides = {foe: 1.0}
    for _ in range(hits):
        following: dict[Side, float] = defaultdict(float)
        for side, p in sides.items():
            following[side] += p * (1 - glance - penetration)
            following[struck := left_with(side, side.wounds - 1)] += p * glance
            if not struck.wounds:
                following[struck] += p * penetration
                continue
            intact = [index for index in range(len(weapons)) if index not in side.lost]
            for face in chances.FACES if penetration else ():
                result = vehicle_damage(face + volley.damage_bonus)
                lots: list[int | None] = [*intact] if result == "weapon" and intact else [None]
                for weapon in lots:
                    counts = weapon is None or weapons[weapon]
                    hurt = walkers.damaged(struck, result, weapon) if counts else struck
                    following[hurt] += p * penetration / 6 / len(lots)
        sides = {side: p for side, p in following.items() if p > 0}
    return sides
