"""A stand-in for Foundry's server: one world, the module as installed from its zip, and the socket relay."""

import asyncio
import io
import json
import mimetypes
import threading
from pathlib import Path
from urllib.request import urlopen
from zipfile import ZipFile

from aiohttp import web

from tests.browser.foundry.fake.database import Database, Refusal

CLIENT = Path(__file__).parent / "client"


class FoundryServer:
    def __init__(self, *, generation, system, records, module, listener, modules=(), lang="en"):
        self.database = Database(records, system)
        self.module = module
        self.world = {
            "id": "my-world",
            "generation": generation,
            "system": system,
            "modules": modules,
            "lang": lang,
        }
        self.broadcast = []
        """Every document and module message that left the server, whoever it was addressed to."""
        self.stalled = []
        self._stall = None
        self._sockets = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.port = self._run(self._start(listener))
        self.url = f"http://127.0.0.1:{self.port}"

    def stall(self, matches):
        """The next change that `matches(action, uuid)` is lost on its way, and never answered."""
        self._stall = matches

    def stop(self):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _start(self, listener):
        app = web.Application()
        app.router.add_get("/game", self._game)
        app.router.add_get("/socket", self._socket)
        app.router.add_get("/modules/enfilade/{path:.+}", self._module_file)
        app.router.add_static("/client", CLIENT)
        app.on_response_prepare.append(self._allow_caching)
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener.dup()).start()
        return self._runner.addresses[0][1]

    async def _stop(self):
        for socket in list(self._sockets):
            await socket.close()
        await self._runner.cleanup()

    async def _allow_caching(self, request, response):
        response.headers["Cache-Control"] = "max-age=3600"

    async def _game(self, request):
        return web.FileResponse(CLIENT / "game.html")

    async def _module_file(self, request):
        path = request.match_info["path"]
        if path not in self.module:
            raise web.HTTPNotFound
        kind = "text/javascript" if path.endswith(".js") else mimetypes.guess_type(path)[0]
        return web.Response(body=self.module[path], content_type=kind)

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        user = request.query["user"]
        self._sockets[socket] = user
        active = list(self._sockets.values())
        await socket.send_json(
            {"type": "world", **self.world, "records": self.database.records, "active": active}
        )
        await self._send({"type": "active", "active": active})
        try:
            async for message in socket:
                frame = message.json()
                handle = {"emit": self._emit, "change": self._change, "ping": self._ping}[frame["type"]]
                await handle(socket, user, frame)
        finally:
            del self._sockets[socket]
            await self._send({"type": "active", "active": list(self._sockets.values())})
        return socket

    async def _ping(self, sender, _user, frame):
        await self._send({"type": "done", "id": frame["id"]}, [sender])

    async def _emit(self, sender, user, frame):
        """The relay stamps the sender. A broadcast skips the socket that it came from."""
        if frame["channel"] != "module.enfilade" or not json.loads(self.module["module.json"]).get("socket"):
            return
        packet = {"type": "emit", "channel": frame["channel"], "data": frame["data"], "sender": user}
        self.broadcast.append(packet)
        named = frame.get("recipients")
        others = [s for s, owner in self._sockets.items() if (owner in named if named else s is not sender)]
        await self._send(packet, others)

    async def _change(self, sender, user, frame):
        action, uuid, data = frame["action"], frame["uuid"], frame.get("data", {})
        if self._stall and self._stall(action, uuid):
            self._stall = None
            self.stalled.append(frame)
            return
        try:
            record = self.database.change(user, action, uuid, data)
        except Refusal as refusal:
            await self._send({"type": "done", "id": frame["id"], "error": str(refusal)}, [sender])
            return
        packet = {
            "type": "changed",
            "action": action,
            "uuid": uuid,
            "record": record,
            "data": data,
            "user": user,
        }
        self.broadcast.append(packet)
        await self._send(packet)
        await self._send({"type": "done", "id": frame["id"]}, [sender])

    async def _send(self, packet, sockets=None):
        for socket in list(self._sockets) if sockets is None else sockets:
            try:
                await socket.send_json(packet)
            except ConnectionError:
                continue


def install_module(manifest_url):
    """The module's files, fetched as Foundry does it: the manifest, then the zip that it names."""
    with urlopen(manifest_url) as response:
        manifest = json.load(response)
    with urlopen(manifest["download"]) as response, ZipFile(io.BytesIO(response.read())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
