"""The release's side of the load benchmark, as today's code sees it."""

import json
import tempfile
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from benchmarks.loading.rush import Rush
from benchmarks.loading.script import Press
from benchmarks.release import Source

_SCRIPT = Path(__file__).with_name("in_release.py")


def prepare_race(
    release: Source, url: str, guilds: list[int], games: int, presses: int
) -> list[Press]:
    """Fills the database and plans the presses. Of each game, only its card's place is known."""
    planned = []
    for guild, channel, message, user, control in _ask(
        release, "race", url, guilds, games, presses
    ):
        place = SimpleNamespace(channel_id=channel, message_id=message)
        planned.append(Press(SimpleNamespace(guild_id=guild, place=place), user, control))
    return planned


def rush(release: Source, games: int, guilds: int, presses: int, per_second: float) -> Rush:
    with tempfile.TemporaryDirectory() as folder:
        return Rush(**_ask(release, "rush", folder, games, guilds, presses, per_second))


def _ask(release: Source, job: str, *arguments: object) -> Any:
    return json.loads(release.python(_SCRIPT, job, json.dumps(arguments)))
