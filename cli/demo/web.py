"""The page's server. It listens on loopback, and answers no other site."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError, SetupError

from cli.demo import actions
from cli.demo.screen import PICTURES, screen
from cli.demo.world import PEOPLE, DemoWorld, Json
from cli.output import Failure
from rules.errors import Refusal

HOST = "127.0.0.1"
LONGEST_POLL = 20.0
LARGEST_REQUEST = 32 * 2**20

_PAGE = {file.name: file for file in (files("cli.demo") / "page").iterdir()}
_TEXT_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@asynccontextmanager
async def serving(world: DemoWorld, port: int) -> AsyncIterator[str]:
    """Yields the page's address."""
    site = _Site(world)
    app = web.Application(middlewares=[_own_page_only], client_max_size=LARGEST_REQUEST)
    app.router.add_get("/screen", site.show)
    app.router.add_post("/act", site.act)
    app.router.add_get("/attachments/{path:.+}", site.attachment)
    app.router.add_get("/{name:[^/]*}", _page_file)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, HOST, port).start()
        except OSError as error:
            raise Failure(f"Cannot serve the demo: {error}. Try another --port.") from None
        yield f"http://{HOST}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another site can point its own name at loopback, or make a visitor's browser post here.
    is_local = request.host.partition(":")[0] in (HOST, "localhost")
    is_own = request.headers.get("Origin") == f"http://{request.host}"
    if not is_local or (request.method == "POST" and not is_own):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


async def _page_file(request: web.Request) -> web.Response:
    file = _PAGE.get(request.match_info["name"] or "index.html")
    if file is None or not (kind := _TEXT_TYPES.get(file.name.rpartition(".")[2])):
        raise web.HTTPNotFound
    return web.Response(body=file.read_bytes(), content_type=kind, charset="utf-8")


class _ScreenRequest(msgspec.Struct):
    person: str = PEOPLE[0]
    channel: int = 0
    seen: int = -1
    """The revision on show. The answer waits for another."""


class _Site:
    def __init__(self, world: DemoWorld) -> None:
        self._world = world
        self._performed: dict[str, asyncio.Task[Json]] = {}

    async def show(self, request: web.Request) -> web.Response:
        try:
            viewer = msgspec.convert(dict(request.query), _ScreenRequest, strict=False)
        except msgspec.ValidationError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        _require_known(viewer.person)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_POLL):
                await self._world.until_changed(viewer.seen)
        return _json(screen(self._world, viewer.person, viewer.channel))

    async def act(self, request: web.Request) -> web.Response:
        try:
            action = msgspec.json.decode(await request.read(), type=actions.Action, strict=False)
        except msgspec.DecodeError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        _require_known(action.person)
        if action.id not in self._performed:
            self._performed[action.id] = asyncio.create_task(self._perform(action))
        return _json(await asyncio.shield(self._performed[action.id]))

    async def _perform(self, action: actions.Action) -> Json:
        try:
            return await actions.perform(self._world, action)
        except (Refusal, SetupError, BackendError) as error:
            return {"error": str(error)}

    async def attachment(self, request: web.Request) -> web.Response:
        data = self._world.backend.cdn.get(CDN_BASE + request.path)
        if data is None:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(request.path)[0]
        return web.Response(
            body=data,
            content_type=kind if kind in PICTURES else "application/octet-stream",
            headers={"Cache-Control": "private, max-age=86400, immutable"},
        )


def _require_known(person: str) -> None:
    if person not in PEOPLE:
        raise web.HTTPBadRequest(text=f"The people here are {', '.join(PEOPLE)}.")


def _json(value: Json) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")
