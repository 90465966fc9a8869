"""A script for the release's interpreter, so every name imported here is the release's own.

It cannot read today's database, so it fills its own from the same seeds. The arguments are a job's
name and a JSON list, and the answer is printed as JSON.
"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from benchmarks.loading import population, script
from benchmarks.loading.rush import rush


async def prepare_race(url: str, guilds: list[int], games: int, presses: int) -> list[Any]:
    duels = population.attended_duels(games, guilds)
    await population.store(url, duels)
    return [
        (game.guild_id, game.place.channel_id, game.place.message_id, user_id, custom_id)
        for game, user_id, custom_id in script.plan(duels, presses, endings=False)
    ]


async def run_rush(folder: str, *sizes: int) -> dict[str, Any]:
    return (await rush(Path(folder), *sizes))._asdict()


if __name__ == "__main__":
    job = {"race": prepare_race, "rush": run_rush}[sys.argv[1]]
    print(json.dumps(asyncio.run(job(*json.loads(sys.argv[2])))))
