"""A real bridge, in a process of its own."""

import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout

from enfilade_bridge.cli import main

COMMAND = [sys.executable, "-m", "enfilade_bridge"]
START_SECONDS = 60


def enfilade(*arguments, env=None, input=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        input=input,
    )


def enfilade_in_process(*arguments):
    """As `enfilade`, without the cost of starting Python. It sees this process's variables and plug-ins."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8") for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as leaving:
            status = leaving.code
    for stream in (out, err):
        stream.seek(0)
    return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


class RunningBridge:
    command = tuple(COMMAND)

    def __init__(self, folder, *flags, env=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.log = folder / "bridge.log"
        self.flags = flags
        self.env = {"ENFILADE_TOKEN": "a-token-for-tests"} | (env or {})
        self.token = self.env["ENFILADE_TOKEN"]
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    def start(self):
        arguments = ["serve", "--no-browser", "--port", self.port, "--data", self.data, *self.flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, *map(str, arguments)], stdout=log, stderr=log, env=os.environ | self.env
            )
        deadline = time.monotonic() + START_SECONDS
        while "Data folder" not in (printed := self.printed()):
            assert self.process.poll() is None and time.monotonic() < deadline, self.printed()
            time.sleep(0.02)
        self.port = self.port or int(re.search(r":(\d+)/", printed)[1])
        return self

    def printed(self):
        return self.log.read_text("utf-8")

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments):
        """Another command, on this bridge's data folder if it takes one."""
        takes_data = arguments[0] in ("journal", "pair")
        if takes_data and "--data" not in arguments:
            arguments += ("--data", self.data)
        if takes_data and self.env.keys() == {"ENFILADE_TOKEN"}:
            return enfilade_in_process(*arguments)
        return enfilade(*arguments, env=self.env)

    def pair_code(self):
        return re.search(r"\w{4}-\w{4}", self.run("pair").stdout)[0]

    def events(self, table=None):
        exported = self.run("journal", "export", *(["--table", table] if table else []))
        if "The journal has no table" in exported.stderr:
            return []
        assert exported.returncode == 0, exported.stderr
        return [json.loads(line) for line in exported.stdout.splitlines()]
