"""Solving duels in a process of its own, where it cannot slow a press down.

Run as a program, this answers pickled jobs on its standard input until that closes, which it also
does when the bot is killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rules.errors import Refusal


class SolverProcess:
    """For one thread at a time. The process starts with the first job."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, work: Callable[..., Any], *arguments: object) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=Path(__file__).parent.parent,
                env={k: v for k, v in os.environ.items() if k not in _SECRETS}
                | {"OPENBLAS_NUM_THREADS": "1"},
                process_group=0,  # Ctrl+C is for the bot, which then ends this.
            )
        process = self._process
        assert process.stdin
        assert process.stdout
        pickle.dump((work, arguments), process.stdin)
        process.stdin.flush()
        answer = pickle.load(process.stdout)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()


_SECRETS = ("DISCORD_TOKEN", "DATABASE_URL")


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    while True:
        try:
            work, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = work(*arguments)
            except Refusal as refusal:
                answer = Refusal(str(refusal))
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except (EOFError, BrokenPipeError):
            os._exit(0)


if __name__ == "__main__":
    _serve()
