"""A report's lines on who did what to whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cogs.rts.report.casualties import Casualties
from cogs.rts.report.first_edition import UNCOUNTED, cause_of
from cogs.rts.report.lines import Line, Topic
from cogs.rts.report.naming import is_machine, marked, one, title, together, unit_called
from cogs.ui.text import plain
from referee.shapes import Event
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts.events import Attacked, Cause, Lost, Rolled, Who
from rules.rts.labels import names_a_squad
from rules.rts.units.plurals import counted

_DEEDS: dict[Cause, str] = {
    "shooting": "{by} shot {them}",
    "melee": "{by} cut down {them}",
    "duel": "{by} slew {them} in a duel",
    "explosion": "{by} exploded, and took {them} with it",
    "collapse": "{by} fell in on {them}",
    "overrun": "{by} caught and cut down {them}",
}
_FATES: dict[Cause, str] = {
    "melee": "A Force weapon slew {them}",
    "duel": "{them} fell in a duel",
    "overheat": "An overheating gun killed {them}",
    "perils": "Perils of the Warp took {them}",
    "instability": "Daemonic Instability banished {them}",
    "fled": "{them} fled the field",
    "overrun": "The enemy caught and cut down {them}",
}
"""For losses with no killer, or none that the log names."""
_ATTACKS: tuple[Cause, ...] = ("shooting", "melee")
_FRIENDLY = "⚠️ Friendly fire: "


def lines(names: Sequence[str], events: Sequence[Event], casualties: Casualties) -> Iterator[Line]:
    yield from _kills(names, casualties)
    yield from _risings(casualties)
    yield from _harm(names, events, casualties)
    yield from _stray_shots(events)


def _kills(names: Sequence[str], casualties: Casualties) -> Iterator[Line]:
    last_blows = {loss.who: (loss.by, loss.cause) for loss in casualties.losses}
    for loss in casualties.summed():
        who = loss.who
        warning = _FRIENDLY if _is_friendly(loss.by, who, loss.cause) else ""
        if loss.rank != "model":
            victim = one(who) if loss.number == 1 else _victims(loss)
            text = _deed(loss, f"**{names[who.seat]}'s {victim}**")
            icon, gist = ("🔥 ", who.label) if loss.rank == "building" else ("💀 ", one(who))
            yield Line(Topic.FALLEN, (warning or icon) + text, SIDE_MARKS[who.seat] + gist)
            continue
        text = _deed(loss, _victims(loss))
        was_last = who.label in casualties.gone and last_blows[who] == (loss.by, loss.cause)
        if was_last and loss.cause in _ATTACKS and not _stands_alone(who):
            text += ", leaving none"
        yield Line(Topic.FRIENDLY_FIRE if warning else Topic.KILLS, warning + text)


def _risings(casualties: Casualties) -> Iterator[Line]:
    for fall in casualties.revived:
        yield Line(Topic.KILLS, f"{_deed(fall, one(fall.who))}, who rose again")
    for who, number in casualties.risen.items():
        risen = f"{plain(counted(number, who.name))} ({who.label})"
        yield Line(Topic.KILLS, f"{SIDE_MARKS[who.seat]} {risen} rose again")


def _harm(names: Sequence[str], events: Sequence[Event], casualties: Casualties) -> Iterator[Line]:
    """The attacks that killed nothing, on each unit that is still there."""
    attacks = [event for event in events if isinstance(event, Attacked)]
    deadly = {(attack.who.label, attack.target.label) for attack in attacks if attack.slain}
    wounds: defaultdict[tuple[Who, bool], Counter[Who]] = defaultdict(Counter)
    for attack in attacks:
        who, target, cause = attack.who, attack.target, cause_of(attack)
        is_friendly = _is_friendly(who, target, cause)
        is_news = attack.wounds or (cause in _ATTACKS and not is_friendly)
        if is_news and (who.label, target.label) not in deadly:
            wounds[target, is_friendly][who] += attack.wounds
    for (target, is_friendly), by in sorted(wounds.items(), key=lambda each: -each[1].total()):
        if target.label in casualties.gone:
            continue
        if not by.total():
            yield Line(Topic.MISSES, f"{together(by)} attacked {title(target)}, to no effect")
            continue
        is_squad = names_a_squad(target.label)
        victim = title(target) if is_squad else f"{names[target.seat]}'s {title(target)}"
        lost = count(by.total(), "hull point" if is_machine(target) else "wound")
        text = f"{together(+by)} took {lost} off {victim}"
        if is_friendly:
            yield Line(Topic.FRIENDLY_FIRE, _FRIENDLY + text)
        else:
            yield Line(Topic.WOUNDS if is_squad else Topic.SIEGE, text)


def _stray_shots(events: Sequence[Event]) -> Iterator[Line]:
    """A blast that lands on nobody leaves only its scatter roll."""
    rolls = [event for event in events if isinstance(event, Rolled)]
    explained = {event.who.label for event in events if isinstance(event, Attacked)}
    explained |= {roll.who.label for roll in rolls if roll.reason == "explosion"}
    for who in dict.fromkeys(roll.who for roll in rolls if roll.reason == "scatter"):
        if who.label not in explained:
            yield Line(Topic.MISSES, f"{marked(who)} fired wide")


def _deed(loss: Lost, them: str) -> str:
    if loss.by is None or loss.cause not in _DEEDS:
        return f"{SIDE_MARKS[loss.who.seat]} {_FATES[loss.cause].format(them=them)}"
    if loss.cause in _ATTACKS and is_machine(loss.who):
        return f"{marked(loss.by)} destroyed {them}"
    return _DEEDS[loss.cause].format(by=marked(loss.by), them=them)


def _victims(loss: Lost) -> str:
    who = loss.who
    if loss.number == UNCOUNTED or (loss.number == 1 and _stands_alone(who)):
        return title(who)
    return f"{plain(counted(loss.number, who.name))} ({who.label})"


def _stands_alone(who: Who) -> bool:
    unit = unit_called(who.name)
    return unit is not None and unit.largest == 1


def _is_friendly(by: Who | None, victim: Who, cause: Cause) -> bool:
    return by is not None and by.seat == victim.seat and cause in _ATTACKS
