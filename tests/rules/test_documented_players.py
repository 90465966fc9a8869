"""The players in docs/computer-players.md run, and print what the page says."""

import ast
import re
from pathlib import Path

import pytest

from tests.releases.public_python import MODULES

PAGE = (Path(__file__).parents[2] / "docs" / "computer-players.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\nIt prints `(.*?)`", PAGE, re.DOTALL)


def test_every_example_says_what_it_prints():
    assert len(EXAMPLES) == PAGE.count("```python") > 0


@pytest.mark.parametrize(("code", "printed"), EXAMPLES, ids=["campaign", "duel"])
def test_an_example_runs_on_the_public_python_alone(code, printed, capsys):
    for node in ast.walk(ast.parse(code)):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom) and node.module not in MODULES:
            assert {f"{node.module}.{each.name}" for each in node.names} <= set(MODULES)
    exec(code, {})
    assert capsys.readouterr().out == f"{printed}\n"
