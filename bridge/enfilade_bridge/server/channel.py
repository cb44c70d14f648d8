"""The connections at one table: who is the host, and what is being asked of it."""

from itertools import count

from enfilade_bridge import limits, wire
from enfilade_bridge.server.connection import Connection
from enfilade_rules.refusal import Json, Refusal


class Channel:
    def __init__(self) -> None:
        self.connections: list[Connection] = []
        """Oldest first."""
        self._relays: dict[str, tuple[Connection, str]] = {}
        self._relay_numbers = count(1)

    @property
    def host(self) -> Connection | None:
        """A kept table has none."""
        return next((each for each in self.connections if not (each.watching or each.viewer)), None)

    def role(self, connection: Connection) -> str:
        if connection.viewer:
            return "gm" if connection.viewer.user.gm else "player"
        return "watcher" if connection.watching else "host" if connection is self.host else "standby"

    def leave(self, connection: Connection) -> None:
        was_host = connection is self.host
        self.connections.remove(connection)
        self._relays = {key: relay for key, relay in self._relays.items() if relay[0] is not connection}
        if not was_host:
            return
        # The role goes first, so that an asker who takes over knows it when its relay fails.
        if successor := self.host:
            successor.send({"type": "role", "role": "host"})
        gone = Refusal(
            "unavailable", "The host left before it answered. Look at the log before you try again."
        )
        for asker, frame_id in self._relays.values():
            asker.send(wire.error_frame(frame_id, gone))
        self._relays.clear()

    def relay(self, asker: Connection, frame_id: str, user: Json, intent: Json) -> None:
        if self.host is None:
            raise Refusal(
                "unavailable", "No tabletop is connected to this table. Open the game as its GM first."
            )
        if sum(connection is asker for connection, _ in self._relays.values()) >= limits.OPEN_QUESTIONS:
            raise Refusal(
                "rate_limited", f"The host has yet to answer {limits.OPEN_QUESTIONS} earlier relays."
            )
        key = f"relay-{next(self._relay_numbers)}"
        self.host.send({"type": "intent", "id": key, "user": user, "intent": intent})
        self._relays[key] = asker, frame_id

    def relayed(self, key: str, answer: Json) -> None:
        if key in self._relays:
            asker, frame_id = self._relays[key]
            asker.send({"type": "reply", "id": frame_id, "result": answer})
            del self._relays[key]
