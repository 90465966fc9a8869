"""Compiling two revealed choices into the plan of a round (C7, C8, S3)."""

from collections import defaultdict
from functools import lru_cache

from msgspec import Struct

from rules.combat.weapons import BARE_HANDS, Weapon
from rules.duel import battlefield, read, volleys
from rules.duel.keywords import ON_ROUND, stances
from rules.duel.plan import Plan, Test, Verdict, Volley
from rules.duel.reduction import REMEMBERED, reduced_position
from rules.duel.repertoire import apply_effects, specials_of
from rules.duel.stance import Blow, Stance, weapons_left
from rules.duel.state import BARE, SEATS, Condition, Position, Strike, Terms

FIST = Weapon("Fist upgrade", strength="x2", ap=2, keywords=("Unwieldy",))
"""The weapon of the one attack that the `fist` upgrade changes (F3)."""

Strikes = tuple[Strike, Strike]
Verdicts = tuple[Verdict, Verdict]
UNTESTED: Verdicts = (Verdict(), Verdict())


class _Part(Struct, frozen=True, cache_hash=True):
    """What one fighter does in a round."""

    perils: tuple[Volley, ...]
    shots: tuple[Volley, ...]
    blows: tuple[tuple[int, Volley], ...]
    """Each with its Initiative."""
    spent: int
    gains: frozenset[Condition]


def tests_for(terms: Terms, position: Position, strikes: Strikes) -> tuple[Test | None, ...]:
    """Each seat's test, on the characteristics in force as the round begins (S3)."""
    position = reduced_position(terms, position)
    return tuple([_test(terms, position, seat, strikes[seat].attack) for seat in SEATS])


@lru_cache(maxsize=REMEMBERED)
def _test(terms: Terms, position: Position, seat: int, attack: str) -> Test | None:
    special = specials_of(terms)[attack]
    return special.test(stances(terms, position)[seat]) if special.is_tested else None


def plan_round(
    terms: Terms, position: Position, strikes: Strikes, verdicts: Verdicts = UNTESTED
) -> Plan:
    return _plan(terms, reduced_position(terms, position), strikes, verdicts)


@lru_cache(maxsize=REMEMBERED)
def _plan(terms: Terms, position: Position, strikes: Strikes, verdicts: Verdicts) -> Plan:
    first, second = stances(terms, position)
    _prepare(first, strikes[0], verdicts[0])
    _prepare(second, strikes[1], verdicts[1])
    free = _settle_read((first, second), strikes)
    parts = _part(first, strikes[0], verdicts[0]), _part(second, strikes[1], verdicts[1])
    del first.foe  # Out of their circle, the two are freed without the garbage collector.
    return _in_order(parts, position.turn, free)


@lru_cache(maxsize=2 * REMEMBERED)
def _in_order(parts: tuple[_Part, _Part], turn: int, free: tuple[Volley, ...]) -> Plan:
    leader, follower = parts[turn], parts[1 - turn]
    by_initiative: dict[int, list[Volley]] = defaultdict(list)
    for initiative, volley in leader.blows + follower.blows:
        by_initiative[initiative].append(volley)

    blows = [by_initiative[step] for step in sorted(by_initiative, reverse=True)]
    steps = [free, leader.perils + follower.perils, leader.shots + follower.shots, *blows]
    return Plan(
        tuple([tuple(step) for step in steps if step]),
        (parts[0].spent, parts[1].spent),
        (parts[0].gains, parts[1].gains),
    )


def _part(me: Stance, strike: Strike, verdict: Verdict) -> _Part:
    """Most of the foe's choices leave a fighter as it was, so many rounds share one part."""
    kept = _place_for(strike, verdict, *me.offence(), *me.foe.defence())
    if not kept:
        kept.append(_new_part(me, strike, verdict))
    return kept[0]


@lru_cache(maxsize=4 * REMEMBERED)
def _place_for(*all_it_depends_on: object) -> list[_Part]:
    """Empty at first. Caching `_new_part` itself would keep every stance alive."""
    return []


def _new_part(me: Stance, strike: Strike, verdict: Verdict) -> _Part:
    blows = _blows(me, strike, verdict)
    return _Part(
        (volleys.perils(me),) if verdict.perils else (),
        (volleys.shot_volley(me, me.weapon(strike.gun), me.shot),) if me.shot else (),
        tuple([(_initiative(me, blow), volleys.melee_volley(me, blow)) for blow in blows]),
        me.shot.count if me.shot and me.terms.in_arena else 0,
        frozenset(me.gains),
    )


def shots_needed(terms: Terms, position: Position, seat: int, strike: Strike) -> int:
    """The ammunition that the choice spends if its test goes well."""
    me = stances(terms, position)[seat]
    _prepare(me, strike, Verdict())
    return me.shot.count if me.shot else 0


def _prepare(me: Stance, strike: Strike, verdict: Verdict) -> None:
    weapon = me.weapon(strike.weapon)
    me.attacks.plus += me.charging + _is_paired(me.terms, me.seat, me.lost, strike.weapon)
    ON_ROUND.run(me.traits, me)
    ON_ROUND.run(weapon.keywords, me)
    special = specials_of(me.terms)[strike.attack]
    special.modify(me, verdict, me.weapon(strike.gun))
    if special.kind == "final":
        me.gains.add("final-spent")
    if me.charging and me.terms.has_specials:
        me.gains.add("has-charged")


def _settle_read(both: tuple[Stance, Stance], strikes: Strikes) -> tuple[Volley, ...]:
    """Gives the read's effects to both fighters, and returns its free wounds."""
    outcome = read.outcome_of(both[0].terms, strikes)
    if not outcome or outcome.winner is None or not outcome.gave:
        return ()
    winner, prize = both[outcome.winner], outcome.gave
    apply_effects(prize.winner, winner)
    apply_effects(prize.loser, winner.foe)
    return (volleys.free_wounds(winner, prize.wounds),) if prize.wounds else ()


@lru_cache(maxsize=256)
def _is_paired(terms: Terms, seat: int, lost: tuple[int, ...], index: int) -> bool:
    """Whether a second weapon gives this one an extra attack (C7)."""
    held = BARE_HANDS if index == BARE else terms.fighters[seat].weapons[index]
    carried = weapons_left(terms, seat, lost)
    others = [w for other, w in carried if other != index and w.type in ("Melee", "Pistol")]
    if terms.on_map:
        return index != BARE and any(battlefield.pairs(held, other) for other in others)
    return held.hands == 1 and any(other.hands == 1 for other in others)


def _blows(me: Stance, strike: Strike, verdict: Verdict) -> list[Blow]:
    count = me.attacks.value
    if count == 0:
        return []
    blows = [_blow(me, me.weapon(strike.weapon), count - strike.fist)]
    if strike.fist:
        blows.append(_blow(me, FIST, 1))
    blows += [_blow(me, weapon, 1) for _, weapon in me.carried() if "Extra blow" in weapon.keywords]
    special = specials_of(me.terms)[strike.attack]
    return [blow for blow in special.reshape(me, verdict, blows) if blow.count > 0]


def _blow(me: Stance, weapon: Weapon, count: int) -> Blow:
    attack = volleys.shape(me, weapon)
    initiative = me.initiative.copy()
    if weapon is FIST or (attack.unwieldy and me.fighter.body == "infantry"):
        initiative.fixed = 1
    return Blow(weapon, count, me.ws.copy(), weapon.strength_for(me.strength), initiative, attack)


def _initiative(me: Stance, blow: Blow) -> int:
    return 0 if me.position.phase == "received" else blow.initiative.value  # A6
