"""The websocket over which a bot hears what happens. It serves one shard."""

import asyncio
import itertools

from aiohttp import WSMsgType, web

from tests.harness.standin.limits import Violation
from tests.harness.standin.state import State
from tests.harness.standin.world import APP, Json, user

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, state: State) -> None:
        self.state = state
        self.identified = asyncio.Event()
        self._sequence = itertools.count(1)
        self._pong = asyncio.Event()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = self.socket = web.WebSocketResponse(compress=False, autoping=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.PONG:
                self._pong.set()
            elif (opcode := frame.json()["op"]) == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif opcode == IDENTIFY:
                await self._welcome(request.host)
            elif opcode == RESUME:
                await self.emit("RESUMED", {})
        return socket

    async def emit(self, event: str, data: Json) -> None:
        try:
            await self.socket.send_json({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})
        except ConnectionError:
            raise Violation("the bot has left the gateway") from None

    async def announce(self, event: str, data: Json) -> None:
        """Emit an event that has no answer, and wait until the bot has read it.

        A bot reads in order, and answers a ping when it gets to it.
        """
        await self.emit(event, data)
        self._pong.clear()
        await self.socket.ping()
        await self._pong.wait()

    async def _welcome(self, host: str) -> None:
        servers = [server for server in self.state.servers.values() if server.joined]
        ready = {"user": user("bot"), "session_id": "1", "shard": [0, 1]}
        ready["guilds"] = [{"id": str(server.id), "unavailable": True} for server in servers]
        ready |= {"resume_gateway_url": f"ws://{host}/gateway", "application": {"id": APP, "flags": 0}}
        await self.emit("READY", ready)
        for server in servers:
            await self.emit("GUILD_CREATE", server.guild() | {"unavailable": False})
        self.identified.set()
