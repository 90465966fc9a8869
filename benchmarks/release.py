"""An earlier release's code, to be measured beside today's in the same run."""

import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

COMMIT = "b176b25"


class Source(NamedTuple):
    """One version of the project. Each runs in a process of its own, as their modules clash."""

    root: Path

    def python(self, *arguments: str | Path, stdin: str = "") -> str:
        """Runs this interpreter with this version's modules, and returns what it printed.

        The arguments are Python's own: `"-m", module`, `"-c", code`, or a script from anywhere.
        """
        return subprocess.run(
            [sys.executable, "-P", *arguments],  # -P: a script's neighbours are not importable.
            env=os.environ | {"PYTHONPATH": str(self.root)},
            cwd=self.root,
            input=stdin,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        ).stdout

    def compile(self) -> None:
        """As installing it would, so that no start is timed compiling it."""
        compileall.compile_dir(self.root, quiet=2, rx=re.compile(r"/\.venv/"))


TODAY = Source(Path(__file__).parents[1])


@contextmanager
def unpacked(commit: str = COMMIT) -> Iterator[Source]:
    """The project as it was at that commit, in a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        archive, root = Path(folder, "release.zip"), Path(folder, "release")
        _archive(commit, archive)
        shutil.unpack_archive(archive, root)
        yield Source(root)


def _archive(commit: str, file: Path) -> None:
    need = f"This benchmark compares with release {commit}, which it takes from git's history."
    if shutil.which("git") is None:
        sys.exit(f"{need} Install git.")
    command = ["git", "archive", f"--output={file}", commit]
    done = subprocess.run(command, cwd=TODAY.root, capture_output=True, text=True)
    if done.returncode:
        sys.exit(
            f"{need} Run it in a full clone; `git fetch --unshallow` completes a shallow one.\n"
            f"git said: {done.stderr.strip()}"
        )
