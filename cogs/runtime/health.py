"""An optional HTTP endpoint for whoever watches over the bot: /health and /metrics."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Gauge, generate_latest

from cogs.app import App
from store import outbox
from store.database import StorageError


@asynccontextmanager
async def serving_health(app: App, host: str, port: int) -> AsyncIterator[None]:
    gauges = CollectorRegistry()
    for name, meaning, read in (
        ("connected", "1 while connected to Discord", lambda: float(app.timekeeper.connected)),
        ("in_flight", "Commands and presses being handled", lambda: app.limits.in_flight),
        ("solves_queued", "Duels waiting for odds", lambda: app.oracle.queued),
        ("pictures_queued", "Pictures and files waiting", lambda: app.studio.queued),
    ):
        Gauge(f"warherald_{name}", meaning, registry=gauges).set_function(read)

    async def health(_: web.Request) -> web.Response:
        try:
            waiting = await outbox.size(app.database)
        except StorageError:
            waiting = None
        facts = {"discord": app.timekeeper.connected, "database": waiting is not None}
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
