"""The processor time of a duel press, beside the release's and the bare bot's."""

import asyncio
import json
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.loading import crowd, population, released, script, usage
from benchmarks.release import Source
from store import outbox
from tests.process.bot_process import BotProcess, running
from tests.process.stand_in import StandIn

GUILDS = 100


class Race(NamedTuple):
    """Seconds of processor time for a press."""

    today: float
    release: float
    bare: float
    same_presses: bool
    """Today's code and the release's planned the very same ones."""


class _Runner(NamedTuple):
    discord: StandIn
    bot: BotProcess
    planned: list[script.Press]

    async def press(self, batch: slice, per_second: float) -> dict[str, list[Any]]:
        """Returns the card that answered each control."""
        presses = self.planned[batch]
        sent = await crowd.send(self.discord, presses, per_second)
        assert all(press.answers and not crowd.is_refused(press) for press in sent), self.bot.log
        cards = (press.answers[0]["components"] for press in sent)
        return {press.custom_id: card for press, card in zip(presses, cards, strict=True)}

    def show(self, card: list[Any]) -> None:
        crowd.show_cards(self.discord, [press.game for press in self.planned], card)


async def race(folder: Path, release: Source, presses: int, rounds: int, per_second: float) -> Race:
    """No press ends its duel. A first round, which warms the bots up, is not counted."""
    paths = [folder / f"race-{name}.db" for name in ("today", "release", "bare")]
    url, old_url, bare_url = (f"sqlite:///{path}" for path in paths)
    count, cards = presses * (1 + rounds), folder / "cards.json"
    games = count // 2
    async with StandIn(GUILDS) as real, StandIn(GUILDS) as old, StandIn(GUILDS) as bare:
        duels = population.attended_duels(games, real.guild_ids)
        await population.store(url, duels)
        shutil.copy(paths[0], paths[2])
        planned = script.plan(duels, count, endings=False)
        old_planned = released.prepare_race(release, old_url, old.guild_ids, games, count)
        async with (
            running(real, url, SHORT_WAITS=outbox.LEASE) as bot,
            running(old, old_url, root=release.root, SHORT_WAITS=outbox.LEASE) as old_bot,
            running(bare, bare_url, "benchmarks.loading.bare_bot", CARDS=cards) as bare_bot,
        ):
            runners = (
                _Runner(real, bot, planned),
                _Runner(old, old_bot, old_planned),
                _Runner(bare, bare_bot, planned),
            )
            warm_up, *batches = (slice(at, at + presses) for at in range(0, count, presses))
            for runner in runners:
                runner.show([])
            shown = await _round(runners, warm_up, per_second, cards)
            for runner, answers in zip(runners, shown, strict=True):
                runner.show([*answers.values()][-1])
            before = [usage.cpu_seconds(runner.bot.pid) for runner in runners]
            for batch in batches:
                await _round(runners, batch, per_second, cards)
            after = [usage.cpu_seconds(runner.bot.pid) for runner in runners]
            await old_bot.stop()  # If it is killed, its solver goes on to the end of its solve.
    each = ((end - start) / (presses * rounds) for start, end in zip(before, after, strict=True))
    return Race(*each, [p.custom_id for p in planned] == [p.custom_id for p in old_planned])


async def _round(
    runners: tuple[_Runner, ...], batch: slice, per_second: float, cards: Path
) -> list[dict[str, list[Any]]]:
    """They take turns, so that a machine whose speed drifts slows all alike."""
    today, *others = runners
    shown = await today.press(batch, per_second)
    await asyncio.to_thread(cards.write_text, json.dumps(shown))  # For the bare bot to copy.
    return [shown, *[await runner.press(batch, per_second) for runner in others]]
