"""The real JavaScript host, run in Node and driven from Python."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

GM = {"id": "gm", "name": "Keeper", "gm": True}
PLAYER = {"id": "p1", "name": "Player", "gm": False}


class Script:
    """A Node script that is spoken to in lines of JSON."""

    def __init__(self, process):
        self.process = process

    def tell(self, message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def hear(self):
        line = self.process.stdout.readline()
        assert line, f"Node stopped with status {self.process.wait()}"
        return json.loads(line)


@contextmanager
def node(path):
    command = ["node", "--experimental-websocket", "--no-warnings", str(path)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            yield Script(process)
        finally:
            process.kill()


def joining(bridge, table="table"):
    return {"url": bridge.socket_url, "token": bridge.token, "table": table}


def gunner(token, **weapon):
    gun = {"id": "gun", "name": "Lewis gun", "skill": 55, "damage": "1d8", "automatic": "full"}
    gun |= {"loaded": 47, "capacity": 47} | weapon
    return {"id": token, "name": token.title(), "ruleset": "coc", "fields": {}, "weapons": [gun]}


def foe(token, **fields):
    return {"id": token, "name": token.title(), "ruleset": "coc", "fields": fields, "weapons": []}


class Tab:
    def __init__(self, script, joining):
        self.script = script
        self.joining = joining

    def call(self, *call):
        self.script.tell(call)
        return self.script.hear()

    def open(self):
        return self.call("open", self.joining)

    def ask(self, intent, user=GM):
        return self.call("handle", [{"id": uuid4().hex} | intent], user)[0]

    def do(self, intent, user=GM):
        answer = self.ask(intent, user)
        assert answer["ok"], answer
        return answer["result"]

    def on_card(self, verb, card, **more):
        """The intent to do something to one of the current journal's cards."""
        return {"do": verb, "journal": self.look()["cursor"]["journal"], "card": card} | more

    def look(self):
        return self.call("look")

    def sheet(self, token):
        return self.look()["sheets"][token]

    def loaded(self, token):
        return self.sheet(token)["weapons"][0]["loaded"]


@contextmanager
def open_tab(bridge, *sheets, table="table"):
    """A host whose tabletop has these sheets, all of them the player's."""
    with node(Path(__file__).with_suffix(".js")) as script:
        tab = Tab(script, joining(bridge, table))
        for sheet in sheets:
            tab.call("place", sheet, PLAYER["id"])
        assert tab.open() == {"state": "host"}
        yield tab


def shot(mode="single", *, faces=None, **more):
    """Ada fires at the ghoul. `faces` are the tens dice, with a ones die of 5."""
    intent = {"do": "act", "action": "attack", "shooter": "ada", "weapon": "gun", "targets": ["ghoul"]}
    dice = {"dice": {"tens": faces, "ones": [5]}} if faces else {}
    return intent | {"options": {"mode": mode}} | dice | more
