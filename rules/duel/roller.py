"""Rolling the dice that tests and plans call for."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.combat.checks import AUTOMATIC, NEVER, Check, vehicle_damage
from rules.combat.rolls import (
    Die,
    Piercing,
    Roll,
    gather,
    roll_check,
    roll_die,
    roll_piercing,
    roll_with_spare,
)
from rules.dice import Dice, pick
from rules.duel import walkers
from rules.duel.events import Damaged, Event, RolledOff, Struck, StunTested, Tested
from rules.duel.plan import LeadershipTest, Plan, RollOff, Saves, Test, Verdict, Volley
from rules.duel.state import SEATS, Sides, Terms, put


def roll_tests(
    tests: Sequence[Test | None], first: int, dice: Dice, events: list[Event]
) -> tuple[Verdict, Verdict]:
    """Each seat's test, `first` first. Two equal roll-offs are rolled once (S9, S16)."""
    verdicts = (Verdict(), Verdict())
    rolled: dict[RollOff, tuple[int, int]] = {}
    for seat in (first, 1 - first):
        test = tests[seat]
        if isinstance(test, LeadershipTest):
            verdicts = put(verdicts, seat, roll_leadership(test, dice, events))
        elif test is not None:
            if test not in rolled:
                rolled[test] = _roll_off(test, first, dice, events)
            totals = rolled[test]
            verdicts = put(verdicts, seat, test.verdict(totals[seat] - totals[1 - seat]))
    return verdicts


def roll_leadership(test: LeadershipTest, dice: Dice, events: list[Event]) -> Verdict:
    faces = dice.roll(), dice.roll()
    verdict = test.verdict(*faces)
    events.append(Tested(test.seat, test.name, test.leadership, faces, verdict.won, verdict.perils))
    return verdict


def _roll_off(test: RollOff, first: int, dice: Dice, events: list[Event]) -> tuple[int, int]:
    thrown = {
        seat: (dice.roll(), dice.roll(3)) if test.add_d3[seat] else (dice.roll(),)
        for seat in (first, 1 - first)
    }
    event = RolledOff(test.name, (thrown[0], thrown[1]), test.bonuses)
    events.append(event)
    return event.totals


def roll_plan(terms: Terms, plan: Plan, sides: Sides, dice: Dice, events: list[Event]) -> Sides:
    exchange = _Exchange(terms, sides, dice, events)
    for step in plan.steps:
        for volley in step:
            exchange.roll(volley)
        if not (exchange.sides[0].wounds and exchange.sides[1].wounds):
            break
    else:
        exchange.test_for_stun()
    return exchange.sides[0], exchange.sides[1]


class _Exchange:
    """The little that one volley of a plan needs to know about the volleys before it."""

    def __init__(self, terms: Terms, sides: Sides, dice: Dice, events: list[Event]) -> None:
        self.terms, self.sides, self.dice, self.events = terms, list(sides), dice, events
        self.spare_reroll = [True, True]
        self.lead_missed = [False, False]
        self.stun_needed = [0, 0]

    def roll(self, volley: Volley) -> None:
        target = volley.target
        before = self.sides[target]
        hit = self._hit(volley)
        rolls = [hit]
        landed, rent = self._parry(volley, hit, rolls)
        if landed or rent:
            self.stun_needed[target] = max(self.stun_needed[target], volley.stun_needed)

        damage: list[Event] = []
        if isinstance(volley.wound, Piercing):
            self._pierce(volley, volley.wound, landed, rolls, damage)
        elif landed or rent:
            wounds, rent = self._wound(volley, volley.wound, landed, rent, rolls)
            unsaved = self._save(target, volley.rent_saves, rent, rolls) if rent else 0
            unsaved += self._save(target, volley.saves, wounds, rolls)
            self._lose(volley, unsaved, rolls)

        after = self.sides[target]
        gained = after.conditions - before.conditions
        self.events.append(
            Struck(
                volley.seat,
                target,
                volley.weapon,
                tuple(rolls),
                before.wounds - after.wounds,
                volley.melee,
                "winded" in gained,
                "burnt-out" in gained,
                volley.free,
            )
        )
        self.events += damage
        if volley.backfire and (ones := sum(die.face == 1 for die in hit.dice)):
            self.roll(replace(volley.backfire, count=ones))

    def test_for_stun(self) -> None:
        for seat in SEATS:
            if self.stun_needed[seat]:
                roll = roll_check(self.dice, "stun", Check(self.stun_needed[seat]))
                self.events.append(StunTested(seat, roll))
                if not roll.passed:
                    self.sides[seat] = self.sides[seat].gaining("stunned")

    def _hit(self, volley: Volley) -> Roll:
        seat, check = volley.seat, volley.hit
        if volley.hit_if_lead_missed and self.lead_missed[seat]:
            check = volley.hit_if_lead_missed
        one_by_one = volley.reroll_one_miss or volley.until_miss or volley.leads
        if not one_by_one or check.needed in (AUTOMATIC, NEVER):
            return roll_check(self.dice, "hit", check, volley.count)
        spare = volley.reroll_one_miss and self.spare_reroll[seat]
        thrown, unspent = roll_with_spare(self.dice, check, volley.count, spare, volley.until_miss)
        if spare:
            self.spare_reroll[seat] = unspent
        if volley.leads:
            self.lead_missed[seat] = not thrown[0].passed
        return gather("hit", check.needed, thrown)

    def _parry(self, volley: Volley, hit: Roll, rolls: list[Roll]) -> tuple[int, int]:
        """The hits that get through: ordinary ones, and those that rend."""
        rent = sum(die.face == 6 for die in hit.dice) if volley.rends == "on-hit" else 0
        landed = hit.passed - rent
        if hit.passed and volley.parry.needed < NEVER:
            parry = roll_check(self.dice, "parry", volley.parry, hit.passed)
            rolls.append(parry)
            rent_parried = sum(die.passed for die in parry.dice[:rent]) if rent else 0
            landed -= parry.passed - rent_parried
            rent -= rent_parried
        return landed, rent

    def _wound(
        self, volley: Volley, wound: Check | RollOff, landed: int, rent: int, rolls: list[Roll]
    ) -> tuple[int, int]:
        if not landed:
            return 0, rent
        if isinstance(wound, RollOff):
            leads = (_roll_off(wound, volley.seat, self.dice, self.events) for _ in range(landed))
            return sum(max(0, lead[volley.seat] - lead[volley.target]) for lead in leads), rent
        roll = roll_check(self.dice, "wound", wound, landed)
        rolls.append(roll)
        sixes = sum(die.face == 6 for die in roll.dice) if volley.rends == "on-wound" else 0
        return roll.passed - sixes, rent + sixes

    def _save(self, target: int, saves: Saves, wounds: int, rolls: list[Roll]) -> int:
        """The number of wounds left unsaved."""
        unsaved = 0
        if wounds and saves.ward < NEVER and "burnt-out" not in self.sides[target].conditions:
            thrown: list[Die] = []
            while wounds and not unsaved:
                thrown.append(roll_die(self.dice, Check(saves.ward)))
                wounds -= 1
                unsaved = not thrown[-1].passed
            rolls.append(gather("save", saves.ward, thrown))
            if unsaved:
                self.sides[target] = self.sides[target].gaining("burnt-out")
        if wounds:
            roll = roll_check(self.dice, "save", Check(saves.usual), wounds)
            rolls.append(roll)
            unsaved += wounds - roll.passed
        return unsaved

    def _lose(self, volley: Volley, unsaved: int, rolls: list[Roll]) -> None:
        if unsaved and volley.shrug.needed < NEVER:
            rolls.append(roll_check(self.dice, "shrug", volley.shrug, unsaved))
            unsaved -= rolls[-1].passed
        if unsaved:
            side = self.sides[volley.target]
            hurt = replace(side, wounds=max(0, side.wounds - unsaved * volley.damage))
            self.sides[volley.target] = side.gaining("winded") if volley.winds else hurt

    def _pierce(
        self, volley: Volley, piercing: Piercing, hits: int, rolls: list[Roll], damage: list[Event]
    ) -> None:
        if not hits:
            return
        if not piercing.possible:
            rolls.append(Roll("wound", NEVER, (), 0))
            return
        thrown = [roll_piercing(self.dice, piercing) for _ in range(hits)]
        rolls.append(gather("pierce", piercing.needed, [die for die, _ in thrown]))
        results = [result for _, result in thrown]
        glances = self._save(volley.target, volley.saves, results.count("glance"), rolls)
        pierced = self._save(volley.target, volley.saves, results.count("penetration"), rolls)
        self._lose(volley, glances + pierced, rolls)
        for _ in range(pierced):
            if self.sides[volley.target].wounds:
                damage.append(self._damage(volley))

    def _damage(self, volley: Volley) -> Damaged:
        walker, side = self.terms.fighters[volley.target], self.sides[volley.target]
        die = self.dice.roll()
        result = vehicle_damage(die + volley.damage_bonus)
        intact = walkers.intact_weapons(walker, side)
        weapon = pick(self.dice, intact) if result == "weapon" and intact else None
        self.sides[volley.target] = walkers.damaged(side, result, weapon)
        name = "" if weapon is None else walker.weapons[weapon].label
        return Damaged(volley.target, die, volley.damage_bonus, result, name)
