"""The GM's queries about a kept table's players: inviting, assigning and revoking."""

import json
from typing import Annotated
from urllib.parse import quote, urlencode, urlsplit

import segno
from aiohttp import WSCloseCode

from enfilade_bridge import limits
from enfilade_bridge.access import LINK_REFUSED, Player
from enfilade_bridge.addresses import is_loopback
from enfilade_bridge.engine.commands import LAST_SEQ, Frame, ListOf, User
from enfilade_bridge.engine.decide import Decision
from enfilade_bridge.engine.events import SheetsChanged
from enfilade_bridge.engine.kept.state import PLAYERS
from enfilade_bridge.engine.kept.table import Viewer
from enfilade_bridge.server.bridge import Bridge
from enfilade_bridge.server.connection import Connection
from enfilade_rules.kit.fields import ID, Number, Text
from enfilade_rules.refusal import Json, Refusal

NAME = Text("Name", shortest=1)
NUMBER = Number("Player", 1, LAST_SEQ)
SHEETS = ListOf("Characters", ID, 0, limits.SHEETS)
ONLY_HERE = (
    "This link opens only on the bridge's own machine. Let friends on this network in on the Connect page, "
    "and then make a new link."
)


class Invite(Frame):
    name: Annotated[str | None, NAME] = None
    sheets: Annotated[list[str] | None, SHEETS] = None
    player: Annotated[int | None, NUMBER] = None


class AboutPlayer(Frame):
    player: Annotated[int, NUMBER]


class Assign(AboutPlayer):
    name: Annotated[str | None, NAME] = None
    sheets: Annotated[list[str] | None, SHEETS] = None


def viewer_of(player: Player) -> Viewer:
    return Viewer(User(id=f"player-{player.number}", name=player.name), frozenset(player.sheets))


def invite(bridge: Bridge, connection: Connection, query: Invite) -> Json:
    """For a player who is already at the table, it ends their old link. Sent again, it makes no second player."""
    whole_frame = json.dumps([query.id, query.name, query.sheets])
    if query.player is not None:
        player = _changed(bridge, connection, Assign(**vars(query)))
    elif invited := bridge.access.invited_by(connection.table, whole_frame):
        player = invited
    elif query.name is not None:
        sheets = _checked(bridge, connection, query.sheets or [])
        player = bridge.access.add_player(connection.table, query.name, sheets, whole_frame)
    else:
        raise Refusal("invalid_request", f"name is missing. It must be {NAME.allowed()}.", "name")
    token = bridge.access.player_token(player.number, new=query.player is not None)
    if query.player is not None:
        _shut_out(
            bridge, [each for each in _connected(bridge, connection.table, player) if each.grant.player]
        )
    origin = bridge.link_origin(connection.origin)
    link = f"{origin}/#{urlencode({'table': connection.table, 'invite': token}, quote_via=quote)}"
    reply = {"token": token, "link": link, "player": player.number, "qr": _qr_code(link)}
    return reply | ({"warning": ONLY_HERE} if is_loopback(urlsplit(origin).hostname) else {})


def players(bridge: Bridge, connection: Connection, _: Frame) -> Json:
    sheets = bridge.kept_table(connection).state.sheets
    return {
        "players": [
            {
                "player": player.number,
                "name": player.name,
                "sheets": [sheet for sheet in player.sheets if sheet in sheets],
                "online": any(each.grant.player for each in _connected(bridge, connection.table, player)),
            }
            for player in bridge.access.players(connection.table)
        ]
    }


def assign(bridge: Bridge, connection: Connection, query: Assign) -> Json:
    _changed(bridge, connection, query)
    return {}


def uninvite(bridge: Bridge, connection: Connection, query: AboutPlayer) -> Json:
    player = bridge.access.player(connection.table, query.player)
    bridge.access.remove_players(connection.table, player.number)
    _shut_out(bridge, _connected(bridge, connection.table, player))
    return {}


def unassign_removed(bridge: Bridge, table: str, decision: Decision) -> None:
    """Or a foe that was later given the same id would be that player's, numbers and all."""
    removed = {sheet for e in decision.events if isinstance(e, SheetsChanged) for sheet in e.removed}
    if not (removed and decision.state):
        return
    removed -= {name for name, sheet in decision.state.sheets.items() if sheet["side"] == PLAYERS}
    for player in bridge.access.players(table):
        if removed.intersection(player.sheets):
            _save(bridge, table, player._replace(sheets=[s for s in player.sheets if s not in removed]))


def _changed(bridge: Bridge, connection: Connection, query: Assign) -> Player:
    player = bridge.access.player(connection.table, query.player)
    sheets = player.sheets if query.sheets is None else _checked(bridge, connection, query.sheets)
    return _save(bridge, connection.table, player._replace(name=query.name or player.name, sheets=sheets))


def _save(bridge: Bridge, table: str, player: Player) -> Player:
    bridge.access.save_player(player)
    for each in _connected(bridge, table, player):
        each.viewer = viewer_of(player)
        each.send({"type": "changed", "user": vars(each.viewer.user)})
    return player


def _checked(bridge: Bridge, connection: Connection, sheets: list[str]) -> list[str]:
    table = bridge.kept_table(connection)
    return [table.sheet(sheet, "sheets")["id"] for sheet in dict.fromkeys(sheets)]


def _connected(bridge: Bridge, table: str, player: Player) -> list[Connection]:
    """The player's own connections, and any GM's that is looking as them."""
    user = viewer_of(player).user
    everyone = bridge.channels[table].connections if table in bridge.channels else []
    return [each for each in everyone if each.viewer and each.viewer.user.id == user.id]


def _shut_out(bridge: Bridge, connections: list[Connection]) -> None:
    bridge.disconnect(connections, WSCloseCode.POLICY_VIOLATION, Refusal("unauthorised", LINK_REFUSED))


def _qr_code(link: str) -> str | None:
    """None for a link too long to draw."""
    try:
        return segno.make(link, micro=False).svg_data_uri(scale=5, light="white")
    except segno.DataOverflowError:
        return None
