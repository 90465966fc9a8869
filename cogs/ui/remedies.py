"""A refusal in words, with the command that would help."""

from rules.errors import Refusal

_COMMANDS = {
    "new-campaign": "Start another with /rts new.",
    "list-units": "/rts status lists what you have.",
    "research": "Buy an age with /rts research.",
    "train": "Train some with /rts train.",
    "build": "Place one with /rts build {}.",
}


def explained(refusal: Refusal) -> str:
    remedy = refusal.remedy
    return f"{refusal} {_COMMANDS[remedy.step].format(remedy.subject)}" if remedy else str(refusal)
