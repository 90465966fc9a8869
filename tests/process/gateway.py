"""The stand-in's gateway: a session for each shard, which keeps its events so it can resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.process import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, name, socket, shard, shards):
        self.name, self.socket, self.shard, self.shards = name, socket, shard, shards
        self.sequence = 0
        self.recent = deque(maxlen=1000)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shards == self.shard

    async def dispatch(self, event, data):
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, text))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(text)


class Gateway:
    def __init__(self, guild_ids):
        self.guild_ids = guild_ids
        self.threads = {}
        """By guild, for those in which the bot may make them."""
        self.sessions = {}
        self.identified = self.resumed = 0

    async def dispatch(self, guild_id, event, data):
        for session in list(self.sessions.values()):
            if session.serves(guild_id):
                await session.dispatch(event, data)

    async def drop(self, resumable=True):
        sockets = [session.socket for session in self.sessions.values() if session.socket]
        for session in self.sessions.values():
            session.socket = None
        if not resumable:
            self.sessions.clear()
        await asyncio.gather(*(socket.close(code=4000) for socket in sockets))

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=1, compress=False)
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = frame.json()
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif sent["op"] == IDENTIFY:
                    await self._identify(socket, f"ws://{request.host}/gateway", sent["d"])
                elif sent["op"] == RESUME:
                    await self._resume(socket, sent["d"])
        return socket

    async def _identify(self, socket, url, data):
        self.identified += 1
        shard, shards = data.get("shard", (0, 1))
        session = self.sessions[shard] = Session(f"s{self.identified}", socket, shard, shards)
        guild_ids = list(filter(session.serves, self.guild_ids))
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "application": {"id": str(payloads.BOT_ID), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guild_ids],
            "session_id": session.name,
            "resume_gateway_url": url,
            "shard": [shard, shards],
        }
        await session.dispatch("READY", ready)
        for guild_id in guild_ids:
            guild = payloads.guild(guild_id, self.threads.get(guild_id))
            await session.dispatch("GUILD_CREATE", guild)

    async def _resume(self, socket, data):
        session = next((s for s in self.sessions.values() if s.name == data["session_id"]), None)
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumed += 1
        session.socket = socket
        for sequence, text in list(session.recent):
            if sequence > data["seq"]:
                await socket.send_str(text)
        await session.dispatch("RESUMED", {})
