"""The pack that comes with the bot."""

from formats.house_rules import reading
from rules.ruleset import Ruleset, balanced_text


def balanced() -> Ruleset:
    return reading.stored(balanced_text())
