"""The verbs in the panel's control ids. Posted panels carry them, so none may be renamed."""

from functools import partial

from tactics.rts import intents
from tactics.rts.intents import Intent

INTENTS: dict[str, Intent] = {
    "move": intents.move,
    "attack": intents.attack,
    "charge": partial(intents.attack, charge=True),
    "shoot": partial(intents.attack, charge=False),
    "challenge": intents.challenge,
    "hold": intents.hold,
    "hold-fire": intents.hold_fire,
    "use": intents.use,
    "garrison-with": partial(intents.garrison, sergeant=True),
    "garrison-without": partial(intents.garrison, sergeant=False),
    "split": intents.split,
    "develop": intents.develop,
    "train": intents.train,
    "train-one": partial(intents.train, count=1),
    "repeat": intents.repeat,
    "rally": intents.rally,
    "upgrade": intents.upgrade,
}
