"""The event loop. On Windows, asyncio's own stops listening for good if a caller hangs up before it is accepted."""

import asyncio
import socket
import sys
from typing import Any

if sys.platform == "win32":
    # ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT and WSAENOTCONN.
    HUNG_UP = (59, 64, 121, 10057)

    def _hung_up(error: object) -> bool:
        return isinstance(error, ConnectionError) or (
            isinstance(error, OSError) and error.winerror in HUNG_UP
        )

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(self._accept_next(listener))

        async def _accept_next(self, listener: socket.socket) -> Any:
            while True:
                try:
                    return await super().accept(listener)
                except OSError as error:
                    if not _hung_up(error):
                        raise

    def _log_unless_hung_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not _hung_up(context.get("exception")):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_log_unless_hung_up)
        return loop
else:
    new_event_loop = asyncio.new_event_loop
