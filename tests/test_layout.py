"""What import-linter cannot check."""

import ast
import tomllib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"][
    "root_packages"
]
MODULES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]


def test_no_folder_has_many_more_than_twenty_modules():
    sizes = Counter(path.parent for path in MODULES if path.name != "__init__.py")
    assert [folder for folder, size in sizes.items() if size > 22] == []


def test_no_class_name_is_defined_twice():
    trees = (ast.parse(path.read_bytes()) for path in MODULES)
    names = Counter(node.name for t in trees for node in t.body if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []
