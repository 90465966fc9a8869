"""A process that does the bot's background work at a fixed moment, and prints what it posts."""

import asyncio
import os
import signal
import sys

from bot import create_bot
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

    app.referee.clock = lambda: now
    app.courier.post_in = app.courier.send_direct = post
    app.courier.show_card = show_nothing
    app.timekeeper.connected = True
    print("ready", flush=True)
    sys.stdin.readline()
    try:
        await schema.prepare(app.database)
        while (due := await app.timekeeper.do_what_is_due()) is not None and due <= now:
            pass
    finally:
        await app.close()


if __name__ == "__main__":
    asyncio.run(work(float(sys.argv[1]), int(sys.argv[2])))
