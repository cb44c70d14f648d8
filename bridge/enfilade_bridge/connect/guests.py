"""What the Connect page asks for someone who was sent a link, and has no token yet."""

from aiohttp import web

from enfilade_bridge.access import Grant
from enfilade_bridge.desk.routes import list_tables
from enfilade_bridge.server.auth import bearer, refusing
from enfilade_bridge.server.bridge import BRIDGE
from enfilade_rules.refusal import Refusal


@refusing
async def tables(request: web.Request) -> web.Response:
    """The tables to choose from, for the code of a link to any table. A wrong one counts as a wrong sign-in."""
    bridge, address = request.app[BRIDGE], request.remote or ""
    await bridge.sign_ins.wait_turn(address)
    if not bridge.access.is_link_to_any_table(bearer(request)):
        bridge.sign_ins.wrong(address)
        raise Refusal("unauthorised", "That code is wrong, used, too old, or not from a link to any table.")
    return await list_tables(bridge, Grant())


ROUTES = [web.get("/connect/tables", tables)]
