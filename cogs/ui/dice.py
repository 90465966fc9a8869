"""Dice as text: each with the number that it needed, and the ones that made it in bold."""

from collections.abc import Iterable

from rules.combat.checks import AUTOMATIC, NEVER
from rules.combat.rolls import Die, Purpose, Roll

_NAMES: dict[Purpose, str] = {"shrug": "ignore", "other": "roll"}
_CERTAIN: dict[Purpose, str] = {"hit": "hits automatically", "wound": "wounds automatically"}
_IMPOSSIBLE: dict[Purpose, str] = {"save": "no save", "stun": "no save possible"}


def faces(roll: Roll) -> str:
    return " ".join(map(_face, roll.dice))


def roll_text(roll: Roll) -> str:
    name = _NAMES.get(roll.purpose, roll.purpose)
    if not roll.dice and roll.needed <= AUTOMATIC:
        return _CERTAIN.get(roll.purpose, f"{name} is automatic")
    if not roll.dice and roll.needed >= NEVER:
        return _IMPOSSIBLE.get(roll.purpose, f"cannot {name}")
    return f"{name} on {max(1, roll.needed)}+: {faces(roll)}"


def rolls_line(rolls: Iterable[Roll]) -> str:
    return "-# " + " · ".join(map(roll_text, rolls))


def _face(die: Die) -> str:
    face = f"**`{die.face}`**" if die.passed else str(die.face)
    return f"{die.first}→{face}" if die.first else face
