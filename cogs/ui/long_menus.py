"""Menus with more options than Discord allows. The last option opens the rest, privately."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from rules.errors import Refusal

OPTION_LIMIT = 25
_MORE = "~more:"
_MOST_OPTIONS_KEPT = 50_000


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


# Only a view of what a panel already knew, so after a restart the panel is simply opened again.
_rests: LRUCache[str, Sequence[Option]] = LRUCache(_MOST_OPTIONS_KEPT, len)


def first_page(options: Sequence[Option]) -> Sequence[Option]:
    if len(options) <= OPTION_LIMIT:
        return options
    shown, rest = options[: OPTION_LIMIT - 1], options[OPTION_LIMIT - 1 :]
    key = _MORE + hashlib.sha256(repr(rest).encode(errors="replace")).hexdigest()[:20]
    _rests[key] = rest
    return [*shown, Option(f"{len(rest)} more…", key, f"From {rest[0].label}")]


def rest_for(value: str) -> Sequence[Option] | None:
    """What was left out, if that is the option that asks for it."""
    if not value.startswith(_MORE):
        return None
    if value not in _rests:
        raise Refusal("That menu is out of date. Open it again to see the rest.")
    return _rests[value]


def split(options: Sequence[Option], most_menus: int) -> list[Sequence[Option]]:
    """For several menus, of which the last takes all that is left."""
    starts = range(0, len(options), OPTION_LIMIT)[:most_menus]
    return [options[at : None if at == starts[-1] else at + OPTION_LIMIT] for at in starts]
