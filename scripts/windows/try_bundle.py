"""Play an evening with the Windows download, under Wine."""

import asyncio
import json
import shutil
import signal
import socket
import struct
import sys
import tempfile
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from enfilade_bridge.client import Client, Refusal, connect
from enfilade_rules.refusal import Json
from scripts.try_packages import try_bridge
from scripts.windows.bundle import ZIP
from scripts.windows.wine import AWKWARD, Windows, until, windows_with

SHOT: Json = {
    "ruleset": "coc",
    "shooter": {"id": "zoe", "name": "Zoë Игрок"},
    "weapon": {"id": "colt", "name": "Colt", "skill": 50, "damage": "1d10", "loaded": 7, "capacity": 7},
    "targets": [{"id": "ghoul", "name": "Ghoul", "hp": 13}],
    "dice": {"tens": [30], "ones": [4], "damage": [9]},
}
ACT: Json = {"shooter": "vera", "weapon": "thompson", "targets": ["cultist"]}
BACKUP = rf"C:\{AWKWARD}\Friday night.sqlite"
PLUGIN = {
    "stuck-1.dist-info/METADATA": "Name: stuck\nVersion: 1\n",
    "stuck-1.dist-info/entry_points.txt": "[enfilade.rulesets]\nstuck = stuck:RULESET\n",
    "stuck.py": """
from dataclasses import replace
from enfilade_rules.coc import RULESET as COC

def spin(*_):
    while True:
        pass

RULESET = replace(COC, name="stuck", attack=spin)
""",
}


class Bridge:
    def __init__(self, windows: Windows, *flags: str) -> None:
        self.window = windows.start("serve", "--port", "0", *flags)
        self.url = self.window.shows(r"http://[\d.:]+(?=/)")
        self.port = self.url.rpartition(":")[2]
        self.process = windows.pythons()[0]
        self._token = (windows.data_folder() / "token").read_text().strip()

    def join(self, table: str) -> AbstractAsyncContextManager[Client]:
        url = f"{self.url.replace('http', 'ws')}/ws"
        return connect(url, token=self._token, table=table, kept=table == "kept")

    def ask(self, route: str, body: bytes | None = None) -> bytes:
        """As the Connect page does."""
        request = Request(f"{self.url}/connect/{route}", body, {"Authorization": f"Bearer {self._token}"})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return bytes(response.read())

    async def counts(self) -> tuple[int, int]:
        """The hosted table's events, and the rounds in the kept table's Thompson."""
        async with self.join("hosted") as host, self.join("kept") as gm:
            return host.seq, (await gm.sheets())["vera"]["weapons"][0]["loaded"]

    async def fire(self) -> None:
        async with self.join("hosted") as host, self.join("kept") as gm:
            assert (await host.request(SHOT))["kind"] == "resolved"
            await gm.act(**ACT, options={"mode": "single"}, dice={"tens": [30], "ones": [4]})


def try_double_clicks(windows: Windows, bridge: Bridge) -> None:
    assert until("the range to open", windows.pages) == [f"{bridge.url}/"]
    assert "already running" in windows.start().closes(0)
    assert until("the range to open again", lambda: windows.pages()[1:]) == [f"{bridge.url}/"]


def try_port_in_use(windows: Windows, bridge: Bridge) -> None:
    second = windows.start("serve", "--port", bridge.port, "--data", r"C:\other")
    assert f"Port {bridge.port} is in use" in second.closes(1)


def hang_up_on(bridge: Bridge) -> None:
    """As a closed tab does, or a phone that leaves the network."""
    for _ in range(60):
        with socket.create_connection(("127.0.0.1", int(bridge.port))) as caller:
            caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


async def try_odds(bridge: Bridge) -> None:
    async with bridge.join("hosted") as host, bridge.join("kept") as gm:
        await gm.send({"type": "set_scene", "ruleset": "coc"})
        user = {"id": "gm", "name": "GM", "gm": True}
        odds = await host.send({"type": "odds", "user": user, "seen": 0, "request": SHOT})
        assert round(odds["modes"][0]["odds"]["hit"], 6) == 0.5
        assert 0 < (await gm.send({"type": "odds"} | ACT))["modes"][0]["odds"]["hit"] < 1


async def try_stuck_plugin(bridge: Bridge) -> None:
    async with bridge.join("stuck") as host:
        # Windows resets a signal's handler each time that it runs, so once would prove too little.
        for _ in range(2):
            try:
                await asyncio.wait_for(host.request(SHOT | {"ruleset": "stuck"}), 30)
            except Refusal as refusal:
                assert "Overrun" in refusal.message and "stuck.py" in refusal.message, refusal.message
            else:
                raise AssertionError("A plug-in that never returns gave an answer.")


async def try_connect_page(bridge: Bridge) -> None:
    """Windows renames no file that is open, so a restore works only if the bridge lets go of the journal."""

    def restored() -> Json | None:
        with suppress(OSError):
            return dict(json.loads(bridge.ask("state"))["restored"] or {})
        return None

    network = json.loads(bridge.ask("state"))["network"]
    for choice in network["choices"][:1]:
        network = json.loads(bridge.ask("network", json.dumps({"address": choice["address"]}).encode()))
    before, backup = await bridge.counts(), bridge.ask("backup")
    await bridge.fire()
    bridge.ask("restore", backup)
    assert "fault" not in until("the restore", restored)
    assert await bridge.counts() == before
    assert json.loads(bridge.ask("state"))["network"] == network


def kill(windows: Windows, bridge: Bridge) -> None:
    bridge.process.kill()
    until("the odds' process to follow the bridge", lambda: not windows.pythons())


def try_failures(windows: Windows) -> None:
    (windows.data_folder() / "journal.sqlite").write_bytes(b"")
    (still_zipped := windows.folder.with_name("zipped")).mkdir()
    shutil.copy(windows.folder / "Enfilade.cmd", still_zipped)
    for folder, cause in ((windows.folder, "cut it to 0 bytes"), (still_zipped, "Extract All")):
        clicked = windows.start(folder=folder)
        clicked.shows(f"(?s){cause}.*Press any key")
        assert cause in windows.start("serve", "--port", "0", folder=folder).closes(1)
        assert clicked.process.poll() is None


async def play(windows: Windows) -> None:
    for name, text in PLUGIN.items():
        (file := windows.folder / "python" / "Lib" / "site-packages" / name).parent.mkdir(exist_ok=True)
        file.write_text(text)

    bridge = Bridge(windows)
    hang_up_on(bridge)
    try_bridge(bridge.url)
    try_double_clicks(windows, bridge)
    try_port_in_use(windows, bridge)
    await try_odds(bridge)
    await try_stuck_plugin(bridge)
    await bridge.fire()
    bridge.window.shows("Zoë Игрок")
    assert "asyncio" not in bridge.window.text()
    assert BACKUP in windows.start("journal", "backup", BACKUP).closes(0)
    await bridge.fire()
    kill(windows, bridge)

    bridge = Bridge(windows, "--no-browser")
    assert await bridge.counts() == (2, 48)
    await bridge.fire()
    kill(windows, bridge)

    assert "Restored" in windows.start("journal", "restore", BACKUP).closes(0)
    bridge = Bridge(windows, "--no-browser")
    assert await bridge.counts() == (1, 49)
    await try_connect_page(bridge)
    await bridge.fire()
    # Wine turns this into Ctrl-C.
    bridge.process.send_signal(signal.SIGINT)
    assert "Traceback" not in bridge.window.closes(0)
    assert not (windows.data_folder() / "journal.sqlite-wal").exists()
    assert "all hold" in windows.start("journal", "verify").closes(0)
    try_failures(windows)


def main() -> None:
    if not shutil.which("wine"):
        sys.exit("This needs Wine. On Debian: sudo apt install --no-install-recommends wine wine64")
    with tempfile.TemporaryDirectory() as scratch, windows_with(ZIP, Path(scratch)) as windows:
        asyncio.run(play(windows))
    print("Under Wine, the Windows download fires, survives a kill, backs up and restores.")


if __name__ == "__main__":
    main()
