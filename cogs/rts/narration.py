"""A campaign's events in words: every roll, and the short report."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cogs.ui.dice import rolls_line
from cogs.ui.text import listed, plain
from referee.shapes import Event
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts import events, labels

_LEADERSHIP: dict[events.Reason, str] = {
    "morale": "morale test",
    "pinning": "Pinning test",
    "regroup": "regroup test",
    "fear": "Fear test",
    "psychic": "psychic test",
    "counter-attack": "Counter-attack test",
    "instability": "Daemonic Instability test",
    "hit-and-run": "Hit and Run test",
}
_AT_LEAST: dict[events.Reason, str] = {
    "charge": "charge",
    "deny": "roll to deny the power",
    "reanimate": "roll to reanimate",
    "overheat": "roll against overheating",
}
_MEASURES: dict[events.Reason, str] = {
    "terrain": 'moves {}" through difficult terrain',
    "run": 'runs {}"',
    "thrust": 'thrusts {}"',
    "fall-back": 'falls back {}"',
    "withdraw": 'withdraws {}"',
    "consolidate": 'consolidates {}"',
    "sweep": "scores {} in the chase",
    "damage": "takes {} on the damage table",
    "explosion": 'explodes, reaching {}"',
    "wall-of-flame": "meets the charge with flame, for {} hits",
    "scatter": 'scatters {}"',
}
_FATES: dict[events.What, str] = {
    "finished": "is finished",
    "destroyed": "is destroyed",
    "fled": "flees the field",
    "overrun": "is caught and cut down",
    "arrived": "has arrived",
    "garrisoned": "enters {}",
    "merged": "joins {}",
    "shaken": "is shaken",
    "stunned": "is stunned",
    "weapon": "loses its {}",
    "immobilised": "is immobilised",
    "wrecked": "is badly damaged",
    "explodes": "is rocked by an explosion",
    "challenged": "challenges {} to a duel",
    "accepted": "accepts the challenge",
    "refused": "refuses the challenge, and flees",
    "won-duel": "wins the duel",
    "perils": "suffers Perils of the Warp",
    "forced": "loses a model to a Force weapon",
}
_NEWS = ("finished", "destroyed", "fled", "overrun", "arrived", "refused", "won-duel")
_MOST_NEWS = 5


def _who(who: events.Who) -> str:
    return f"{SIDE_MARKS[who.seat]} {who.label} {plain(who.name)}"


def tell(names: Sequence[str], event: Event) -> str:
    match event:
        case events.Seated(dice, order):
            rolls = (f"{names[seat]} ({', '.join(map(str, dice[seat]))})" for seat in order)
            return f"🎲 Order of play: {', '.join(rolls)}"
        case events.TurnBegan(seat, turn, income):
            return f"**Turn {turn}: {names[seat]}** mines {count(income, 'point')}"
        case events.Spent():
            return f"-# {_purchase(event)} for {event.points}"
        case events.Rolled():
            return f"-# {_who(event.who)} {_rolled(event)}"
        case events.Attacked(who, target, weapon, rolls, wounds, slain, melee):
            harm = _harm(wounds, slain)
            line = f"{'⚔️' if melee else '💥'} {_who(who)}, {plain(weapon)} → {_who(target)}: {harm}"
            return f"{line}\n{rolls_line(rolls)}" if rolls else line
        case events.UnitChanged(who, what, detail):
            return f"{_who(who)} {_FATES[what].format(plain(detail))}"
        case events.Defeated(seat, conceded):
            return (
                f"🏳️ **{names[seat]} {'concedes' if conceded else 'has lost their last home base'}**"
            )
    return ""


def report(names: Sequence[str], happened: Iterable[Event]) -> list[str]:
    """A few lines for each side, however many turns it covers."""
    by_seat: list[list[Event]] = [[] for _ in names]
    for event in happened:
        match event:
            case events.TurnBegan(seat) | events.Spent(seat) | events.Defeated(seat):
                by_seat[seat].append(event)
            case events.Attacked(_, who) | events.UnitChanged(who) | events.Rolled(who):
                by_seat[who.seat].append(event)
    reports = ((seat, _side_report(own)) for seat, own in enumerate(by_seat))
    return [f"{SIDE_MARKS[seat]} **{names[seat]}** {text}" for seat, text in reports if text]


def _side_report(own: list[Event]) -> str:
    bought: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    damaged: Counter[str] = Counter()
    news = []
    for event in own:
        match event:
            case events.Spent() if event.on != "lost-mining":
                bought[_purchase(event)] += 1
            case events.Attacked(_, target, _, _, wounds, slain):
                if labels.names_a_squad(target.label):
                    lost[plain(target.name)] += slain
                else:
                    damaged[target.label] += wounds
            case events.Rolled(who, "reanimate", passed=True):
                lost[plain(who.name)] -= 1
            case events.Rolled(who, "charge", passed=True):
                news.append(f"{who.label} charges")
            case events.Rolled(who, "morale", passed=False):
                news.append(f"{who.label} breaks")
            case events.UnitChanged(who, what) if what in _NEWS:
                news.append(f"{who.label} {_FATES[what]}")
            case events.Defeated(_, conceded):
                news.insert(0, "**conceded**" if conceded else "**defeated**")
    parts = []
    if bought:
        parts.append(f"bought {_tally(bought)}")
    if +lost:
        parts.append(f"lost {_tally(+lost)}")
    parts += [f"{label} took {wounds} damage" for label, wounds in (+damaged).items()]
    parts += news[:_MOST_NEWS]
    if len(news) > _MOST_NEWS:
        parts.append(f"and {len(news) - _MOST_NEWS} more")
    return " · ".join(parts)


def _harm(wounds: int, slain: int) -> str:
    if not wounds:
        return "no harm"
    return f"**{wounds} damage**, {slain} down" if slain else f"**{wounds} damage**"


def _tally(things: Counter[str]) -> str:
    return listed(name if number == 1 else f"{number} × {name}" for name, number in things.items())


def _purchase(spent: events.Spent) -> str:
    suffixes = {"miner": " miner", "building": " building", "lost-mining": "'s mining"}
    return plain(spent.name) + suffixes.get(spent.on, "")


def _rolled(event: events.Rolled) -> str:
    dice, outcome = " ".join(map(str, event.dice)), "passes" if event.passed else "fails"
    if name := _LEADERSHIP.get(event.reason):
        return f"{outcome} its {name}, needing {event.needed} or less: {dice}"
    if name := _AT_LEAST.get(event.reason):
        return f"{outcome} its {name}, needing {event.needed} or more: {dice}"
    if event.reason == "scatter" and event.passed:
        return f"is on target, needing 5 or more: {dice}"
    return f"{_MEASURES[event.reason].format(event.result)}: {dice}"
