"""Serving real Discord until told to stop."""

import asyncio
import gc
import logging
import re
import signal
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import aiohttp
import discord

from bot import Warherald, create_bot
from cli.output import Failure
from cogs.runtime.health import serving_health
from referee.config import read_settings
from store.database import StorageError

NO_TOKEN = """\
DISCORD_TOKEN is not set. To get a token, make an application at
https://discord.com/developers/applications, open its Bot page and press Reset Token.
Then put DISCORD_TOKEN=... in a file named .env (docs/hosting.md has the steps).
To try Warherald with no token, run: ./run demo"""

REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN. Copy it again from your application's Bot page at "
    "https://discord.com/developers/applications (press Reset Token)."
)

UNTRUSTED_CERTIFICATE = (
    "Python could not verify Discord's certificate. With Python from python.org on macOS, run "
    "Install Certificates.command in its folder under Applications. Elsewhere, check the "
    "computer's clock and its ca-certificates package."
)


def serve() -> None:
    settings = read_settings()
    if settings.discord_token is None:
        raise Failure(NO_TOKEN)
    token = settings.discord_token.get_secret_value()
    start_logging(settings.log_level, token)
    gc.freeze()  # The imported code is never garbage.
    with database_failures():
        asyncio.run(_serve(create_bot(settings), token))


@contextmanager
def database_failures() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Failure(f"Cannot use the database: {error}. Check DATABASE_URL.") from None


class _Discreet(logging.Formatter):
    """Some of aiohttp's errors quote the request, with the bot's or an interaction's token."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token.strip()

    def format(self, record: logging.LogRecord) -> str:
        text = re.sub(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+", r"\1***", super().format(record))
        return text.replace(self._token, "***") if self._token else text


def start_logging(level: str, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet(token))
    logging.basicConfig(level=level, handlers=[handler])
    # At DEBUG these print whole payloads and query values, with tokens and dice secrets in them.
    for library in ("discord", "aiosqlite", "asyncio", "alembic", "PIL"):
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.getLogger().level))


async def until_stopped(
    *work: Coroutine[object, None, None], finish: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Runs until one piece of work ends or a signal asks to stop, and cancels the rest.

    After a signal the work goes on during `finish`, so that latecomers can be told to try again.
    """
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    tasks = [asyncio.create_task(each) for each in (*work, stop.wait())]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    if finish and stop.is_set():
        await finish()
    for task in pending:
        task.cancel()
    await asyncio.wait(tasks)
    for task in done:
        task.result()


async def _serve(bot: Warherald, token: str) -> None:
    settings = bot.settings
    async with bot, AsyncExitStack() as extras:
        await bot.app.referee.prepare()  # Before logging in, which Discord rations.
        if port := settings.health_port:
            try:
                await extras.enter_async_context(
                    serving_health(bot.app, settings.health_host, port)
                )
            except OSError as error:
                raise Failure(f"Cannot serve HEALTH_PORT {port}: {error.strerror}.") from None
        try:
            await until_stopped(bot.start(token), finish=bot.app.finish)
        except discord.LoginFailure:
            raise Failure(REJECTED_TOKEN) from None
        except aiohttp.ClientConnectorCertificateError:
            raise Failure(UNTRUSTED_CERTIFICATE) from None
        except (aiohttp.ClientError, discord.DiscordException, OSError) as error:
            raise Failure(f"Could not reach Discord: {error}") from None
