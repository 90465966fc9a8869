"""A report's lines on who did what to whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cogs.rts.report.casualties import Casualties
from cogs.rts.report.first_edition import UNCOUNTED, cause_of
from cogs.rts.report.lines import Line, Topic
from cogs.rts.report.naming import Names, is_machine, one, unit_called
from cogs.ui.text import plain
from referee.shapes import Event
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts.events import Attacked, Cause, Lost, Rolled, TurnBegan, TurnTaken, Who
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


def lines(names: Names, events: Sequence[Event], casualties: Casualties) -> Iterator[Line]:
    yield from _kills(names, events, casualties)
    yield from _risings(names, casualties)
    yield from _charges(names, events)
    yield from _harm(names, events, casualties)
    yield from _stray_shots(names, events)


def _kills(names: Names, events: Sequence[Event], casualties: Casualties) -> Iterator[Line]:
    last_blows = {loss.who: (loss.by, loss.cause) for loss in casualties.losses}
    last_deeds = _last_deeds(events)
    for loss in casualties.summed():
        who = loss.who
        moment: float = casualties.last_fell[who, loss.by, loss.cause]
        was_last = who.label in casualties.gone and last_blows[who] == (loss.by, loss.cause)
        if was_last:
            # Blows at one Initiative land together, so the slain may strike later in the log.
            moment = max(moment, last_deeds.get(who.label, 0) + 0.5)
        warning = _FRIENDLY if _is_friendly(names, loss.by, who, loss.cause) else ""
        if loss.rank != "model":
            victim = one(who) if loss.number == 1 else _victims(names, loss)
            text = _deed(names, loss, f"**{names.players[who.seat]}'s {victim}**")
            icon, gist = ("🔥 ", who.label) if loss.rank == "building" else ("💀 ", one(who))
            yield Line(Topic.FALLEN, (warning or icon) + text, moment, SIDE_MARKS[who.seat] + gist)
            continue
        text = _deed(names, loss, _victims(names, loss))
        if was_last and loss.cause in _ATTACKS and not _stands_alone(who):
            text += ", leaving none"
        if warning:
            yield Line(Topic.FRIENDLY_FIRE, warning + text, moment)
        elif was_last:
            yield Line(Topic.WIPED_OUT, text, moment, seat=who.seat)
        else:
            yield Line(Topic.KILLS, text, moment, seat=loss.by.seat if loss.by else None)


def _last_deeds(events: Sequence[Event]) -> dict[str, int]:
    """By label, the moment at which each last shot or struck anything."""
    moments = {}
    for moment, event in enumerate(events):
        if isinstance(event, Attacked) and cause_of(event) in _ATTACKS:
            moments[event.who.label] = moment
        elif isinstance(event, Lost) and event.by and event.cause in _ATTACKS:
            moments[event.by.label] = moment
    return moments


def _risings(names: Names, casualties: Casualties) -> Iterator[Line]:
    for fall in casualties.revived:
        text = f"{_deed(names, fall, one(fall.who))}, who rose again"
        yield Line(Topic.KILLS, text, casualties.last_fell[fall.who, fall.by, fall.cause])
    for who, number in casualties.risen.items():
        text = f"{SIDE_MARKS[who.seat]} {plain(counted(number, who.name))} ({who.label}) rose again"
        yield Line(Topic.KILLS, text, casualties.last_rose[who])


def _charges(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    """A charge roll names no target. That is whoever the charger then trades blows with."""
    targets: dict[str, Who] = {}
    found = []
    for moment, event in reversed(list(enumerate(events))):
        match event:
            case TurnBegan() | TurnTaken():
                targets.clear()
            case Attacked(who, target, melee=True) if cause_of(event) == "melee":
                targets |= {who.label: target, target.label: who}
            case Rolled(who, "charge", passed=True):
                whom = names.title(targets[who.label]) if who.label in targets else "into melee"
                found.append(Line(Topic.CHARGE, f"{names.marked(who)} charged {whom}", moment))
    return reversed(found)


def _harm(names: Names, events: Sequence[Event], casualties: Casualties) -> Iterator[Line]:
    """The attacks that killed nothing, on each unit that is still there."""
    attacks = [(at, event) for at, event in enumerate(events) if isinstance(event, Attacked)]
    deadly = {(attack.who.label, attack.target.label) for _, attack in attacks if attack.slain}
    wounds: defaultdict[tuple[Who, bool, Cause], Counter[Who]] = defaultdict(Counter)
    began: dict[tuple[Who, bool, Cause], int] = {}
    for moment, attack in attacks:
        who, target, cause = attack.who, attack.target, cause_of(attack)
        is_friendly = _is_friendly(names, who, target, cause)
        is_news = attack.wounds or (cause in _ATTACKS and not is_friendly)
        if is_news and (who.label, target.label) not in deadly:
            wounds[target, is_friendly, cause][who] += attack.wounds
            began.setdefault((target, is_friendly, cause), moment)
    for key, by in sorted(wounds.items(), key=lambda each: -each[1].total()):
        (target, is_friendly, cause), moment = key, began[key]
        if target.label in casualties.gone:
            continue
        victim = names.title(target)
        if not by.total():
            tried = "struck at" if cause == "melee" else "shot at"
            yield Line(Topic.MISSES, f"{names.together(by)} {tried} {victim}, to no effect", moment)
            continue
        is_squad = names_a_squad(target.label)
        victim = victim if is_squad else f"{names.players[target.seat]}'s {victim}"
        lost = count(by.total(), "hull point" if is_machine(target) else "wound")
        took = "exploded, and took" if cause == "explosion" else "took"
        text = f"{names.together(+by)} {took} {lost} off {victim}"
        if is_friendly:
            yield Line(Topic.FRIENDLY_FIRE, _FRIENDLY + text, moment)
        elif (unit := unit_called(target.name)) and unit.role == "HQ":
            yield Line(Topic.LEADER_HURT, text, moment)
        else:
            yield Line(Topic.WOUNDS if is_squad else Topic.SIEGE, text, moment)


def _stray_shots(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    """A blast that lands on nobody leaves only its scatter roll, which names no target."""
    rolls = [(at, event) for at, event in enumerate(events) if isinstance(event, Rolled)]
    explained = {event.who.label for event in events if isinstance(event, Attacked)}
    explained |= {roll.who.label for _, roll in rolls if roll.reason == "explosion"}
    strays = {roll.who: moment for moment, roll in rolls if roll.reason == "scatter"}
    for who, moment in strays.items():
        if who.label not in explained:
            yield Line(Topic.MISSES, f"{names.marked(who)} fired a blast that hit nobody", moment)


def _deed(names: Names, loss: Lost, them: str) -> str:
    if loss.by is None or loss.cause not in _DEEDS:
        return f"{SIDE_MARKS[loss.who.seat]} {_FATES[loss.cause].format(them=them)}"
    if loss.cause in _ATTACKS and is_machine(loss.who):
        return f"{names.marked(loss.by)} destroyed {them}"
    return _DEEDS[loss.cause].format(by=names.marked(loss.by), them=them)


def _victims(names: Names, loss: Lost) -> str:
    who = loss.who
    if loss.number == UNCOUNTED or (loss.number == 1 and _stands_alone(who)):
        return names.title(who)
    return f"{plain(counted(loss.number, who.name))} ({who.label})"


def _stands_alone(who: Who) -> bool:
    unit = unit_called(who.name)
    return unit is not None and unit.largest == 1


def _is_friendly(names: Names, by: Who | None, victim: Who, cause: Cause) -> bool:
    return by is not None and names.are_friends(by, victim) and cause in _ATTACKS
