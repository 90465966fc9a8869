"""The processor time of a duel press, beside the bare bot's for the same presses and cards."""

import asyncio
import json
import shutil
from pathlib import Path

from benchmarks.loading import crowd, population, script, usage
from store import outbox
from tests.process.bot_process import running
from tests.process.stand_in import StandIn

GUILDS = 100


async def race(folder: Path, presses: int, rounds: int, per_second: float) -> tuple[float, float]:
    """Seconds for a press, Warherald's and then the bare bot's. No press ends its duel."""
    paths = folder / "race.db", folder / "bare.db"
    url, bare_url = (f"sqlite:///{path}" for path in paths)
    async with StandIn(GUILDS) as real, StandIn(GUILDS) as bare:
        duels = population.attended_duels(presses * 2, real.guild_ids)
        await population.store(url, duels)
        shutil.copy(*paths)
        planned = script.plan(duels, presses * (1 + rounds), endings=False)
        warm_up, *batches = (planned[at : at + presses] for at in range(0, len(planned), presses))
        cards, own, yardstick = folder / "cards.json", 0.0, 0.0
        crowd.show_cards(real, duels, [])
        async with (
            running(real, url, SHORT_WAITS=outbox.LEASE) as bot,
            running(bare, bare_url, "benchmarks.loading.bare_bot", CARDS=cards) as bare_bot,
        ):
            # The two take turns, so that a machine whose speed drifts slows both alike.
            for batch in (warm_up, *batches):
                before = usage.cpu_seconds(bot.pid), usage.cpu_seconds(bare_bot.pid)
                sent = await crowd.send(real, batch, per_second)
                assert not any(map(crowd.is_refused, sent)), bot.log
                shown = [press.answers[0]["components"] for press in sent]
                by_id = {press.custom_id: card for press, card in zip(batch, shown, strict=True)}
                await asyncio.to_thread(cards.write_text, json.dumps(by_id))
                if batch is warm_up:
                    crowd.show_cards(real, duels, shown[-1])
                    crowd.show_cards(bare, duels, shown[-1])
                echoed = await crowd.send(bare, batch, per_second)
                assert all(press.answers for press in echoed), bare_bot.log
                if batch is not warm_up:
                    own += usage.cpu_seconds(bot.pid) - before[0]
                    yardstick += usage.cpu_seconds(bare_bot.pid) - before[1]
    return own / (presses * rounds), yardstick / (presses * rounds)
