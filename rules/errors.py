"""The two ways in which the rules say no. Both messages are written for players."""

from typing import Literal, NamedTuple


class Remedy(NamedTuple):
    """What would help, for an interface to put in terms of its own commands."""

    step: Literal[
        "new-campaign", "list-units", "research", "build", "train", "orders", "duel", "troops"
    ]
    subject: str = ""
    """What to build; or the game whose present orders, duel or troops to look at."""


class Refusal(Exception):
    """A well-formed request that cannot be granted now. Says why, and what to do next."""

    def __init__(self, reason: str = "", remedy: Remedy | None = None) -> None:
        super().__init__(reason)
        self.remedy = remedy


class BadInput(Refusal):
    """Input that cannot be understood or is not legal, with every problem found in it."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
