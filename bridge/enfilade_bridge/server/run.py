"""Starting and stopping the bridge."""

import asyncio
import errno
import gc
import signal
import ssl
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from aiohttp import web

from enfilade_bridge import VERSION, limits
from enfilade_bridge.access import CODE_MINUTES
from enfilade_bridge.connect.backups import finish_restore
from enfilade_bridge.data_folder import InUse, claimed, running_address, save_address
from enfilade_bridge.fault import Fault
from enfilade_bridge.logs import logging_in_background
from enfilade_bridge.plugins import plugin_packages
from enfilade_bridge.server.app import make_app
from enfilade_bridge.server.bridge import BRIDGE, Bridge, Options
from enfilade_bridge.server.event_loop import new_event_loop
from enfilade_bridge.server.pending import PendingConnections
from enfilade_bridge.server.watchdog import watching

EVERY_ADDRESS = ("0.0.0.0", "::", "")
SHUTDOWN_SECONDS = 1
OTHER_FILES = 500
OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""More than a whole group of commands makes, so that nearly all are freed before the collector looks."""


def serve(options: Options, host: str, port: int, tls: ssl.SSLContext | None, *, open_browser: bool) -> None:
    _allow_many_sockets()
    try:
        with (
            claimed(options.data),
            logging_in_background(),
            suppress(KeyboardInterrupt),
            asyncio.Runner(loop_factory=new_event_loop) as runner,
        ):
            runner.run(_serve(options, host, port, tls, open_browser))
    except InUse:
        if not open_browser or not (url := running_address(options.data)):
            raise
        print(f"Enfilade is already running at {url}/. To give it other options, stop it first.", flush=True)
        webbrowser.open(f"{url}/")


async def _serve(
    options: Options, host: str, port: int, tls: ssl.SSLContext | None, open_browser: bool
) -> None:
    """A restore from the Connect page stops the bridge, and starts it again on the same port."""
    restored = None
    while True:
        async with _running(options, host, port, tls) as (bridge, port):
            bridge.restored = restored
            if not restored:
                _greet(bridge, host, port, tls, open_browser)
            # What start-up made lives for ever, so the collector need not walk it in mid-shot.
            gc.freeze()
            gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
            with watching(plugin_packages()):
                await bridge.stopping.wait()
        if not bridge.restoring:
            return
        restored = finish_restore(options.data)


@asynccontextmanager
async def _running(
    options: Options, host: str, port: int, tls: ssl.SSLContext | None
) -> AsyncIterator[tuple[Bridge, int]]:
    app = make_app(options)
    bridge = app[BRIDGE]
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS, keepalive_timeout=limits.IDLE_SECONDS
    )

    def stop() -> None:
        bridge.restoring = False
        bridge.stopping.set()

    await runner.setup()
    try:
        assert runner.server
        # Windows has no such handlers: there, Ctrl-C cancels this task.
        with suppress(NotImplementedError):
            for stopping in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stopping, stop)
        pending = PendingConnections(runner.server)
        with closing(await _listen(pending, host, port, tls)) as listener, closing(bridge.network):
            port = listener.sockets[0].getsockname()[1]
            if options.private and not tls:
                await bridge.network.offer(runner.server, pending, port)
            yield bridge, port
    finally:
        await runner.cleanup()


def _greet(bridge: Bridge, host: str, port: int, tls: ssl.SSLContext | None, open_browser: bool) -> None:
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    own_url = f"{'https' if tls else 'http'}://{name}:{port}"
    url = bridge.options.public_url or own_url
    save_address(bridge.options.data, url)
    print(_banner(bridge, url, own_url), flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[f"{url}/"], daemon=True).start()


async def _listen(
    pending: PendingConnections, host: str, port: int, tls: ssl.SSLContext | None
) -> asyncio.Server:
    try:
        return await asyncio.get_running_loop().create_server(
            pending,
            host,
            port,
            backlog=1024,
            ssl=tls,
            ssl_handshake_timeout=limits.HELLO_SECONDS if tls else None,
        )
    except UnicodeError as error:
        raise Fault(f"--host is {host!r}, but it must be an address or a name of this machine.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Fault(
                f"Port {port} is in use. Stop the program that has it, or choose another: --port {port % 65535 + 1}"
            ) from error
        raise Fault(
            f"The bridge cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from error


def _banner(bridge: Bridge, url: str, own_url: str) -> str:
    proxied = "" if url == own_url else f"  Listening on      {own_url}/\n"
    friends = f"  On this network   {bridge.network.url}/\n" if bridge.network.url else ""
    try:
        code = f"{bridge.access.new_code()}  (good once, for {CODE_MINUTES} minutes; the Connect page makes more)"
    except Fault:
        code = "none, since the data folder cannot be written"
    return f"""Enfilade {VERSION} is running. Ctrl-C stops it.

{proxied}  The range         {url}/
  The GM's desk     {url}/desk
  The Connect page  {url}/connect
  Foundry manifest  {url}/foundry/module.json
  Roll20 extension  {url}/roll20.zip
{friends}  Pairing code      {code}
  Data folder       {bridge.options.data}
"""


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS + 2 * limits.PENDING + OTHER_FILES
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard))
