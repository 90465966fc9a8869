"""The small print under a beat: every die, and what it needed."""

from cogs.ui.dice import roll_text
from cogs.ui.text import plain
from rules.combat.checks import VehicleDamage
from rules.duel import events
from rules.duel.state import SEATS

DAMAGE: dict[VehicleDamage, str] = {
    "shaken": "shaken",
    "stunned": "stunned",
    "weapon": "weapon destroyed",
    "immobilised": "immobilised",
    "explodes": "an explosion",
}


def dice_of(names: tuple[str, str], event: events.Event) -> str:
    """Empty if the event rolled none."""
    match event:
        case events.Opened(rolls):
            return "opening roll: " + ", then ".join(f"{a} against {b}" for a, b in rolls)
        case events.JumpTried(seat, roll) | events.StunTested(seat, roll):
            return f"{names[seat]}: {roll_text(roll)}"
        case events.Tested(seat, name, leadership, (first, second), passed, perils):
            outcome = ("passed" if passed else "failed") + (", with Perils" if perils else "")
            dice = f"{max(2, leadership)} or less on two dice: {first} + {second}"
            return f"{names[seat]}, {plain(name)}: {dice}, {outcome}"
        case events.RolledOff(name, faces, bonuses):
            sums = (
                f"{names[s]} {' + '.join(map(str, faces[s]))} + {bonuses[s]} = {event.totals[s]}"
                for s in SEATS
            )
            return f"{plain(name)}: {' against '.join(sums)}"
        case events.Struck(seat, target, weapon, thrown, free=False):
            shown = [roll_text(roll) for roll in thrown if roll.dice or seat != target]
            return f"{names[seat]}, {plain(weapon)}: {' · '.join(shown)}" if shown else ""
        case events.Damaged(seat, die, bonus, result):
            return f"{names[seat]}, damage table: {die} + {bonus}, {DAMAGE[result]}"
    return ""
