"""A kept table of a test's own, set out over the socket so that its journey can start with the fight."""

import json
import uuid

from websockets.sync.client import connect

TITLES = {"coc": "Call of Cthulhu", "d6": "Star Wars D6", "battletech": "BattleTech"}


class KeptTable:
    def __init__(self, bridge, ruleset="coc"):
        self.bridge, self.name = bridge, uuid.uuid4().hex
        self.url = f"{bridge.url}/#table={self.name}"
        self.set_scene(ruleset)

    def send(self, type, **fields):
        """As the GM. Gives the event or the result."""
        frame_id = uuid.uuid4().hex
        hello = {"type": "hello", "protocol": 1, "token": self.bridge.token, "table": self.name, "kept": True}
        with connect(self.bridge.socket_url, max_size=None) as socket:
            for frame in (hello, {"type": type, "id": frame_id} | fields):
                socket.send(json.dumps(frame))
            while (answer := json.loads(socket.recv(30))).get("id") != frame_id:
                pass
        assert answer["type"] != "error", answer
        return answer.get("result", answer)

    def set_scene(self, ruleset):
        self.send("set_scene", ruleset=ruleset, cast=True)
        self.send("set_table", title=TITLES[ruleset])

    def sheets(self):
        return {sheet["id"]: sheet for sheet in self.send("sheets")["sheets"]}

    def invite(self, name, *sheets):
        return self.send("invite", name=name, sheets=sheets)

    def played(self):
        """The kinds of its events, but for those that set it out."""
        kinds = [event["kind"] for event in self.bridge.events(self.name)]
        return [kind for kind in kinds if kind not in ("sheets", "table", "settings")]

    def crowd(self, each_side):
        """Copies the scene's tokens until each side has this many."""
        sheets = self.sheets().values()
        for side in ("player", "foe"):
            own = [sheet for sheet in sheets if sheet["side"] == side]
            copies = [(number, own[number % len(own)]) for number in range(len(own), each_side)]
            named = [old | {"id": f"{side}-{n}", "name": f"{old['name']} {n + 1}"} for n, old in copies]
            self.send("put_sheets", sheets=named)
