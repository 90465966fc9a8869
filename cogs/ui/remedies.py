"""A refusal as a card, with the command or the button that would help."""

from cogs.ui.card import PRIMARY, RED, Card, button
from cogs.ui.text import plain
from rules.errors import Refusal

_COMMANDS = {
    "new-campaign": "Start another with /rts new.",
    "list-units": "/rts status lists what you have.",
    "research": "Ages are under Build or research, or /rts research.",
    "train": "Train some with /rts train.",
    "build": "Place one with /rts build {}.",
}
_BUTTONS = {
    "orders": ("Go to my orders", "rts-open:{}"),
    "duel": ("Show my choices now", "duel-details:{}"),
    "troops": ("My troops", "muster-troops:{}:show"),
}


def explained(refusal: Refusal) -> Card:
    if refusal.remedy is None:
        return Card(plain(str(refusal)), RED)
    step, subject = refusal.remedy
    if step in _COMMANDS:
        return Card(plain(f"{refusal} {_COMMANDS[step].format(subject)}"), RED)
    label, custom_id = _BUTTONS[step]
    return Card(plain(str(refusal)), RED).buttons(button(label, custom_id.format(subject), PRIMARY))
