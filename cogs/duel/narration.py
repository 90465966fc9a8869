"""A duel's events, in words."""

from collections.abc import Iterable, Sequence

from cogs.ui.dice import roll_text, rolls_line
from cogs.ui.text import plain
from referee.shapes import Event
from rules.combat.checks import VehicleDamage
from rules.duel import events
from rules.duel.repertoire import specials_of
from rules.duel.state import SEATS, Result, Terms
from rules.names import count

_MOVES = {
    "charge": "🏃 {} charges!",
    "receive": "🛡️ {} braces to receive the charge.",
    "hold": "{} does not shoot.",
    "stunned": "💫 {} is stunned, and loses the turn.",
}
DAMAGE: dict[VehicleDamage, str] = {
    "shaken": "shaken",
    "stunned": "stunned",
    "weapon": "weapon destroyed",
    "immobilised": "immobilised",
    "explodes": "an explosion",
}


def fighter_names(terms: Terms, players: Sequence[str]) -> tuple[str, str]:
    first, second = (fighter.name for fighter in terms.fighters)
    if first == second:
        first, second = (f"{first} ({player})" for player in players)
    return plain(first), plain(second)


def narrate(terms: Terms, names: tuple[str, str], happened: Iterable[Event]) -> list[str]:
    return [line for event in happened if (line := tell(terms, names, event))]


def tell(terms: Terms, names: tuple[str, str], event: Event) -> str:
    match event:
        case events.Opened(rolls, first):
            dice = ", then ".join(f"{a} against {b}" for a, b in rolls)
            return f"🎲 {names[first]} goes first.\n-# opening roll: {dice}"
        case events.Moved(seat, action):
            return _MOVES[action].format(names[seat])
        case events.JumpTried(seat, roll):
            outcome = "jumps out of the melee!" if roll.passed else "fails to jump out."
            return f"💨 {names[seat]} {outcome}\n-# {roll_text(roll)}"
        case events.RoundBegan():
            return _round(terms, names, event)
        case events.Tested(seat, name, leadership, (first, second), passed, perils):
            outcome = ("passed" if passed else "failed") + (", with Perils!" if perils else ".")
            dice = f"{max(2, leadership)} or less on two dice: {first} + {second}"
            return f"🧠 {names[seat]}, {plain(name)}: test {outcome}\n-# {dice}"
        case events.RolledOff():
            return _roll_off(names, event)
        case events.Struck():
            return _struck(terms, names, event)
        case events.Damaged(seat, die, bonus, result, weapon):
            what = DAMAGE[result] + (f" ({plain(weapon)})" if weapon else "")
            return f"🔧 {names[seat]}: {what}.\n-# damage table: {die} + {bonus}"
        case events.StunTested(seat, roll):
            outcome = "shakes off the stun." if roll.passed else "is stunned!"
            return f"💫 {names[seat]} {outcome}\n-# {roll_text(roll)}"
        case events.Ended(result):
            return "🏁 " + ending(names, result)
    return ""


def ending(names: Sequence[str], result: Result) -> str:
    loser = names[1 - (result.winner or 0)]
    return {
        "slain": f"{loser} falls.",
        "resigned": f"{loser} yields.",
        "both-slain": "Both fall at the same moment.",
        "stalemate": "Neither can ever hurt the other.",
        "turn-limit": "Both still stand after 200 turns.",
    }[result.reason]


def _round(terms: Terms, names: tuple[str, str], event: events.RoundBegan) -> str:
    notes = {"charge": ": {} charges home", "received": ": {} charges, and is received"}
    heading = f"**Turn {event.turn}{notes.get(event.phase, '').format(names[event.holder])}**"
    if not terms.has_specials:
        return heading
    specials = specials_of(terms)
    chosen = (f"🎭 {names[s]}: **{specials[event.strikes[s].attack].name}**" for s in SEATS)
    return "\n".join([heading, *chosen])


def _roll_off(names: tuple[str, str], event: events.RolledOff) -> str:
    first, second = event.totals
    outcome = "a tie" if first == second else f"{names[second > first]} is higher"
    sums = (
        f"{' + '.join(map(str, event.dice[s]))} + {event.bonuses[s]} = {event.totals[s]}"
        for s in SEATS
    )
    return f"🎲 {plain(event.name)}: {outcome}.\n-# {' against '.join(sums)}"


def _struck(terms: Terms, names: tuple[str, str], event: events.Struck) -> str:
    unit = "hull point" if terms.fighters[event.target].hull else "wound"
    harm = f"**{count(event.wounds, unit)}**" if event.wounds else "no harm"
    if event.winded:
        harm = "**the foe is winded**"
    if event.burnt_out:
        harm += ", and the field burns out"
    if event.seat == event.target:
        rolls = [roll for roll in event.rolls if roll.dice]
        line = f"🔥 {names[event.seat]} suffers {plain(event.weapon)}: {harm}"
        return f"{line}\n{rolls_line(rolls)}" if rolls else line
    icon = "⚔️" if event.melee else "💥"
    return f"{icon} {names[event.seat]}, {plain(event.weapon)}: {harm}\n{rolls_line(event.rolls)}"
