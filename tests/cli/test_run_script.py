"""Which Python `./run` makes its environment with."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

PRETENDER = """\
#!/bin/sh
case "$1" in
-c) exec "{real}" -c "import sys; sys.version_info = (3, {minor}, 0); $2" ;;
--version) echo "Python 3.{minor}.0" ;;
*) echo "3.{minor} was asked for $2" >&2; exit 9 ;;
esac
"""


def run_with(folder, pythons):
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    for tool in ("cat", "cksum", "dirname"):
        (folder / tool).symlink_to(shutil.which(tool))
    for name, minor in pythons.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(PRETENDER.format(real=sys.executable, minor=minor))
        (folder / name).chmod(0o755)
    ran = subprocess.run([folder / "run"], env={"PATH": folder}, capture_output=True, text=True)
    return ran.stderr


@pytest.mark.parametrize(
    ("pythons", "words"),
    [
        ({"python3": 14, "python3.11": 11}, "3.14 was asked for venv"),
        ({"python3": 15, "python3.12": 12}, "3.12 was asked for venv"),
        ({"python3": 10, "python": 11}, "3.11 was asked for venv"),
        ({"python3": 13, ".venv/bin/python": 15, ".venv/bin/pip": 15}, "3.13 was asked for venv"),
        ({"python3": 13, ".venv/bin/python": 12, ".venv/bin/pip": 12}, "3.12 was asked for pip"),
        ({"python3": 15}, "None is on PATH, where python3 is: Python 3.15.0."),
        ({}, "needs Python 3.11 to 3.14"),
    ],
)
def test_it_uses_only_a_python_for_which_the_pins_have_wheels(tmp_path, pythons, words):
    assert words in run_with(tmp_path, pythons)
