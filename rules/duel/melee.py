"""Compiling two revealed choices into the plan of a round (C7, C8, S3)."""

from collections import defaultdict
from functools import lru_cache

from rules.combat.weapons import Weapon
from rules.duel import battlefield, read, volleys
from rules.duel.keywords import ON_ROUND, stances
from rules.duel.plan import Plan, Test, Verdict, Volley
from rules.duel.reduction import REMEMBERED, reduced_position
from rules.duel.repertoire import apply_effects, specials_of
from rules.duel.stance import Blow, Stance
from rules.duel.state import BARE, SEATS, Position, Strike, Terms

FIST = Weapon("Fist upgrade", strength="x2", ap=2, keywords=("Unwieldy",))
"""The weapon of the one attack that the `fist` upgrade changes (F3)."""

Strikes = tuple[Strike, Strike]
Verdicts = tuple[Verdict, Verdict]
UNTESTED: Verdicts = (Verdict(), Verdict())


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
    both = stances(terms, position)
    for me, strike, verdict in zip(both, strikes, verdicts, strict=True):
        _prepare(me, strike, verdict)
    free = _settle_read(both, strikes)

    perils, shots = [], []
    by_initiative: dict[int, list[Volley]] = defaultdict(list)
    for me in both if position.turn == 0 else both[::-1]:
        strike, verdict = strikes[me.seat], verdicts[me.seat]
        if verdict.perils:
            perils.append(volleys.perils(me))
        if me.shot:
            shots.append(volleys.shot_volley(me, me.weapon(strike.gun), me.shot))
        for blow in _blows(me, strike, verdict):
            by_initiative[_initiative(me, blow)].append(volleys.melee_volley(me, blow))

    blows = (by_initiative[step] for step in sorted(by_initiative, reverse=True))
    steps = [free, perils, shots, *blows]
    first, second = (me.shot.count if me.shot and terms.in_arena else 0 for me in both)
    return Plan(
        tuple(tuple(step) for step in steps if step),
        (first, second),
        (frozenset(both[0].gains), frozenset(both[1].gains)),
    )


def shots_needed(terms: Terms, position: Position, seat: int, strike: Strike) -> int:
    """The ammunition that the choice spends if its test goes well."""
    me = stances(terms, position)[seat]
    _prepare(me, strike, Verdict())
    return me.shot.count if me.shot else 0


def _prepare(me: Stance, strike: Strike, verdict: Verdict) -> None:
    weapon = me.weapon(strike.weapon)
    me.attacks.plus += me.charging + _is_paired(me, strike.weapon)
    ON_ROUND.run(me.traits, me)
    ON_ROUND.run(weapon.keywords, me)
    special = specials_of(me.terms)[strike.attack]
    special.modify(me, verdict, me.weapon(strike.gun))
    if special.kind == "final":
        me.gains.add("final-spent")
    if me.charging and me.terms.has_specials:
        me.gains.add("has-charged")


def _settle_read(both: tuple[Stance, Stance], strikes: Strikes) -> list[Volley]:
    """Gives the read's effects to both fighters, and returns its free wounds."""
    outcome = read.outcome_of(both[0].terms, strikes)
    if not outcome or outcome.winner is None or not outcome.gave:
        return []
    winner, prize = both[outcome.winner], outcome.gave
    apply_effects(prize.winner, winner)
    apply_effects(prize.loser, winner.foe)
    return [volleys.free_wounds(winner, prize.wounds)] if prize.wounds else []


def _is_paired(me: Stance, index: int) -> bool:
    """Whether a second weapon gives this one an extra attack (C7)."""
    held = me.weapon(index)
    others = [w for other, w in me.carried() if other != index and w.type in ("Melee", "Pistol")]
    if me.terms.on_map:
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
