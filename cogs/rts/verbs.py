"""The verbs in the panel's control ids. Posted panels carry them, so none may be renamed."""

from functools import partial

from tactics.rts import away, intents
from tactics.rts.intents import Intent

QUESTIONS = {"split": "How many leave? 0 is its characters", "pass": "How many points?"}
"""What a form asks, for the verbs that do not take a square."""

INTENTS: dict[str, Intent] = {
    "move": intents.move,
    "attack": intents.attack,
    "charge": partial(intents.attack, charge=True),
    "shoot": partial(intents.attack, charge=False),
    "challenge": intents.challenge,
    "hold": intents.hold,
    "hold-fire": intents.hold_fire,
    "guard": away.guard,
    "keep-distance": away.keep_distance,
    "fall-back": away.fall_back,
    "pass": intents.pass_points,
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
