"""A fresh Windows under Wine, with the download unpacked in it."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import TypeVar

import psutil

T = TypeVar("T")

PATIENCE = 120
AWKWARD = "Zoë's игры (2)"


def until(what: str, found: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := found()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


class Window:
    """One run of Enfilade.cmd. Nobody touches its keyboard, so a pause would last for ever."""

    def __init__(self, command: list[str], env: dict[str, str]) -> None:
        # Under Wine, Python does not start if its output is a Linux file.
        self.process = subprocess.Popen(
            command, cwd=env["HOME"], env=env, stdin=PIPE, stdout=PIPE, stderr=STDOUT
        )
        assert self.process.stdout
        self._output, self._screen = self.process.stdout, b""
        os.set_blocking(self._output.fileno(), False)

    def text(self) -> str:
        self._screen += self._output.read() or b""
        return self._screen.decode("utf-8", "replace")

    def shows(self, pattern: str) -> str:
        def look() -> re.Match[str] | None:
            closed, found = self.process.poll() is not None, re.search(pattern, self.text())
            assert found or not closed, f"It closed without showing {pattern!r}."
            return found

        return until(pattern, look)[0]

    def closes(self, status: int) -> str:
        assert self.process.wait(PATIENCE) == status
        return self.text()


class Windows:
    def __init__(self, scratch: Path) -> None:
        self._prefix = scratch / "wine"
        self.folder = self._prefix / "drive_c" / AWKWARD / "Enfilade"
        self.windows: list[Window] = []
        # Wine hands a page to xdg-open.
        self._pages = scratch / "pages"
        self._pages.touch()
        (browser := scratch / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self._pages}"\n')
        browser.chmod(0o755)
        self.env = {
            "PATH": f"{scratch}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(scratch),
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            # What another Python on a GM's machine might leave behind.
            "PYTHONHOME": r"C:\Python27",
        }

    def start(self, *arguments: str, folder: Path | None = None) -> Window:
        """With no arguments, this is a double click."""
        script = (folder or self.folder).relative_to(self._prefix / "drive_c") / "Enfilade.cmd"
        return self.run("cmd", "/c", "call", "C:\\" + "\\".join(script.parts), *arguments)

    def run(self, *command: str) -> Window:
        self.windows.append(Window(["wine", *command], self.env))
        return self.windows[-1]

    def pages(self) -> list[str]:
        return self._pages.read_text().split()

    def data_folder(self) -> Path:
        return next(self._prefix.glob("drive_c/users/*/AppData/Local/enfilade"))

    def pythons(self) -> list[psutil.Process]:
        """Oldest first. Wine's processes are nobody's children, so they are known by their prefix."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name() == "python.exe" and process.environ().get("WINEPREFIX") == str(
                    self._prefix
                ):
                    found.append(process)
        return sorted(found, key=psutil.Process.create_time)


@contextmanager
def windows_with(download: Path, scratch: Path) -> Iterator[Windows]:
    windows = Windows(scratch)
    try:
        Path(windows.env["WINEPREFIX"]).mkdir()
        # Otherwise Wine would shut down and boot again between two commands.
        subprocess.run(["wineserver", "--persistent"], env=windows.env, check=True)
        windows.run("winecfg", "-v", "win10").closes(0)
        shutil.unpack_archive(download, windows.folder.parent)
        yield windows
    except BaseException:
        for window in windows.windows:
            print(window.process.args, window.text(), sep="\n")
        raise
    finally:
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=windows.env)
