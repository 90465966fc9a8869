"""A campaign's events in words, roll by roll."""

from collections.abc import Sequence

from cogs.rts.rounds import outcomes
from cogs.ui.dice import rolls_line
from cogs.ui.text import listed, plain
from referee.shapes import Event
from render.rts import SIDE_MARKS
from rules.names import count
from rules.rts import events
from rules.rts.battle.charges import LONGEST_CHARGE

_LEAST_CHARGE = 2
_LEADERSHIP: dict[events.Reason, str] = {
    "morale": "morale test",
    "pinning": "Pinning test",
    "regroup": "regroup test",
    "fear": "Fear test",
    "psychic": "psychic test",
    "counter-attack": "Counter-attack test",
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
    "wall-of-flame": "meets the charge with flame, for {}",
    "scatter": 'scatters {}"',
}
_FATES: dict[events.What, str] = {
    "finished": "is now built",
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
    "backed-off": "backs away from {}",
    "intercepted": "is on guard, and goes after {}",
    "withdrew": "is hurt, and falls back to {} as ordered",
    "perils": "suffers Perils of the Warp",
    "forced": "loses a model to a Force weapon",
}
_UNSEEN_LOSSES = ("fled", "overrun", "instability")
"""No attack's line counts these."""
_ATTEMPTS: dict[events.Attempt, str] = {
    "charge": "charge {}",
    "challenge": "challenge {}",
    "shoot": "shoot {}",
    "join": "join {}",
    "garrison": "garrison {}",
    "leave": "leave {}",
}
_OBSTACLES: dict[events.Obstacle, str] = {
    "far": "still too far away",
    "short": "the charge roll fell short",
    "blocked": "no way through",
    "fresh": "newly trained models act from next turn",
    "pinned": "pinned down",
    "regrouped": "only just rallied",
    "ran": "no charging after a run",
    "fired": "no charging after those shots",
    "mined": "no charging after mining",
    "engaged": "locked in another melee",
    "fleeing": "still fleeing",
    "inside": "still inside a building",
    "immobile": "stunned or immobilised",
    "duel": "a duel is already being fought",
    "no-duel": "no duellist or no duel is left, so it is now a plain charge",
    "no-shot": "no gun could reach, see and harm it",
    "target-engaged": "nobody may shoot into a melee",
    "too-many": "together they would be too large a squad",
    "gone": "the target is gone",
}


def _who(who: events.Who) -> str:
    return f"{SIDE_MARKS[who.seat]} {who.label} {plain(who.name)}"


def tell(names: Sequence[str], event: Event) -> str:
    match event:
        case events.Seated(dice, order):
            rolls = (f"{names[seat]} ({', '.join(map(str, dice[seat]))})" for seat in order)
            return f"🎲 Order of play: {', '.join(rolls)}"
        case events.TurnBegan(seat, turn, income):
            return f"**Turn {turn}: {names[seat]}** mines {count(income, 'point')}"
        case events.RoundOrdered():
            return outcomes.order_of_play(names, event, with_dice=True)
        case events.TurnTaken(seat):
            return f"**{names[seat]}** moves, shoots and fights"
        case events.Dropped():
            return outcomes.dropped(names, event)
        case events.Spent():
            return f"-# {_purchase(event)} for {count(event.points, 'point')}"
        case events.PointsPassed(seat, to, points):
            return f"🤝 {names[seat]} passes {count(points, 'point')} to {names[to]}"
        case events.Rolled():
            return f"-# {_who(event.who)} {_rolled(event)}"
        case events.Attacked(who, target, weapon, rolls, wounds, slain, melee):
            harm = _harm(wounds, slain)
            line = f"{'⚔️' if melee else '💥'} {_who(who)}, {plain(weapon)} → {_who(target)}: {harm}"
            return f"{line}\n{rolls_line(rolls)}" if rolls else line
        case events.UnitChanged(who, what, detail):
            return f"{_who(who)} {_FATES[what].format(plain(detail))}"
        case events.Lost(who, cause, number=number) if cause in _UNSEEN_LOSSES:
            return f"-# {_who(who)} loses {count(number, 'model')}"
        case events.Detached(who, parent, number):
            return f"{_who(who)} splits from {parent}, with {count(number, 'model')}"
        case events.Hindered(who, target=target):
            return f"{_who(who)} {setback(event, target.label if target else '')}"
        case events.MineScored(mine, seats, score):
            return f"🚩 {mine} scores for {listed(names[seat] for seat in seats)}, making {score}"
        case events.Defeated(seat, conceded):
            return (
                f"🏳️ **{names[seat]} {'concedes' if conceded else 'has lost their last home base'}**"
            )
    return ""


def setback(event: events.Hindered, target: str) -> str:
    """Such as "could not charge S4: the dice fell short"."""
    attempt = _ATTEMPTS[event.attempt].format(target).strip()
    return f"could not {attempt}: {_OBSTACLES[event.obstacle]}"


def _harm(wounds: int, slain: int) -> str:
    if not wounds:
        return "no harm"
    return f"**{wounds} damage**, {slain} down" if slain else f"**{wounds} damage**"


def _purchase(spent: events.Spent) -> str:
    suffixes = {"miner": " miner", "building": " building", "lost-mining": "'s mining"}
    return plain(spent.name) + suffixes.get(spent.on, "")


def _rolled(event: events.Rolled) -> str:
    dice, outcome = " ".join(map(str, event.dice)), "passes" if event.passed else "fails"
    if event.reason == "instability":
        toll = f"loses {count(event.result, 'wound')}" if event.result else "holds"
        return f"{toll} in its Daemonic Instability test, against {event.needed}: {dice}"
    if event.reason == "charge" and event.needed <= _LEAST_CHARGE:
        return f"is too close to fail its charge: {dice}"
    if event.reason == "charge" and event.needed > LONGEST_CHARGE:
        return f"is too far to make its charge: {dice}"
    if name := _LEADERSHIP.get(event.reason):
        return f"{outcome} its {name}, needing {event.needed} or less: {dice}"
    if name := _AT_LEAST.get(event.reason):
        return f"{outcome} its {name}, needing {event.needed} or more: {dice}"
    if event.reason == "scatter" and event.passed:
        return f"is on target, needing 5 or more: {dice}"
    amount = count(event.result, "hit") if event.reason == "wall-of-flame" else event.result
    return f"{_MEASURES[event.reason].format(amount)}: {dice}"
