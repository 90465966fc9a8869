"""`python -m tests.process.launch PORT` runs the real bot against the stand-in on that port.

SHORT_WAITS, a number of seconds, replaces the waits that would make a test slow. With it,
LONGEST_CALL replaces the time that Discord is given to answer.
"""

import os
import sys

import discord
import yarl


def point_at(port):
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def shorten_waits(seconds):
    from cogs.runtime import alarm
    from cogs.ui import calls
    from referee.tournaments import director, results
    from store import outbox

    director.LINK_DELAY = results.CARD_DELAY = seconds
    director.REST_AFTER_A_START = director.BETWEEN_STEPS = seconds / 10
    outbox.LEASE = alarm.PAUSE_AFTER_FAILURE = seconds
    calls.LONGEST_CALL = float(os.environ.get("LONGEST_CALL", calls.LONGEST_CALL))
    make_state = discord.state.ConnectionState.__init__

    def impatient(state, **options):
        make_state(state, **options, guild_ready_timeout=0.05)

    async def at_once(*_, **__):
        pass

    discord.state.ConnectionState.__init__ = impatient
    discord.Client.before_identify_hook = at_once


if __name__ == "__main__":
    from cli.main import main

    point_at(int(sys.argv.pop(1)))
    if "SHORT_WAITS" in os.environ:
        shorten_waits(float(os.environ["SHORT_WAITS"]))
    main()
