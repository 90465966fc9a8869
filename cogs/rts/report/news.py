"""A report's other lines: defeats, duels, setbacks, regrouping, and each side's totals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cogs.rts.narration import setback
from cogs.rts.report.casualties import Casualties
from cogs.rts.report.first_edition import UNCOUNTED
from cogs.rts.report.lines import Line, Topic
from cogs.rts.report.naming import Names, one
from cogs.rts.rounds import outcomes
from cogs.ui.text import listed, plain
from referee.shapes import Event
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts.events import (
    Attacked,
    Defeated,
    Detached,
    Dropped,
    Duelled,
    Hindered,
    MineScored,
    PointsPassed,
    Rolled,
    RoundOrdered,
    Spent,
    TurnBegan,
    UnitChanged,
    What,
    Who,
)
from rules.rts.labels import names_a_squad
from rules.rts.units.plurals import counted

_DUELLING: dict[What, str] = {
    "challenged": "challenged {} to a duel",
    "accepted": "accepted the challenge",
    "refused": "refused the challenge, and ran",
    "won-duel": "won the duel",
}
_CHANGES: dict[What, tuple[Topic, str]] = {
    "finished": (Topic.NEWS, "is now built"),
    "garrisoned": (Topic.NEWS, "entered {}"),
    "withdrew": (Topic.SETBACK, "got hurt, and fell back towards {} as ordered"),
    "backed-off": (Topic.MORALE, "backed away from {}"),
    "stunned": (Topic.WOUNDS, "was stunned"),
    "immobilised": (Topic.WOUNDS, "was immobilised"),
    "weapon": (Topic.WOUNDS, "lost its {}"),
    "perils": (Topic.WOUNDS, "suffered Perils of the Warp"),
}


def lines(names: Names, events: Sequence[Event], casualties: Casualties) -> Iterator[Line]:
    yield from _span(names, events)
    for event in events:
        if isinstance(event, Defeated):
            yield _defeat(names.players[event.seat], event, casualties)
        elif isinstance(event, Dropped):
            yield Line(Topic.DROPPED, outcomes.dropped(names.players, event))
    yield from _scoring(names, events)
    yield from _duels(events)
    yield from {line.text: line for line in _changes(names, events, casualties.gone)}.values()
    yield from _interceptions(names, events)
    yield from _setbacks(names, events)
    yield from _regrouping(names, events)
    for seat, name in enumerate(names.players):
        side = f"{SIDE_MARKS[seat]} **{name}**"
        if lost := _losses(seat, casualties):
            yield Line(Topic.LOSSES, f"{side} lost {lost}")
        for ally, points in _passed(seat, events).items():
            text = f"{side} passed {count(points, 'point')} to {names.players[ally]}"
            yield Line(Topic.PASSED, text)
        if bought := _purchases(seat, events):
            yield Line(Topic.PURCHASES, f"{side} bought {bought}")


def _span(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    began = [event.turn for event in events if isinstance(event, TurnBegan)]
    resolved = [event for event in events if isinstance(event, RoundOrdered)]
    if len(resolved) == 1:
        yield Line(Topic.SPAN, f"-# {outcomes.order_of_play(names.players, resolved[0])}")
    elif resolved:
        yield Line(Topic.SPAN, f"-# Rounds {resolved[0].round} to {resolved[-1].round}")
    elif began and began[-1] - began[0] > 1:
        yield Line(Topic.SPAN, f"-# Turns {began[0]} to {began[-1]}")


def _defeat(name: str, defeat: Defeated, casualties: Casualties) -> Line:
    gist = f"🏳️ **{name} {'conceded' if defeat.conceded else 'is defeated'}**"
    forces: Counter[str] = Counter()
    for loss in casualties.withdrawn:
        if loss.who.seat == defeat.seat:
            forces["building" if loss.rank == "building" else "model"] += loss.number
    text = gist if defeat.conceded else f"{gist}, with no home base left"
    if forces:
        text += f". {listed(count(number, noun) for noun, number in forces.items())} left the map"
    return Line(Topic.DEFEAT, text, gist=gist)


def _scoring(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    held: defaultdict[tuple[int, ...], list[str]] = defaultdict(list)
    for event in events:
        if isinstance(event, MineScored):
            held[event.seats].append(event.mine)
    for seats, mines in held.items():
        side = listed(names.players[seat] for seat in seats)
        text = f"🚩 **{side}** scored {len(mines)}, for {listed(dict.fromkeys(mines))}"
        yield Line(Topic.SCORE, text)


def _duels(events: Sequence[Event]) -> Iterator[Line]:
    rounds: defaultdict[str, list[int]] = defaultdict(list)
    for moment, event in enumerate(events):
        if isinstance(event, UnitChanged) and event.what in _DUELLING:
            deed = _DUELLING[event.what].format(event.detail)
            yield Line(Topic.DUEL, f"{SIDE_MARKS[event.who.seat]} {one(event.who)} {deed}", moment)
        elif isinstance(event, Duelled):
            rounds[listed(plain(fighter.name) for fighter in event.terms.fighters)].append(moment)
    for pair, moments in rounds.items():
        yield Line(Topic.DUEL, f"⚔️ {pair} duelled for {count(len(moments), 'round')}", moments[0])


def _changes(names: Names, events: Sequence[Event], gone: set[str]) -> Iterator[Line]:
    arrivals: defaultdict[int, dict[Who, None]] = defaultdict(dict)
    for moment, event in enumerate(events):
        if not isinstance(event, UnitChanged | Rolled):
            continue
        if event.who.label in gone and not _is_retreat(event):
            continue
        match event:
            case UnitChanged(who, "arrived"):
                arrivals[who.seat][who] = None
            case UnitChanged(who, "stunned") if not names_a_squad(who.label):
                text = f"{names.marked(who)} was stunned, and misses a turn's training"
                yield Line(Topic.SIEGE, text, moment)
            case UnitChanged(who, what, detail) if what in _CHANGES:
                topic, change = _CHANGES[what]
                yield Line(topic, f"{names.marked(who)} {change.format(plain(detail))}", moment)
            case Rolled(who, "fall-back"):
                yield Line(Topic.MORALE, f"{names.marked(who)} broke and fell back", moment)
            case Rolled(who, "regroup", passed=True):
                yield Line(Topic.MORALE, f"{names.marked(who)} rallied", moment)
            case Rolled(who, "pinning", passed=False):
                yield Line(Topic.MORALE, f"{names.marked(who)} got pinned down", moment)
            case Rolled(who, "instability", result=wounds) if wounds:
                text = f"{names.marked(who)} lost {count(wounds, 'wound')} to Daemonic Instability"
                yield Line(Topic.WOUNDS, text, moment)
    for group in arrivals.values():
        yield Line(Topic.NEWS, f"{names.together(group)} arrived")


def _is_retreat(event: UnitChanged | Rolled) -> bool:
    """It is told even of a squad that then fell, whose owner will wonder if it obeyed."""
    return isinstance(event, UnitChanged) and event.what in ("withdrew", "backed-off")


def _interceptions(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    """One line for all the guards who went after one intruder. The event has only its label."""
    known = {who.label: who for e in events if isinstance(e, Attacked) for who in (e.who, e.target)}
    guards: defaultdict[str, dict[Who, int]] = defaultdict(dict)
    for moment, event in enumerate(events):
        if isinstance(event, UnitChanged) and event.what == "intercepted":
            guards[event.detail].setdefault(event.who, moment)
    for label, group in guards.items():
        intruder = names.title(known[label]) if label in known else label
        text = f"{names.together(group)}, on guard, went after {intruder}"
        yield Line(Topic.MORALE, text, min(group.values()))


def _setbacks(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    """Each squad's latest, unless it has since made its charge."""
    latest: dict[tuple[int, str], tuple[int, Hindered]] = {}
    for moment, event in enumerate(events):
        if isinstance(event, Hindered):
            latest[event.who.seat, event.who.label] = moment, event
        elif isinstance(event, Rolled) and event.reason == "charge" and event.passed:
            latest.pop((event.who.seat, event.who.label), None)
    for moment, event in sorted(latest.values(), key=lambda each: each[1].attempt != "challenge"):
        target = names.title(event.target) if event.target else ""
        yield Line(Topic.SETBACK, f"{names.marked(event.who)} {setback(event, target)}", moment)


def _regrouping(names: Names, events: Sequence[Event]) -> Iterator[Line]:
    joiners: dict[tuple[int, str], list[Who]] = {}
    for event in events:
        match event:
            case Detached(who, parent, number):
                party = plain(counted(number, who.name))
                text = f"{SIDE_MARKS[who.seat]} {party} split from {parent} as {who.label}"
                yield Line(Topic.REGROUPING, text)
            case UnitChanged(who, "merged", host):
                earlier = joiners.pop((who.seat, who.label), [])
                joiners.setdefault((who.seat, host), []).extend([who, *earlier])
    for (_, host), group in joiners.items():
        yield Line(Topic.REGROUPING, f"{names.together(group)} joined {host}")


def _losses(seat: int, casualties: Casualties) -> str:
    things = [
        plain(count(number, f"{name} building") if is_building else counted(number, name))
        for (name, is_building), number in casualties.net(seat).most_common()
    ]
    uncounted = (loss.who for loss in casualties.losses if loss.number == UNCOUNTED)
    things += [f"all that was left of {who.label}" for who in uncounted if who.seat == seat]
    return listed(things)


def _passed(seat: int, events: Sequence[Event]) -> Counter[int]:
    """By the ally who got them."""
    points: Counter[int] = Counter()
    for event in events:
        if isinstance(event, PointsPassed) and event.seat == seat:
            points[event.to] += event.points
    return points


def _purchases(seat: int, events: Sequence[Event]) -> str:
    receipts = (event for event in events if isinstance(event, Spent) and event.seat == seat)
    things = []
    for (kind, name), number in Counter((each.on, each.name) for each in receipts).items():
        match kind:
            case "age":
                things.append(name)
            case "model":
                things.append(counted(number, name))
            case "miner" | "building":
                things.append(count(number, f"{name} {kind}"))
            case "upgrade":
                things.append(f"{number} × {name}")
    return plain(listed(things))
