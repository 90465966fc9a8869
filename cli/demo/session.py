"""One run of the demo, from starting the bot to putting its games away."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from bot import Warherald, create_bot
from cli.demo.archive import Archive
from cli.demo.web import serving
from cli.demo.world import DemoWorld
from cli.output import Failure
from cli.serve import until_stopped
from referee.config import Settings
from store.database import StorageError

SAVE_EVERY = 0.5


class Demo(NamedTuple):
    url: str
    bot: Warherald
    world: DemoWorld


async def run_demo(port: int | None, open_browser: bool, keep: bool = False) -> None:
    with ExitStack() as stack:
        if keep:
            folder = platformdirs.user_data_path("warherald") / "demo"
        else:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="warherald-")))
        async with running(folder, port or 0) as demo:
            print(f"The demo is at {demo.url}", flush=True)
            fate = f"are kept in {folder}" if keep else "end with it, unless you add --keep"
            print(f"Ctrl+C ends it. Its games {fate}.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, demo.url)
            await until_stopped()


@asynccontextmanager
async def running(folder: Path, port: int = 0) -> AsyncIterator[Demo]:
    """The demo whose games are in this folder."""
    world = DemoWorld()
    async with AsyncExitStack() as stack:
        archive = stack.enter_context(closing(Archive(folder / "discord.db")))
        is_new = not archive.restore(world)
        url = await stack.enter_async_context(serving(world, port))
        # Made without reading the environment, whose settings are the real bot's.
        bot = create_bot(Settings.model_construct(database_url=f"sqlite:///{folder / 'demo.db'}"))
        try:
            await world.connect(bot, is_new=is_new)
            stack.callback(archive.save, world)
            stack.callback(asyncio.create_task(_keep_saving(world, archive)).cancel)
            yield Demo(url, bot, world)
        except StorageError as error:
            raise Failure(f"Cannot use the demo's database in {folder}: {error}.") from None
        finally:
            await bot.app.close()


async def _keep_saving(world: DemoWorld, archive: Archive) -> None:
    """Not only at the end, because closing the terminal gives no warning."""
    while True:
        saved = world.revision
        with suppress(Failure):  # The last save reports it, if it lasts.
            archive.save(world)
        await asyncio.sleep(SAVE_EVERY)
        await world.until_changed(saved)
