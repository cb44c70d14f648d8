"""One socket to the bridge, frame by frame."""

import uuid

GM = {"id": "gm", "name": "Keeper", "gm": True}
PLAYER = {"id": "p1", "name": "Player", "gm": False}
PATIENCE = 60


class Peer:
    def __init__(self, socket):
        self.socket = socket
        self.welcome = None
        self._passed_over = []

    async def greet(self, hello):
        await self.socket.send_json({"type": "hello", "protocol": 1} | hello)
        self.welcome = await self.hear()
        return self

    async def send(self, frame):
        frame = {"id": uuid.uuid4().hex} | frame
        await self.socket.send_json(frame)
        return frame["id"]

    async def hear(self):
        return await self.socket.receive_json(timeout=PATIENCE)

    async def ask(self, frame):
        """The frame that answers this one: for a declaration, its last event."""
        sent = await self.send(frame)
        ids = sent, f"{sent}#{len(frame.get('requests', ()))}"
        while (answer := await self.hear()).get("id") not in ids:
            self._passed_over.append(answer)
        return answer

    async def news(self):
        """Every frame that has been sent to this peer and not yet looked at."""
        sent = await self.send({"type": "ping"})
        while (frame := await self.hear()).get("id") != sent:
            self._passed_over.append(frame)
        frames, self._passed_over = self._passed_over, []
        return frames


def shot(request, seen=0, user=GM, **fields):
    return {"type": "request", "seen": seen, "user": user, "request": request, **fields}


def undo(event, user=GM, **fields):
    return {"type": "undo", "user": user, "event": event, **fields}


def code(frame):
    assert frame["type"] == "error", frame
    return frame["error"]["code"]
