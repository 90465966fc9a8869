"""An optional HTTP endpoint for whoever watches over the bot: /health and /metrics."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Protocol

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest

from cogs.runtime.background import Background
from cogs.runtime.limits import Limits
from referee.errors import StorageError
from referee.outbox import Outbox
from referee.service import Referee
from referee.workers.threads import WorkQueue


class Watched(Protocol):
    referee: Referee
    background: Background
    limits: Limits
    pictures: WorkQueue


@asynccontextmanager
async def serving_health(app: Watched, host: str, port: int) -> AsyncIterator[None]:
    gauges = CollectorRegistry()
    for name, meaning, read in (
        ("connected", "1 while connected to Discord", lambda: float(app.background.connected)),
        ("in_flight", "Commands and presses being handled", lambda: app.limits.in_flight),
        ("solves_queued", "Duels waiting for odds", lambda: app.referee.solver.queued),
        ("drawings_queued", "Animations waiting", lambda: app.referee.drawings.queued),
        ("strained", "1 while extras are shed", lambda: float(app.limits.strain.is_high())),
        ("pictures_queued", "Pictures and files waiting", lambda: app.pictures.queued),
    ):
        Gauge(f"warherald_{name}", meaning, registry=gauges).set_function(read)

    async def health(_: web.Request) -> web.Response:
        try:
            waiting = await Outbox(app.referee.storage).size()
        except StorageError:
            waiting = None
        facts = {"discord": app.background.connected, "database": waiting is not None}
        return web.json_response(
            {**facts, "outbox": waiting}, status=200 if all(facts.values()) else 503
        )

    async def metrics(_: web.Request) -> web.Response:
        body = generate_latest() + generate_latest(gauges)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    server = web.Application()
    server.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(server, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()
