"""Working out what a blow or a shot needs against the other fighter."""

from rules.combat import checks
from rules.combat.attack import Attack
from rules.combat.checks import AUTOMATIC, FAILURES, NEVER, ONES, Check
from rules.combat.rolls import Piercing
from rules.combat.weapons import Weapon
from rules.duel import battlefield
from rules.duel.keywords import ON_ATTACK
from rules.duel.plan import CERTAIN, IMPOSSIBLE, Rends, RollOff, Saves, Volley
from rules.duel.stance import Blow, Shot, Stance
from rules.duel.state import put

PARRY_NEEDED = 5
RENDING_AP = 2
MONSTER_AP = 2


def shape(me: Stance, weapon: Weapon) -> Attack:
    if me.terms.on_map:
        return battlefield.attack_with(me, weapon)
    attack = Attack(weapon.ap, melee=weapon.type == "Melee")
    ON_ATTACK.run(weapon.keywords, attack)
    if weapon.type != "Psychic":
        ON_ATTACK.run(me.traits, attack)
    return attack


def melee_volley(me: Stance, blow: Blow) -> Volley:
    attack, foe = blow.attack, me.foe
    ap, rent_ap = (NEVER, NEVER) if me.blunted else (attack.ap, min(attack.ap, RENDING_AP))
    if me.fighter.body == "monster":  # C7, and Energy Surge cannot take it away (S12).
        ap, rent_ap = min(ap, MONSTER_AP), min(rent_ap, MONSTER_AP)
    unthawed = blow.strength.value
    strength = checks.halved(unthawed) if me.thawed else unthawed
    wound = _wound(me, attack, strength, unthawed, me.wound_penalty)
    fallback = None
    if blow.ws_if_lead_misses:
        weakened = blow.ws.copy()
        weakened.plus += blow.ws_if_lead_misses
        fallback = _melee_hit(me, attack, weakened.value)
    return Volley(
        me.seat,
        foe.seat,
        blow.weapon.label,
        blow.count,
        melee=True,
        hit=_melee_hit(me, attack, blow.ws.value),
        parry=_parry(foe),
        wound=Check(blow.fixed_wound) if blow.fixed_wound else wound,
        saves=_saves(foe, attack, ap),
        shrug=_shrug(foe),
        rends=_rends(attack, foe),
        rent_saves=_saves(foe, attack, rent_ap),
        until_miss=blow.until_miss,
        reroll_one_miss=attack.reroll_one_miss,
        leads=blow.leads,
        hit_if_lead_missed=fallback,
        winds=blow.winds,
        stun_needed=_stun_needed(foe, strength) if attack.stuns else 0,
        damage_bonus=checks.damage_bonus(ap),
        damage=battlefield.damage(foe, strength),
    )


def shot_volley(me: Stance, weapon: Weapon, shot: Shot) -> Volley:
    attack, foe = shape(me, weapon), me.foe
    attack.reroll_wounds = max(attack.reroll_wounds, shot.reroll_wounds)
    hit = checks.shooting_check(me.ballistic_skill, max(attack.reroll_hits, shot.reroll_hits))
    strength = weapon.strength_for(checks.Stat(me.fighter.profile.s)).value
    backfire = None
    if attack.gets_hot and me.fighter.body != "walker":
        save = Saves(checks.best_save(me.armour, NEVER, me.fighter.invulnerable))
        backfire = Volley(me.seat, me.seat, "Gets Hot", saves=save, shrug=_shrug(me))
    return Volley(
        me.seat,
        foe.seat,
        weapon.label,
        shot.count,
        hit=CERTAIN if attack.hits_automatically else hit,
        wound=_wound(me, attack, strength, strength, 0),
        saves=_saves(foe, attack, attack.ap),
        shrug=_shrug(foe),
        rends=_rends(attack, foe),
        rent_saves=_saves(foe, attack, min(attack.ap, RENDING_AP)),
        damage_bonus=checks.damage_bonus(attack.ap),
        damage=battlefield.damage(foe, strength),
        backfire=backfire,
    )


def perils(me: Stance) -> Volley:
    """The wound that Perils of the Warp deals to the psyker (C10)."""
    return Volley(me.seat, me.seat, "Perils of the Warp", shrug=_shrug(me))


def free_wounds(me: Stance, count: int) -> Volley:
    """What winning the read deals, which nothing can stop."""
    return Volley(me.seat, me.foe.seat, "The read", count, free=True)


def _melee_hit(me: Stance, attack: Attack, skill: int) -> Check:
    needed = checks.melee_needed(skill, me.foe.ws.value)
    return Check(
        checks.penalised(needed, me.hit_penalty + me.taunted),
        max(attack.reroll_hits, me.reroll_misses),
        me.reroll_own_hits,
    )


def _parry(defender: Stance) -> Check:
    """The roll to deflect a blow, which only the arena allows (A11)."""
    if not defender.terms.in_arena:
        return IMPOSSIBLE
    return Check(PARRY_NEEDED, ONES if "blademaster" in defender.traits else 0)


def _shrug(defender: Stance) -> Check:
    return Check(6) if "unfeeling" in defender.traits else IMPOSSIBLE


def _rends(attack: Attack, defender: Stance) -> Rends:
    if defender.fighter.hull:
        return "never"
    return "on-hit" if attack.rends_on_hit else "on-wound" if attack.rends_on_wound else "never"


def _stun_needed(defender: Stance, strength: int) -> int:
    """0 if no test is called for (A13)."""
    terms = defender.terms
    if not (terms.in_arena and terms.stun) or "thick-skull" in defender.traits:
        return 0
    needed = min(NEVER, strength - defender.fighter.profile.i)
    return needed if needed > AUTOMATIC else 0


def _wound(
    me: Stance, attack: Attack, strength: int, unthawed: int, penalty: int
) -> Check | Piercing | RollOff:
    foe = me.foe
    if attack.wounds_automatically:
        return CERTAIN
    if hull := foe.fighter.hull:
        if attack.mind_duel or attack.wounds_against_leadership or strength == 0:
            return IMPOSSIBLE
        armour = hull.rear if attack.melee and "immobilised" in foe.conditions else hull.front
        return _piercing(attack, armour - strength, armour - unthawed, penalty)
    if attack.mind_duel:
        own, theirs = me.leadership.value, foe.leadership.value
        return RollOff("Mind duel", put((theirs, theirs), me.seat, own))
    toughness = foe.leadership.value if attack.wounds_against_leadership else foe.fighter.profile.t
    needed = attack.wound_needed(strength, toughness)
    if attack.rends_on_wound or attack.wound_needed(unthawed, toughness) < NEVER:  # S13
        needed = min(needed, 6)
    return Check(checks.penalised(needed, penalty), attack.reroll_wounds)


def _piercing(attack: Attack, needed: int, unthawed: int, penalty: int) -> Piercing:
    """It stands for the roll to wound, so no modifier makes a possible roll impossible (H2)."""
    highest = 12 if attack.armourbane else 6
    return Piercing(
        min(highest, needed + penalty) if unthawed <= highest else needed + penalty,
        two_dice=attack.armourbane,
        six_glances=attack.six_glances,
        six_adds=attack.six_adds,
        reroll=attack.reroll_wounds == FAILURES,
    )


def _saves(defender: Stance, attack: Attack, ap: int) -> Saves:
    if attack.ignores_saves:
        return Saves()
    fighter = defender.fighter
    armour = NEVER if fighter.hull else max(defender.armour, attack.save_cap)
    if attack.ignores_invulnerable:
        return Saves(checks.best_save(armour, ap))
    dodges_only = "Dodge" in defender.traits and not attack.melee
    usual = checks.best_save(armour, ap, NEVER if dodges_only else fighter.invulnerable)
    return Saves(usual, fighter.ward if fighter.ward < usual else NEVER)
