"""What a monkey has done, and what it has found."""

import logging
import traceback
from collections import Counter, deque
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Finding(NamedTuple):
    step: int
    trail: tuple[str, ...]
    detail: str


class Journal:
    def __init__(self, seed, verbose=False):
        self.seed, self.verbose = seed, verbose
        self.step = 0
        self.findings = {}
        """The first of each kind, by its title."""
        self.commands, self.routes = Counter(), Counter()
        self.forms = self.restarts = self.impossible = 0
        self.offered = set()
        """Every command that Discord has shown to anyone."""
        self.games = Counter()
        """By kind and status, at the last audit."""
        self._trail = deque(maxlen=10)

    def note(self, text):
        self._trail.append(f"{self.step}: {text}"[:260])
        if self.verbose:
            print(self._trail[-1])

    def find(self, title, detail=""):
        self.findings.setdefault(title, Finding(self.step, tuple(self._trail), detail))

    @contextmanager
    def reading_the_log(self):
        handler = logging.Handler(logging.WARNING)
        handler.emit = self._read
        logging.getLogger().addHandler(handler)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(handler)

    def report(self):
        """Each finding, with what led to it and the command that brings it about again."""
        return "\n\n".join(
            "\n  ".join([f"Step {step}: {title}", *trail, *detail.splitlines()[-30:]])
            + f"\nTo see it again: .venv/bin/python -m tests.monkey {self.seed} {step} --verbose"
            for title, (step, trail, detail) in self.findings.items()
        )

    def summary(self):
        games = ", ".join(
            f"{n} {kind} {status}" for (kind, status), n in sorted(self.games.items())
        )
        return (
            f"seed {self.seed}, {self.step} steps: {len(self.commands)} of {len(self.offered)} "
            f"commands, {len(self.routes)} kinds of control, {self.forms} forms, "
            f"{self.restarts} restarts; games: {games or 'none'}"
        )

    def _read(self, record):
        text = logging.Formatter().format(record)
        if record.exc_info and (error := record.exc_info[1]):
            self.find(f"{type(error).__name__} at {_origin(error)}", text)
        elif record.levelno >= logging.ERROR or "400 Bad Request" in text:
            self.find(f"logged: {record.msg}", text)


def _origin(error):
    """The innermost line that is not a library's."""
    while error.__cause__:
        error = error.__cause__
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "site-packages" not in frame.filename] or frames
    return f"{Path(own[-1].filename).name}:{own[-1].lineno}" if own else "an unknown line"
