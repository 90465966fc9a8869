"""One beat of a duel in sentences. Their wording follows from the beat's own events alone."""

import msgspec

from cogs.duel.prose import blows, phrases
from cogs.duel.prose.beats import DuelBeat
from cogs.ui.text import listed, plain
from rules.combat.checks import NEVER
from rules.combat.weapons import BARE_HANDS, Weapon
from rules.dice import HashDice, pick
from rules.duel import events
from rules.duel.melee import FIST
from rules.duel.state import SEATS, Terms
from rules.names import count

Effort = list[events.Struck]
"""All of one fighter's blows in a beat, or all of its shots."""


class Teller:
    def __init__(self, terms: Terms, names: tuple[str, str], beat: DuelBeat) -> None:
        self._terms, self._names, self._beat = terms, names, beat
        facts = [fighter.name for fighter in terms.fighters], beat.happened
        self._dice = HashDice(msgspec.msgpack.encode(facts), "prose")
        self._used: set[str] = set()
        wounding = {each.target: each for each in beat.volleys if each.wounds}
        self._fatal = [wounding[seat] for seat in beat.slain if seat in wounding]

    def story(self) -> list[str]:
        """A line for each fighter's part, with the read before and any lasting harm after."""
        efforts = self._efforts()
        manners = {seat: self._manner(seat) for seat in SEATS}
        attackers = {effort[0].seat for effort in efforts if effort[0].seat != effort[0].target}
        told = [self._move(event) for event in self._beat.happened]
        is_over_before_blows = any(each.free for each in self._fatal)
        for seat in () if is_over_before_blows else SEATS:
            if manners[seat] and seat not in attackers:
                told.append(f"{manners[seat]}, {self._say(phrases.NO_BLOW, seat)}")
        for effort in efforts:
            if effort[0].seat == effort[0].target:
                told.append(self._mishap(effort))
            else:
                manner, attack = manners.pop(effort[0].seat, ""), self._attack(effort)
                told.append(f"{manner}, {attack}" if manner else attack)
        lines = [line for line in (self._read(), *told) if line]
        if not self._beat.slain:
            lines.append(" ".join(filter(None, map(self._aftermath, self._beat.happened))))
        return lines

    def ending(self) -> str:
        result = self._beat.result
        if result is None:
            return ""
        winner = result.winner or 0
        if result.reason != "slain":
            options = phrases.ENDINGS[result.reason]
        elif any(each.seat == each.target for each in self._fatal):
            options = phrases.UNDONE
        else:
            options = phrases.WRECKED if self._terms.fighters[1 - winner].hull else phrases.FALLS
        return f"🏁 **{self._say(options, winner)}**"

    def _say(self, options: str, seat: int, weapon: str = "") -> str:
        """One of the phrases, and not the same one twice in a beat if that can be helped."""
        every = options.split("|")
        phrase = pick(self._dice, [each for each in every if each not in self._used] or every)
        self._used.add(phrase)
        return phrase.format(a=self._names[seat], b=self._names[1 - seat], w=weapon)

    def _efforts(self) -> list[Effort]:
        """In the order in which they began, but with a killing one last."""
        grouped: dict[object, Effort] = {}
        for each in self._beat.volleys:
            if not each.free:
                mishap = each.weapon if each.seat == each.target else ""
                grouped.setdefault((each.seat, each.melee, mishap), []).append(each)
        return sorted(grouped.values(), key=self._kills)

    def _kills(self, effort: Effort) -> bool:
        return any(each is fatal for each in effort for fatal in self._fatal)

    def _move(self, event: events.Event) -> str:
        match event:
            case events.Opened(_, first):
                return "🎲 " + self._say(phrases.OPENED, first)
            case events.Moved(seat, action):
                return self._say(phrases.MOVES[action], seat)
            case events.JumpTried(seat, roll):
                return "💨 " + self._say(phrases.JUMPED if roll.passed else phrases.HELD, seat)
            case events.Tested(seat, name, passed=False) if not self._beat.round:
                return self._say(phrases.FIZZLED, seat, plain(name))
        return ""

    def _read(self) -> str:
        read = self._beat.round.read if self._beat.round else None
        if read is None or read.winner is None:
            return ""
        won, lost = (read.families[seat].title() for seat in (read.winner, 1 - read.winner))
        free = [each for each in self._beat.volleys if each.free]
        prize = f", for {self._harm(free)}" if any(each.wounds for each in free) else ""
        return f"🎯 {self._say(phrases.OUT_READ, read.winner)}: {won} beats {lost}{prize}."

    def _manner(self, seat: int) -> str:
        """How the chosen attack was made, to open a sentence."""
        if not self._beat.round:
            return ""
        attack = self._beat.round.strikes[seat].attack
        if attack in phrases.MANNERS:
            return self._say(phrases.MANNERS[attack], seat)
        went_well = self._test_of(seat, attack)
        if attack not in phrases.TESTED_MANNERS or went_well is None:
            return ""
        return self._say(phrases.TESTED_MANNERS[attack][not went_well], seat)

    def _test_of(self, seat: int, attack: str) -> bool | None:
        for event in self._beat.happened:
            if isinstance(event, events.Tested) and event.seat == seat:
                return event.passed
            if isinstance(event, events.RolledOff) and attack.startswith(_key(event.name)):
                return event.totals[seat] > event.totals[1 - seat]
        return None

    def _attack(self, effort: Effort) -> str:
        seat, name = effort[0].seat, self._names[effort[0].seat]
        telling = [each for each in effort if each.wounds or each.winded]
        weapons = [self._weapon(seat, label) for label in _labels(telling or effort)]
        style, held = blows.style_of(weapons[0]), listed(dict.fromkeys(map(_spoken, weapons)))
        wounds = sum(each.wounds for each in effort)
        if wounds:
            hurts = style.mauls if wounds > 1 else style.wounds
            deed = self._say(style.kills if self._kills(effort) else hurts, seat, held)
            return f"{name} {deed}: {self._harm(effort)}."
        if telling:
            return f"{name} {self._say(blows.WINDS, seat, held)}: **winded**."
        attempt = self._say(style.tries, seat, held)
        return f"{name} {attempt}{self._say(blows.STOPS[self._stop(effort)], seat)}."

    def _stop(self, effort: Effort) -> blows.Stop:
        """What stopped the attack that got furthest."""
        passed = dict.fromkeys(("hit", "parry", "save", "shrug"), 0)
        for roll in (roll for each in effort for roll in each.rolls):
            passed[roll.purpose] = passed.get(roll.purpose, 0) + roll.passed
        if passed["shrug"]:
            return "shrugged"
        if passed["save"]:
            foe = self._terms.fighters[effort[0].target]
            return "armour" if min(foe.invulnerable, foe.ward) >= NEVER else "saved"
        if passed["hit"] > passed["parry"]:
            return "harmless"
        return "parried" if passed["parry"] else "missed"

    def _mishap(self, effort: Effort) -> str:
        is_heat = effort[0].weapon == "Gets Hot"
        what = self._say(phrases.GETS_HOT if is_heat else phrases.PERILS, effort[0].seat)
        hurt = any(each.wounds for each in effort)
        return f"{what}: {self._harm(effort)}." if hurt else f"{what}, but no harm is done."

    def _aftermath(self, event: events.Event) -> str:
        match event:
            case events.Struck(target=target, burnt_out=True):
                return self._say(phrases.BURNT_OUT, target)
            case events.StunTested(seat, roll) if not roll.passed:
                return self._say(phrases.STUNNED, seat)
            case events.Damaged(seat, _, _, result, weapon) if weapon or result != "weapon":
                return self._say(phrases.DAMAGE[result], seat, _spoken(self._weapon(seat, weapon)))
        return ""

    def _harm(self, effort: Effort) -> str:
        unit = "hull point" if self._terms.fighters[effort[0].target].hull else "wound"
        return f"**{count(sum(each.wounds for each in effort), unit)}**"

    def _weapon(self, seat: int, label: str) -> Weapon:
        carried = self._terms.fighters[seat].weapons
        known = (each for each in (*carried, BARE_HANDS, FIST) if each.label == label)
        return next(known, Weapon(label, "Psychic"))  # A final blow that needs no weapon.


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


def _labels(effort: Effort) -> list[str]:
    return list(dict.fromkeys(each.weapon for each in effort))


def _spoken(weapon: Weapon) -> str:
    """As a sentence would have it. The dice beneath give its real name in full."""
    if weapon.alias or weapon.type == "Psychic" or weapon.name.lower().startswith("the "):
        return plain(weapon.alias or weapon.name)
    special = {BARE_HANDS: "bare hands", FIST: "the fist"}
    return special.get(weapon) or f"the {plain(weapon.name.removesuffix(' (melee)'))}"
