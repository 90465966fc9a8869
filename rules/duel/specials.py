"""The special attacks (S5-S19): each is one entry, with the hooks that it needs."""

from typing import Literal

from rules.combat.attack import Attack
from rules.combat.checks import FAILURES, NEVER, Stat
from rules.combat.weapons import Weapon
from rules.duel.keywords import afflict
from rules.duel.plan import LeadershipTest, RollOff, Test, Verdict
from rules.duel.recipes import Family
from rules.duel.stance import Blow, Shot, Stance

Kind = Literal["plain", "charge", "defensive", "offensive", "final"]

SPECIALS: dict[str, "Special"] = {}


class Special:
    """The hooks run in the order in which they are written here."""

    key: str
    name: str
    kind: Kind
    summary: str
    """What it gains and what it costs, in one line."""
    needs_gun = False
    uses_weapon = True
    chosen_family: Family | None = None

    def __init_subclass__(cls) -> None:
        if "key" in vars(cls):
            SPECIALS[cls.key] = cls()

    @property
    def family(self) -> Family:
        """Its place in the read, under rules that have one."""
        return self.chosen_family or ("guard" if self.kind == "defensive" else "might")

    @property
    def is_tested(self) -> bool:
        return type(self).test is not Special.test

    @property
    def is_always_open(self) -> bool:
        """Whether any fighter may use it in any round."""
        has_requirement = self.needs_gun or type(self).allowed is not Special.allowed
        return self.kind not in ("charge", "final") and not has_requirement

    def allowed(self, me: Stance) -> bool:
        """Its own requirement; the timing of its kind (S2) is checked for it."""
        return True

    def suits(self, me: Stance, gun: Weapon) -> bool:
        return False

    def test(self, me: Stance) -> Test | None:
        return None

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        """Changes either fighter for the round."""

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        """Changes its own blows. The first is the one made with the chosen weapon."""
        return blows


class Plain(Special):
    key, name, kind = "plain", "Plain attack", "plain"
    summary = "All your attacks, with no bonus and no risk."


class Frenzy(Special):
    key, name, kind = "frenzy", "Frenzy", "charge"
    summary = (
        "Fail a Ld test: one attack, repeated until it misses (5 hits at most). Pass: as usual."
    )

    def test(self, me: Stance) -> Test:
        return LeadershipTest(me.seat, self.name, max(6, me.leadership.value - 3))

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        if verdict.won:
            return blows
        blows[0].count, blows[0].until_miss = 5, True
        return blows[:1]


class Lunge(Special):
    key, name, kind = "lunge", "Lunge", "charge"
    summary = "First attack at +1 Strength and +1 Initiative. If it misses, the rest are at −2 WS."

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        lead = next(blow for blow in blows if blow.count).split_one()
        lead.leads = True
        lead.strength.plus += 1
        lead.initiative.plus += 1
        for blow in blows:
            blow.ws_if_lead_misses = -2
        return [lead, *blows]


class BattleCry(Special):
    key, name, kind = "battle-cry", "Battle Cry", "charge"
    summary = "Pass a Ld test: the foe has −1 WS and −2 Ld for two rounds. Fail: you do."

    def test(self, me: Stance) -> Test:
        return LeadershipTest(me.seat, self.name, me.fighter.profile.ld)

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        afflict(me.foe if verdict.won else me, "cowed")
        if verdict.won:
            afflict(me, "roused")


class QuickDraw(Special):
    key, name, kind = "quick-draw", "Quick Draw", "charge"
    summary = "A pistol shot first, re-rolling to hit and wound. Costs half your attacks."
    needs_gun = True

    def suits(self, me: Stance, gun: Weapon) -> bool:
        return gun.type == "Pistol"

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        me.shot = Shot(1, FAILURES, FAILURES)
        me.attacks.halve = True


class Taunt(Special):
    key, name, kind = "taunt", "Taunt", "defensive"
    summary = "Roll off on Ld: the loser has −1 to hit. That may be you."

    def test(self, me: Stance) -> Test:
        first, second = _by_seat(me)
        return RollOff(self.name, (first.leadership.value, second.leadership.value))

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        if verdict.outcome != "tied":
            (me.foe if verdict.won else me).taunted = True


class TakeDistance(Special):
    key, name, kind = "take-distance", "Take Distance", "defensive"
    summary = "The foe has −1 to hit and −1 to wound. So do you."

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        for fighter in (me, me.foe):
            fighter.hit_penalty += 1
            fighter.wound_penalty += 1


class Parry(Special):
    key, name, kind = "parry", "Parry", "defensive"
    summary = "The foe must re-roll its hits. Costs half your attacks."

    def allowed(self, me: Stance) -> bool:
        return me.fighter.profile.a > 1

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        me.foe.reroll_own_hits = me.attacks.halve = True


class EnergySurge(Special):
    key, name, kind = "energy-surge", "Energy Surge", "defensive"
    summary = "The foe's melee weapons stop ignoring armour. So do yours."

    def allowed(self, me: Stance) -> bool:
        """It is not offered when there is nothing for it to switch off."""
        return any(
            "fist" in side.traits
            or any(
                weapon.type == "Melee" and (weapon.ap < NEVER or "Rending" in weapon.keywords)
                for _, weapon in side.carried()
            )
            for side in (me, me.foe)
            if side.fighter.body != "monster"
        )

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        me.blunted = me.foe.blunted = True


class _Psychic(Special):
    def allowed(self, me: Stance) -> bool:
        return me.fighter.psyker

    def test(self, me: Stance) -> Test:
        return LeadershipTest(me.seat, self.name, me.leadership.value, psychic=True)


class MindThaw(_Psychic):
    key, name, kind = "mind-thaw", "Mind Thaw", "defensive"
    summary = "Pass a psychic test to halve the foe's Strength. You strike last and risk Perils."

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        me.foe.thawed |= verdict.won
        me.initiative.fixed = 1


class FastStrike(Special):
    key, name, kind = "fast-strike", "Fast Strike", "offensive"
    summary = "+1 Initiative, so you may strike first. Costs 2 Strength."

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        me.strength.plus -= 2
        me.initiative.plus += 1


class LowBlow(Special):
    key, name, kind = "low-blow", "Low Blow", "offensive"
    summary = "If one lands, the foe has −2 WS next round. One attack fewer, and no wounds dealt."

    def allowed(self, me: Stance) -> bool:
        return me.foe.fighter.body != "walker"

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        me.attacks.plus -= 1

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        for blow in blows:
            blow.winds = True
        return blows


class PointBlank(Special):
    key, name, kind = "point-blank", "Point Blank", "offensive"
    summary = "Win an Initiative roll-off: shoot, for one attack. Lose: half attacks, last."
    needs_gun = True

    def suits(self, me: Stance, gun: Weapon) -> bool:
        return gun.type != "Heavy"

    def test(self, me: Stance) -> Test:
        first, second = _by_seat(me)
        return RollOff(
            PointBlank.name,
            (self._speed(first), self._speed(second)),
            ("Flight" in first.traits, "Flight" in second.traits),
        )

    def modify(self, me: Stance, verdict: Verdict, gun: Weapon) -> None:
        if verdict.won:
            self._fire(me, gun)
        else:
            me.attacks.halve_down = True
            me.initiative.fixed = 1

    def _fire(self, me: Stance, gun: Weapon) -> None:
        me.shot = Shot(me.shots_left(gun.shots if gun.type == "Assault" else 1), FAILURES)
        me.attacks.forfeit = 1

    @staticmethod
    def _speed(side: Stance) -> int:
        return side.fighter.profile.i + ("Fleet" in side.traits or "fleet" in side.traits)


class PointBlankBurst(PointBlank):
    key, name = "point-blank-burst", "Point Blank burst"
    summary = "Win an Initiative roll-off: two shots, no attacks. Lose: half attacks, last."

    def suits(self, me: Stance, gun: Weapon) -> bool:
        return gun.type in ("Pistol", "Rapid Fire") and me.shots_left(2) == 2

    def _fire(self, me: Stance, gun: Weapon) -> None:
        me.shot = Shot(2, FAILURES)
        me.attacks.barred = True


class Decapitation(Special):
    key, name, kind = "decapitation", "Decapitation", "final"
    summary = "One attack at double WS, Strength and Initiative. Next round you are helpless."

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        blow = blows[0].split_one()
        for stat in (blow.ws, blow.strength, blow.initiative):
            stat.times *= 2
        me.gains.add("exhausted")
        return [blow]


class FallOn(Special):
    key, name, kind = "fall-on", "Fall On", "final"
    summary = "One Strength 10 attack that allows no save. Next round you are stunned."
    uses_weapon = False

    def allowed(self, me: Stance) -> bool:
        return me.fighter.body == "walker"

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        blow = _unstoppable(self, blows[0])
        blow.strength.fixed = 10
        blow.attack.reroll_wounds = FAILURES
        me.gains.update(("shaken", "reeling"))
        return [blow]


class RuinsOfTheSpirit(_Psychic):
    key, name, kind = "ruins-of-the-spirit", "Ruins of the Spirit", "final"
    summary = "Pass a psychic test: one attack that wounds on 2+, no save. Fail: no attack."
    uses_weapon = False

    def reshape(self, me: Stance, verdict: Verdict, blows: list[Blow]) -> list[Blow]:
        blow = _unstoppable(self, blows[0])
        blow.fixed_wound = 2
        blow.initiative = Stat(me.fighter.profile.i)
        return [blow] if verdict.won else []


def _unstoppable(special: Special, blow: Blow) -> Blow:
    single = blow.split_one()
    single.weapon = Weapon(special.name)
    single.attack = Attack(
        NEVER, melee=True, ignores_saves=True, reroll_one_miss=blow.attack.reroll_one_miss
    )
    return single


def _by_seat(me: Stance) -> tuple[Stance, Stance]:
    return (me, me.foe) if me.seat == 0 else (me.foe, me)


def is_timely(special: Special, me: Stance) -> bool:
    """Whether this is a round in which its kind of attack may be made (S2)."""
    if special.kind == "charge":
        return me.charging and "has-charged" not in me.conditions
    if special.kind == "final":
        return me.position.fought and me.foe.on_last_wound and "final-spent" not in me.conditions
    return True
