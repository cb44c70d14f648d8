"""What the GM's desk asks of the bridge, beyond what any tabletop does."""

from aiohttp import web

from enfilade_bridge.server.queries import QueryType

QUERIES: dict[str, QueryType] = {}
ROUTES: list[web.RouteDef] = []
