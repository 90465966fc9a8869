"""The public Python as a list of names and signatures.

A release writes its list by running this file from its own root:
`PYTHONPATH=. python tests/releases/public_python.py > tests/releases/public-python-VERSION.txt`.
"""

import ast
import inspect
from importlib import import_module

MODULES = [
    "rules.dice",
    "rules.errors",
    *(f"rules.duel.{name}" for name in ("game", "state", "events")),
    *(f"rules.fighters.{name}" for name in ("catalogue", "assembly")),
    *(f"rules.rts.{name}" for name in ("game", "state", "orders", "events", "codex", "deployment")),
]


def parameters(thing):
    """Each as it is written, less its type. None for anything but a function or a class of ours."""
    if not (inspect.isclass(thing) or inspect.isroutine(thing)):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:
        return None
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return [f"keyword {each}" if each.kind is each.KEYWORD_ONLY else str(each) for each in bare]


def _defined_names(body):
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)):
                yield name
            case ast.ClassDef(name):
                yield name
                yield from (f"{name}.{member}" for member in _defined_names(node.body))
            case ast.Assign(targets):
                found = (each for target in targets for each in ast.walk(target))
                yield from (each.id for each in found if isinstance(each, ast.Name))


def _public_names(module):
    defined = _defined_names(ast.parse(inspect.getsource(module)).body)
    for name in dict.fromkeys([*defined, *getattr(module, "__all__", ())]):
        if name != "T" and not any(part.startswith("_") for part in name.split(".")):
            yield name


def look_up(path):
    """From `module:name` or `module:Class.member`."""
    module, _, names = path.partition(":")
    thing = import_module(module)
    for name in names.split("."):
        thing = getattr(thing, name)
    return thing


def listing():
    paths = [f"{each}:{name}" for each in MODULES for name in _public_names(import_module(each))]
    for path in ["bot:create_bot", *paths]:
        found = parameters(look_up(path))
        yield path if found is None else f"{path}({'; '.join(found)})"


if __name__ == "__main__":
    print(*listing(), sep="\n")
