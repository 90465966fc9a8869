"""What each keyword, extra rule and condition does in a duel: one small hook apiece."""

from rules.combat.attack import COMMON, Attack, Hooks
from rules.combat.checks import FAILURES, NEVER, ONES
from rules.duel.stance import Stance
from rules.duel.state import Condition, Position, Terms

ON_ATTACK = Hooks[Attack](COMMON.by_keyword)
"""Run for a weapon's keywords and its bearer's traits, for each blow or shot."""
ON_ROUND = Hooks[Stance]()
"""Run for a fighter's traits and the keywords of the weapon in use, once a round."""
ON_CONDITION = Hooks[Stance]()

STRUCTURAL = ("Blast", "Burns out", "Extra blow", "Fleet", "Flight")
"""Keywords that need no hook: they shape the fighter or the turn, or change nothing (A3)."""


def stances(terms: Terms, position: Position) -> tuple[Stance, Stance]:
    """Both fighters, with the characteristics in force as a round or shot begins."""
    first, second = Stance(terms, position, 0), Stance(terms, position, 1)
    first.foe, second.foe = second, first
    ON_CONDITION.run(first.conditions, first)
    ON_CONDITION.run(second.conditions, second)
    return first, second


def afflict(stance: Stance, condition: Condition) -> None:
    """Starts a condition for this round and the next; nobody is under one twice (S4)."""
    if condition not in stance.conditions:
        stance.conditions |= {condition}
        ON_CONDITION.run([condition], stance)
    stance.gains.add(condition)


def is_known(name: str) -> bool:
    return name in STRUCTURAL or name in ON_ATTACK.by_keyword or name in ON_ROUND.by_keyword


@ON_ATTACK.on("Auto-kill")
def _auto_kill(attack: Attack, _: int) -> None:
    attack.wounds_automatically = True  # A12


@ON_ATTACK.on("Gauss")
def _gauss(attack: Attack, _: int) -> None:
    attack.wounds_on = min(attack.wounds_on, 6)
    attack.six_glances = True


@ON_ATTACK.on("Master-crafted")
def _master_crafted(attack: Attack, _: int) -> None:
    attack.reroll_one_miss = attack.melee


@ON_ATTACK.on("Mind duel")
def _mind_duel(attack: Attack, _: int) -> None:
    attack.mind_duel = attack.hits_automatically = True


@ON_ATTACK.on("No invulnerable")
def _no_invulnerable(attack: Attack, _: int) -> None:
    attack.ignores_invulnerable = True


@ON_ATTACK.on("Rending")
def _rending(attack: Attack, _: int) -> None:
    attack.rends_on_hit = True
    attack.six_adds = 6


@ON_ATTACK.on("Save cap")
def _save_cap(attack: Attack, best: int) -> None:
    attack.save_cap = best


@ON_ATTACK.on("Stun", "stunning")
def _stun(attack: Attack, _: int) -> None:
    attack.stuns = attack.melee


@ON_ATTACK.on("Wounds against Ld")
def _wounds_against_leadership(attack: Attack, _: int) -> None:
    attack.wounds_against_leadership = True


@ON_ATTACK.on("marksman")
def _marksman(attack: Attack, _: int) -> None:
    if not attack.melee:
        attack.reroll_hits = max(attack.reroll_hits, ONES)


@ON_ROUND.on("+1 A")
def _one_more_attack(me: Stance, _: int) -> None:
    me.attacks.plus += 1


@ON_ROUND.on("Extra attacks")
def _extra_attacks(me: Stance, number: int) -> None:
    me.attacks.plus += number


@ON_ROUND.on("Fewer attacks")
def _fewer_attacks(me: Stance, number: int) -> None:
    me.attacks.plus -= number


@ON_ROUND.on("Swift")
def _swift(me: Stance, number: int) -> None:
    me.initiative.plus += number


@ON_ROUND.on("Slow")
def _slow(me: Stance, number: int) -> None:
    me.initiative.plus -= number


@ON_ROUND.on("Enemy -1 A")
def _one_attack_fewer(me: Stance, _: int) -> None:
    me.foe.attacks.plus -= 1


@ON_ROUND.on("Bike")
def _bike(me: Stance, _: int) -> None:
    me.attacks.plus += 2 * me.terms.in_arena  # F8, H1


@ON_ROUND.on("furious")
def _furious(me: Stance, _: int) -> None:
    me.strength.plus += me.charging


@ON_ROUND.on("counter")
def _counter(me: Stance, _: int) -> None:
    me.attacks.plus += me.receiving


@ON_ROUND.on("Rage")
def _rage(me: Stance, _: int) -> None:
    me.attacks.plus += me.charging


@ON_ROUND.on("countered")
def _countered(me: Stance, _: int) -> None:
    """It passed its Counter-attack test on the map."""
    me.attacks.plus += not me.position.fought


@ON_ROUND.on("stumbled")
def _stumbled(me: Stance, _: int) -> None:
    """It charged through difficult terrain on the map (C19)."""
    if me.charging:
        me.initiative.fixed = 1


@ON_ROUND.on("hatred")
def _hatred(me: Stance, _: int) -> None:
    if not me.position.fought:
        me.reroll_misses = FAILURES


@ON_ROUND.on("last-stand")
def _last_stand(me: Stance, _: int) -> None:
    me.attacks.plus += me.on_last_wound


@ON_CONDITION.on("cowed")
def _cowed(me: Stance, _: int) -> None:
    me.ws.plus -= 1
    me.leadership.plus -= 2


@ON_CONDITION.on("roused")
def _roused(me: Stance, _: int) -> None:
    me.leadership.plus += 2


@ON_CONDITION.on("winded")
def _winded(me: Stance, _: int) -> None:
    me.ws.plus -= 2


@ON_CONDITION.on("exhausted")
def _exhausted(me: Stance, _: int) -> None:
    me.attacks.barred = me.ws.halve = True
    if me.armour < NEVER:
        me.armour = min(6, me.armour + 1)


@ON_CONDITION.on("reeling")
def _reeling(me: Stance, _: int) -> None:
    # C12 takes one attack for being stunned or immobilised, not one for each.
    me.attacks.plus -= "immobilised" not in me.conditions


@ON_CONDITION.on("immobilised")
def _immobilised(me: Stance, _: int) -> None:
    me.attacks.plus -= 1
