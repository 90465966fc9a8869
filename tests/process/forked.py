"""The real bot, forked with its imports already done, so that hundreds of starts are affordable."""

import asyncio
import multiprocessing
import os
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from referee.config import Settings
from referee.workers import jobs
from tests.process import launch
from tests.process.bot_process import TOKEN, until

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    ["cli.main", "cli.serve", "aiosqlite", "sqlalchemy.dialects.sqlite.aiosqlite", __name__]
)


def _serve(port, database_url, log):
    from cli.main import main

    for name in Settings.model_fields:
        os.environ.pop(name.upper(), None)
    os.environ.update(DISCORD_TOKEN=TOKEN, DATABASE_URL=database_url)
    os.chdir(log.parent)  # Where there is no .env.
    sys.argv, sys.stderr = ["warherald"], log.open("a", buffering=1)
    launch.point_at(port)
    launch.shorten_waits(0.3)
    jobs.LONGEST_QUEUE = 0  # Or each start would begin to solve every duel afresh.
    main()


@asynccontextmanager
async def forked(stand_in, database_url):
    """Enters once the bot is ready. Leaving is `kill -9`, and checks that it logged no error."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        log.touch()  # noqa: ASYNC240
        process = _CONTEXT.Process(target=_serve, args=(stand_in.port, database_url, log))
        process.start()
        try:
            await until(lambda: "Ready as" in log.read_text() or not process.is_alive())
            assert process.is_alive()
            yield process
        finally:
            process.kill()
            await until(lambda: not process.is_alive())
            text = await asyncio.to_thread(log.read_text)
            assert "Ready as" in text, text
            assert " ERROR " not in text, text
