"""Laying a TOML table over a struct field by field, so that no mistake hides another."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect, structs

from formats.toml_text import KeyPath, key_lines
from rules import names
from rules.combat.profile import Hull
from rules.errors import BadInput

S = TypeVar("S", bound=Struct)

LONGEST_LIST = 25
MOST_PROBLEMS = 300
_HINTS = {"strength": 'a number from 1 to 10, "User", "+1" to "+9", "x2" or "X"'}


class Problems:
    """All that is wrong with one pack."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.found: list[str] = []

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return key_lines(self._text)

    def add(self, path: KeyPath, problem: str) -> None:
        if len(self.found) >= MOST_PROBLEMS:  # Suggesting a name for each is slow.
            raise BadInput(*dict.fromkeys(self.found), "There are more. Mend these first.")
        while path and path not in self._lines:
            path = path[:-1]
        self.found.append(f"Line {self._lines[path]}, {problem}" if path else problem)


class FilePosition:
    """Somewhere in a pack, at which problems can be noted."""

    def __init__(self, label: str, problems: Problems, path: KeyPath = ()) -> None:
        self.label, self.problems, self.path = label, problems, path

    def on(self, key: str | int) -> "FilePosition":
        """Under the same label, but on the line of a field or of a list's entry."""
        step = names.fold(key[:200]) if isinstance(key, str) else key
        return FilePosition(self.label, self.problems, (*self.path, step) if step else self.path)

    def called(self, part: str) -> "FilePosition":
        return FilePosition(f"{self.label}, {part}", self.problems, self.path)

    def at(self, field: str) -> "FilePosition":
        return self.on(field).called(field)

    def note(self, *problems: str) -> None:
        for problem in problems:
            self.problems.add(self.path, f"{self.label}: {problem}")

    def find(self, text: str, known: Iterable[str], what: str) -> str | None:
        known = tuple(known)
        # Stored packs are read inside the bot, and may look up thousands of names.
        if name := _by_folded_name(known).get(names.fold(text[:200])):
            return name
        try:
            return names.find(text, known, str, what)
        except BadInput as error:
            self.note(*error.problems)
            return None

    def find_all(self, texts: Iterable[str], known: Iterable[str], what: str) -> tuple[str, ...]:
        return tuple(name for text in texts if (name := self.find(text, known, what)))

    def fields(self, table: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        if len(table) > LONGEST_LIST:
            self.note(f"It has more than {LONGEST_LIST} fields.")
        for key, value in list(table.items())[:LONGEST_LIST]:
            if name := self.on(key).find(key, known, "field"):
                if name in found:
                    self.on(key).note(f"{name} is given twice.")
                found[name] = value
        return found


@lru_cache(maxsize=32)
def _by_folded_name(known: tuple[str, ...]) -> dict[str, str]:
    return {names.fold(name): name for name in reversed(known) if names.fold(name)}


@cache
def _fields(shape: type[Struct]) -> dict[str, tuple[structs.FieldInfo, inspect.Type]]:
    return {
        field.encode_name: (field, inspect.type_info(field.type))
        for field in structs.fields(shape)
        if field.name != "alias"  # That is for players to set (F5).
    }


def overlay(place: FilePosition, shape: type[S], old: S | None, table: object) -> S | None:
    """`old` with the table's good values. None if there is no `old` and too little to go on."""
    if not isinstance(table, dict):
        place.note("It must be a table of fields, such as { field = 1 }.")
        return old
    known = _fields(shape)
    values = structs.asdict(old) if old else {}
    given = place.fields(table, known)
    for key, raw in given.items():
        field, kind = known[key]
        value = _value(place.at(key), field, kind, values.get(field.name), raw)
        if value is not None:
            values[field.name] = value
    lacking = [key for key, (f, _) in known.items() if f.required and f.name not in values]
    if unsaid := [key for key in lacking if key not in given]:
        place.note(f"It is new, so it needs {', '.join(unsaid)}.")
    return None if lacking else shape(**values)


def _value(
    place: FilePosition, field: structs.FieldInfo, kind: inspect.Type, old: Any, raw: Any
) -> Any:
    if field.name == "hull":
        return overlay(place, Hull, old, raw)
    if isinstance(kind, inspect.StructType):
        return overlay(place, kind.cls, old, raw)
    if isinstance(raw, list | dict) and len(raw) > LONGEST_LIST:
        place.note(f"It has more than {LONGEST_LIST} entries.")
        return None
    if isinstance(kind, inspect.VarTupleType):
        raw = raw if isinstance(raw, list) else [raw]
        if isinstance(kind.item_type, inspect.StructType):
            shape = kind.item_type.cls
            raw = [{"key": e} if field.name == "rules" and isinstance(e, str) else e for e in raw]
            made = (
                overlay(place.on(n).called(f"entry {n + 1}"), shape, None, e)
                for n, e in enumerate(raw)
            )
            raw = [each for each in made if each]
        else:
            raw = [_spelled(each, kind.item_type) for each in raw]
    try:
        return msgspec.convert(_spelled(raw, kind), field.type)
    except (msgspec.ValidationError, ValueError, OverflowError):
        hint = _HINTS.get(field.name) if isinstance(kind, inspect.StrType) else None
        place.note(f"It must be {hint or _expected(kind)}.")
        return None


def _spelled(raw: object, kind: inspect.Type) -> object:
    """Forgives what has only one meaning: `strength = 7`, or `type = "rapid fire"`."""
    if isinstance(kind, inspect.StrType) and kind.pattern:
        text = str(raw) if type(raw) is int and 0 < raw <= 10 else raw
        return names.tidy(text) if isinstance(text, str) else text
    if isinstance(raw, str) and isinstance(kind, inspect.LiteralType):
        return next((v for v in kind.values if names.fold(str(v)) == names.fold(raw[:50])), raw)
    return names.tidy(raw) if isinstance(raw, str) else raw


def _expected(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.BoolType():
            return "true or false"
        case inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case inspect.UnionType(types=types):
            return _expected(types[0])
        case inspect.VarTupleType(item_type=item, min_length=least, max_length=most):
            return f"a list of {least or 0} to {most or LONGEST_LIST}, each {_expected(item)}"
        case inspect.DictType(key_type=key, value_type=value):
            return f"a table from {_expected(key)} to {_expected(value)}"
        case inspect.StrType(max_length=most):
            return f"text in quotes, of 1 to {most} characters" if most else "text in quotes"
    return "a table"


def check_name(place: FilePosition, name: str) -> None:
    # Names go into control ids, which colons divide, and into Markdown.
    if found := re.search(r"[:\\*_~`|\[\]<>#@]", name):
        place.note(f'A name cannot contain "{found[0]}".')
    if not 0 < len(names.fold(name)) <= 2 * names.NAME_LIMIT:
        place.note("A name needs some letters or digits, and not too many.")
