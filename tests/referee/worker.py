"""A process that does the bot's background work at a fixed moment, and prints what it posts."""

import asyncio
import os
import signal
import sys

from bot import create_bot
from cogs.games import delivery
from store import schema


async def work(now, posts_before_dying):
    app, posted = create_bot().app, []

    async def post(_, card, nonce):
        if len(posted) == posts_before_dying:
            os.kill(os.getpid(), signal.SIGKILL)
        posted.append(nonce)
        print(nonce, flush=True)
        return True

    async def show_nothing(*_):
        pass

    app.storage.clock = lambda: now
    app.channels.post = app.channels.send_direct = post
    delivery.show_card = show_nothing
    app.background.connected = True
    print("ready", flush=True)
    sys.stdin.readline()
    try:
        await schema.prepare(app.storage.database)
        while (due := await app.background.do_what_is_due()) is not None and due <= now:
            pass
    finally:
        await app.close()


if __name__ == "__main__":
    asyncio.run(work(float(sys.argv[1]), int(sys.argv[2])))
