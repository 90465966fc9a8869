"""The two ways in which the rules say no. Both messages are written for players."""


class Refusal(Exception):
    """A well-formed request that cannot be granted now. Says why, and what to do next."""


class BadInput(Refusal):
    """Input that cannot be understood or is not legal, with every problem found in it."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems
