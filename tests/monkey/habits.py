"""How much a monkey likes each thing, so that games get somewhere. What is not named weighs 1."""

OPENERS = ("duel challenge", "rts new")
COMMANDS = {
    "duel challenge": 2,
    "duel resign": 0.3,
    "fighter create": 2,
    "moderate end": 0.3,
    "moderate pause": 0.4,
    "rts autopilot": 2,
    "rts end": 3,
    "rts order attack": 3,
    "rts order challenge": 2,
    "rts resign": 0.15,
    "rts status": 4,
    "rts train": 4,
    "settings": 0.4,
}
UNTRIED = 20
"""The weight of a command or a kind of control until it has been used once."""

_SHUNNED = (
    "Erase",
    "Resign",
    "Decline",
    "Withdraw",
    "Leave",
    "Delete",
    "Discard",
    "Cancel",
    "Call",
)
_LIKED = ("Accept", "Start", "Join", "End ", "Give orders", "Confirm", "Save", "Resume")


def command_weight(name, times_run):
    return COMMANDS.get(name, 1) if times_run else UNTRIED


def control_weight(control, times_used):
    label = control.get("label") or ""
    if label.startswith(_SHUNNED):
        return 0.1
    if not times_used:
        return UNTRIED
    return 3 if label.startswith(_LIKED) or "options" in control else 1
