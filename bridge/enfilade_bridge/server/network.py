"""Letting friends on this network in: a second listener, on a bridge that was started for its own machine."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web

from enfilade_bridge.access import Access
from enfilade_bridge.addresses import network_addresses
from enfilade_bridge.fault import Fault
from enfilade_bridge.server.pending import PendingConnections
from enfilade_rules.refusal import Json, Refusal, listed, quoted

log = logging.getLogger(__name__)


class Served(NamedTuple):
    """What the bridge's first listener serves, and the second shares."""

    server: web.Server
    pending: PendingConnections
    port: int


class Network:
    def __init__(self, access: Access) -> None:
        self.address: str | None = None
        self._access = access
        self._served: Served | None = None
        self._listener: asyncio.Server | None = None
        self._turn = asyncio.Lock()

    @property
    def url(self) -> str | None:
        return f"http://{self.address}:{self._served.port}" if self.address and self._served else None

    def describe(self) -> Json:
        """With no `choices`, the bridge's flags have settled who can reach it."""
        choices = [{"address": address, "adapter": name} for address, name in network_addresses().items()]
        return {"url": self.url, "choices": choices if self._served else None}

    async def offer(self, server: web.Server, pending: PendingConnections, port: int) -> None:
        """It opens again only at the address that was chosen, so a laptop that has travelled stays shut."""
        self._served = Served(server, pending, port)
        with suppress(Fault):
            if address := self._access.network():
                try:
                    await self._listen(address)
                except Refusal as refusal:
                    log.warning("Friends on this network are not let in: %s", refusal)

    async def choose(self, address: str | None) -> None:
        """None shuts them out."""
        async with self._turn:
            if address is None:
                self._shut_out()
            elif address != self.address:
                await self._listen(address)
            self._access.save_network(address)

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self.address = self._listener = None

    async def _listen(self, address: str) -> None:
        if not self._served:
            raise Refusal("conflict", "This bridge was started with flags that settle who can reach it.")
        if address not in (own := network_addresses()):
            known = f"It has {listed(own, 'and')}." if own else "It is on no network."
            raise Refusal("conflict", f"This machine has no address {quoted(address)}. {known}", "address")
        _, pending, port = self._served
        try:
            listener = await asyncio.get_running_loop().create_server(pending, address, port)
        except OSError as error:
            raise Refusal("conflict", f"The bridge cannot listen on {address}: {error.strerror}.") from error
        self._shut_out()
        self.address, self._listener = address, listener

    def _shut_out(self) -> None:
        for handler in self._served.server.connections if self._served else ():
            if handler.transport and handler.transport.get_extra_info("sockname")[0] == self.address:
                handler.transport.abort()
        self.close()
