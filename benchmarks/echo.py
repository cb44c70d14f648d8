"""The yardsticks: an aiohttp server that reads each frame as JSON and sends it back.

Given a file's name, it first commits the frame to SQLite there, as durably as the bridge does.
"""

import asyncio
import sqlite3
import sys

from aiohttp import web

db = sqlite3.connect(sys.argv[1], isolation_level=None) if sys.argv[1:] else None
if db:
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; CREATE TABLE frames (frame TEXT)"
    )


async def echo(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    async for message in socket:
        frame = message.json()
        if db:
            db.execute("INSERT INTO frames VALUES (?)", [message.data])
        await socket.send_json(frame)
    return socket


async def main() -> None:
    app = web.Application()
    app.router.add_get("/ws", echo)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    print(f"127.0.0.1:{runner.addresses[0][1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
