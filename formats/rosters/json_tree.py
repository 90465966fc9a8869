"""New Recruit's JSON, fed to a tree builder as the XML that it stands for."""

import json
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from rules.errors import BadInput

_TEXT = "$text"


def parse(text: str, builder: TreeBuilder) -> Element:
    """Raises RecursionError if it is nested too deeply to read."""
    try:
        # Numbers stay as they were written, as they do in XML.
        found = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"The roster's JSON is broken at {where}. Export it again.") from None
    roster = found.get("roster") if isinstance(found, dict) else None
    if not isinstance(roster, dict):
        raise BadInput(
            'That is JSON with no "roster" in it, so it is not an army list. '
            "In New Recruit, export the list as .json, .ros or .rosz."
        )
    _feed(builder, "roster", roster)
    return builder.close()


def _feed(builder: TreeBuilder, tag: str, value: object) -> None:
    fields: dict[str, Any] = value if isinstance(value, dict) else {}
    builder.start(tag, {key: each for key, each in fields.items() if isinstance(each, str)})
    if isinstance(text := fields.get(_TEXT), str):
        builder.data(text)
    for each in value if isinstance(value, list) else ():
        _feed(builder, _singular(tag), each)
    for key, each in fields.items():
        if isinstance(each, list) and key == _singular(tag):  # "costs": {"cost": [...]}
            for entry in each:
                _feed(builder, key, entry)
        elif isinstance(each, list | dict):
            _feed(builder, key, each)
    builder.end(tag)


def _singular(tag: str) -> str:
    return "category" if tag == "categories" else tag.removesuffix("s")
