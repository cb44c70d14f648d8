"""Starting and stopping the bridge."""

import asyncio
import errno
import gc
import signal
import ssl
import sys
import threading
import webbrowser
from contextlib import closing, suppress

from aiohttp import web

from enfilade_bridge import VERSION, limits
from enfilade_bridge.access import CODE_MINUTES
from enfilade_bridge.data_folder import InUse, announce, announced, claimed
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
        if not open_browser or not (url := announced(options.data)):
            raise
        print(f"Enfilade is already running at {url}/. To give it other options, stop it first.", flush=True)
        webbrowser.open(f"{url}/")


async def _serve(
    options: Options, host: str, port: int, tls: ssl.SSLContext | None, open_browser: bool
) -> None:
    app = make_app(options)
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS, keepalive_timeout=limits.IDLE_SECONDS
    )
    await runner.setup()
    try:
        stop = asyncio.Event()
        # Windows has no such handlers: there, Ctrl-C cancels this task.
        with suppress(NotImplementedError):
            for stopping in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(stopping, stop.set)
        listener = await _listen(runner, host, port, tls)
        name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        own_url = f"{'https' if tls else 'http'}://{name}:{listener.sockets[0].getsockname()[1]}"
        url = options.public_url or own_url
        announce(options.data, url)
        print(_banner(app[BRIDGE], url, own_url), flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[f"{url}/"], daemon=True).start()
        # What start-up made lives for ever, so the collector need not walk it in mid-shot.
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        with closing(listener), watching(plugin_packages()):
            await stop.wait()
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int, tls: ssl.SSLContext | None) -> asyncio.Server:
    assert runner.server
    try:
        return await asyncio.get_running_loop().create_server(
            PendingConnections(runner.server),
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
    try:
        code = f"{bridge.access.new_code()}  (good once, for {CODE_MINUTES} minutes; the desk makes more)"
    except Fault:
        code = "none, since the data folder cannot be written"
    return f"""Enfilade {VERSION} is running. Ctrl-C stops it.

{proxied}  The range         {url}/
  The GM's desk     {url}/desk
  Foundry manifest  {url}/foundry/module.json
  Roll20 extension  {url}/roll20.zip
  Pairing code      {code}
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
