"""The real bot as a child process, pointed at a stand-in."""

import asyncio
import os
import signal
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from referee.config import Settings

ROOT = Path(__file__).parents[2]
TOKEN = "stand-in.token.never-to-be-logged"
PATIENCE = 60


async def until(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not (result := condition()):  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.02)
    return result


class BotProcess:
    def __init__(self, process):
        self.process, self.pid = process, process.pid
        self.lines = []
        self._reader = asyncio.create_task(self._read())

    @property
    def log(self):
        return "".join(self.lines)

    async def logged(self, text):
        await until(lambda: text in self.log or self._reader.done())
        assert text in self.log, self.log

    async def stop(self, number=signal.SIGTERM):
        """Returns the exit code."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return await self.process.wait()

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def _read(self):
        async for line in self.process.stdout:
            self.lines.append(line.decode(errors="replace"))


@asynccontextmanager
async def running(
    stand_in, database_url, module="tests.process.launch", ready="Ready as", root=ROOT, **extra
):
    """Enters once `ready` is logged, and kills it at the end.

    Its code is taken from `root`, and `extra` is its environment.
    """
    inherited = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    own = {"PYTHONPATH": str(root), "DISCORD_TOKEN": TOKEN, "DATABASE_URL": database_url}
    with tempfile.TemporaryDirectory() as folder:  # With no .env, and no solved duels.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, str(stand_in.port)),
            env=inherited
            | own
            | {"SOLUTIONS_DIR": f"{folder}/solutions"}
            | {name: str(value) for name, value in extra.items()},
            cwd=folder,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        bot = BotProcess(process)
        try:
            await bot.logged(ready)
            yield bot
        finally:
            await bot.kill()
