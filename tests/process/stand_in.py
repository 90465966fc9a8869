"""A loopback stand-in for Discord, against which the real bot process can run.

async with StandIn(guilds=3) as discord, running(discord, database_url):
    press = await discord.press(guild_id, user_id, message_id, "duel:...")
    await press.acknowledged()
"""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.process import payloads
from tests.process.gateway import Gateway

COMMAND, COMPONENT = 2, 3
NEW_MESSAGE, THINKING, UPDATE = 4, 5, 7

_TROUBLES = {
    "429": (429, {"message": "You are being rate limited.", "retry_after": 0.05, "global": False}),
    "global": (429, {"message": "You are being rate limited.", "retry_after": 4, "global": True}),
    "500": (500, {"message": "Internal Server Error", "code": 0}),
    "503": (503, {"message": "Service Unavailable", "code": 0}),
    "expired": (404, {"message": "Unknown interaction", "code": 10062}),
}


@dataclass
class Press:
    channel_id: int
    message_id: int | None
    """What `@original` means."""
    sent_at: float = field(default_factory=time.perf_counter)
    seconds: float | None = None
    """How long the acknowledgement took."""
    kind: int | None = None
    """The type of the acknowledgement."""
    answers: list = field(default_factory=list)
    """Each message that was posted or edited in answer."""
    _acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    _answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def acknowledged(self, patience=30):
        async with asyncio.timeout(patience):
            await self._acknowledged.wait()
        return self.seconds

    async def answer(self, patience=30):
        """The first message shown in answer, which may come after a deferral."""
        async with asyncio.timeout(patience):  # wait_for can swallow a cancellation in 3.11.
            await self._answered.wait()
        return self.answers[0]


@dataclass
class Fault:
    trouble: str
    pattern: str
    times: int


class StandIn:
    def __init__(self, guilds=1):
        # Consecutive guilds fall on consecutive shards.
        self.guild_ids = [number << 22 for number in range(1, guilds + 1)]
        self.gateway = Gateway(self.guild_ids)
        self.messages = {}
        self.presses = {}
        self.commands = []
        self.faults = []
        self.nonces = {}
        """Discord forgets these after a few minutes; a test can do so with `clear`."""
        self.repeated_nonces = 0
        self.unknown_calls = []
        self.calls = None
        """Made a list, it gets the time and the "METHOD /path" of each."""
        self._dispatches = set()
        self._ids = itertools.count(1 << 50)
        self._stalled = asyncio.Event()
        self._routes = [
            (re.compile(pattern), handler)
            for pattern, handler in {
                r"POST /interactions/\d+/t(\d+)/callback": self._callback,
                r"POST /webhooks/\d+/t(\d+)": self._follow_up,
                r"PATCH /webhooks/\d+/t(\d+)/messages/@original": self._edit_original,
                r"POST /channels/(\d+)/messages": self._send,
                r"PATCH /channels/(\d+)/messages/(\d+)": self._edit_in_channel,
                r"POST /channels/(\d+)/threads": self._open_thread,
                r"PUT /channels/\d+/thread-members/\d+": lambda _: {},
                r"GET /users/@me": lambda _: payloads.user(payloads.BOT_ID),
                r"GET /oauth2/applications/@me": lambda _: payloads.application(),
                r"GET /applications/\d+/commands": lambda _: self.commands,
                r"PUT /applications/\d+/commands": self._sync,
            }.items()
        ]

    async def __aenter__(self):
        app = web.Application(client_max_size=16 * 2**20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api{path:/.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        self.release()
        await self._runner.cleanup()

    def fail(self, trouble, pattern, times=1):
        """Spoils the next calls whose "METHOD /path" matches.

        `trouble` is "429", "500", "503", "expired" or "garbled"; "stall", which is served on
        `release`; or "unheard", which is served at once but answered only on `release`.
        """
        self.faults.append(fault := Fault(trouble, pattern, times))
        return fault

    def release(self):
        self._stalled.set()
        self._stalled = asyncio.Event()

    def post(self, channel_id, body=None):
        """Also for seeding: a game's card must be here before it can be pressed."""
        message_id = next(self._ids)
        self.messages[message_id] = payloads.message(message_id, channel_id)
        self._edit(message_id, body or {})
        return message_id

    async def press(self, guild_id, user_id, message_id, custom_id, values=None):
        """Returns once it is sent. With `values`, it is a select."""
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": values}
        return await self._interact(COMPONENT, guild_id, user_id, data, message_id)

    async def command(self, guild_id, user_id, name, options=(), **extras):
        data = {"id": "1", "name": name, "type": 1, "options": list(options), **extras}
        return await self._interact(COMMAND, guild_id, user_id, data, None)

    async def _interact(self, kind, guild_id, user_id, data, message_id):
        press_id = next(self._ids)
        event = payloads.interaction(press_id, kind, guild_id, user_id, data)
        if message_id:
            event["message"] = self.messages[message_id]
        press = self.presses[press_id] = Press(payloads.channel_of(guild_id), message_id)
        await self.gateway.dispatch(guild_id, "INTERACTION_CREATE", event)
        return press

    async def _serve(self, request):
        call = f"{request.method} {request.match_info['path']}"
        try:
            body = await _body_of(request)
        except (ConnectionError, ValueError):  # The bot was killed while it was sending.
            return _json(400, {})
        if self.calls is not None:
            self.calls.append((time.perf_counter(), call))
        trouble = self._trouble_for(call)
        if trouble in _TROUBLES:
            return _json(*_TROUBLES[trouble])
        if trouble == "garbled":
            request.transport.write(b"not HTTP\r\n\r\n")
            return _json(500, {})
        if trouble == "stall":
            await self._stalled.wait()
        response = self._answer(call, body)
        if trouble == "unheard":
            await self._stalled.wait()
        return response

    def _trouble_for(self, call):
        for fault in self.faults:
            if fault.times and re.search(fault.pattern, call):
                fault.times -= 1
                return fault.trouble
        return None

    def _answer(self, call, body):
        for pattern, handler in self._routes:
            if match := pattern.fullmatch(call):
                answer = handler(body, *map(int, match.groups()))
                return answer if isinstance(answer, web.Response) else _json(200, answer)
        self.unknown_calls.append(call)
        return _json(404, {"message": "Not Found", "code": 0})

    def _callback(self, body, press_id):
        press = self.presses[press_id]
        if press.kind is not None:
            return _json(400, {"message": "Already acknowledged", "code": 40060})
        press.kind, press.seconds = body["type"], time.perf_counter() - press.sent_at
        press._acknowledged.set()
        answer = {"interaction": {"id": str(press_id), "type": COMPONENT}}
        if press.kind in (NEW_MESSAGE, THINKING):
            press.message_id = self.post(press.channel_id, body.get("data"))
            answer["interaction"]["response_message_id"] = str(press.message_id)
        if press.kind in (NEW_MESSAGE, UPDATE):
            message = self._edit_original(body["data"], press_id)
            answer["resource"] = {"type": press.kind, "message": message}
        return answer

    def _edit_original(self, body, press_id):
        press = self.presses[press_id]
        return self._show(press, lambda: self._edit(press.message_id, body))

    def _follow_up(self, body, press_id):
        press = self.presses[press_id]
        return self._show(press, lambda: self.messages[self.post(press.channel_id, body)])

    def _show(self, press, make):
        if press.kind is None:
            return _json(404, {"message": "Unknown Webhook", "code": 10015})
        press.answers.append(message := make())
        press._answered.set()
        return message

    def _send(self, body, channel_id):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce in self.nonces:
            self.repeated_nonces += 1
            return self.messages[self.nonces[nonce]]
        message_id = self.post(channel_id, body)
        if nonce:
            self.nonces[nonce] = message_id
        return self.messages[message_id]

    def _open_thread(self, body, channel_id):
        guild_id = next(each for each in self.guild_ids if payloads.channel_of(each) == channel_id)
        thread = payloads.thread(next(self._ids), guild_id, body["name"])
        self.gateway.threads[guild_id].append(thread)
        event = self.gateway.dispatch(guild_id, "THREAD_CREATE", thread)
        self._dispatches.add(task := asyncio.create_task(event))
        task.add_done_callback(self._dispatches.discard)
        return thread

    def _edit_in_channel(self, body, _, message_id):
        if message_id not in self.messages:
            return _json(404, {"message": "Unknown Message", "code": 10008})
        return self._edit(message_id, body)

    def _edit(self, message_id, body):
        old = self.messages[message_id]
        flags = old["flags"] | (body.get("flags") or 0)
        components = body.get("components", old["components"])
        payloads.host_pictures(components)
        self.messages[message_id] = old | {"components": components, "flags": flags}
        return self.messages[message_id]

    def _sync(self, body):
        owner = {"application_id": str(payloads.BOT_ID), "description": ""}
        self.commands = [owner | each | {"id": str(next(self._ids))} for each in body]
        return self.commands


async def _body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else {}


def _json(status, data):
    # discord.py wants no charset, and takes a 429 without Via for a ban by Cloudflare.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    if status == 429 and data["global"]:
        headers |= {"X-RateLimit-Global": "true", "Retry-After": str(data["retry_after"])}
    if status == 200:  # Without these it sends one call at a time.
        headers |= {"X-Ratelimit-Limit": "50", "X-Ratelimit-Remaining": "49"}
        headers |= {"X-Ratelimit-Reset-After": "1"}
    return web.Response(status=status, body=json.dumps(data).encode(), headers=headers)
