"""The connections at one table: who is the host, and what is being asked of it."""

from itertools import count

from enfilade_bridge import limits, wire
from enfilade_bridge.journal.entry import Entry
from enfilade_bridge.server.seat import Seat
from enfilade_rules.refusal import Json, Refusal


class Room:
    def __init__(self) -> None:
        self.seats: list[Seat] = []
        """Oldest first."""
        self._relays: dict[str, tuple[Seat, str]] = {}
        self._relay_numbers = count(1)

    @property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if not seat.watching), None)

    def role(self, seat: Seat) -> str:
        return "watcher" if seat.watching else "host" if seat is self.host else "standby"

    def leave(self, seat: Seat) -> None:
        was_host = seat is self.host
        self.seats.remove(seat)
        self._relays = {key: relay for key, relay in self._relays.items() if relay[0] is not seat}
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

    def announce(self, entry: Entry) -> None:
        for seat in self.seats:
            if entry.seq > seat.welcomed_at:
                seat.send_text(entry.frame_json)

    def relay(self, asker: Seat, frame_id: str, user: Json, intent: Json) -> None:
        if self.host is None:
            raise Refusal(
                "unavailable", "No tabletop is connected to this table. Open the game as its GM first."
            )
        if sum(seat is asker for seat, _ in self._relays.values()) >= limits.OPEN_QUESTIONS:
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
