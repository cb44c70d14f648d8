"""Run Enfilade from a checkout, on a machine that has nothing but Python.

    python run.py                open the range
    python run.py serve --help   any other `enfilade` command
    python run.py test           every test (needs npm); with further arguments, only pytest, which gets them
    python run.py check          the linters and type checkers (needs npm)
    python run.py bundle         the Windows download, in dist (needs micromamba)

All that it installs goes in .tools, .venv and node_modules, but for a browser if the tests find none.
"""

# So that a Python too old for these annotations still gets as far as being told so.
from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = (20, 11)
# Each worker of the tests runs browsers and bridges of its own.
MOST_WORKERS = 4


def program(folder: str, name: str) -> str:
    return str(ROOT / folder / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def run(*command: object) -> None:
    if status := subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit(status)


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def install(*, for_development: bool) -> None:
    """Make .venv match the lock file. Once it does, this needs no network."""
    uv = program(".tools", "uv")
    if not Path(uv).exists():
        print("Setting up. This takes a minute, the first time only.", flush=True)
        fetch_uv()
    groups = [] if for_development else ["--no-dev", "--inexact"]
    run(uv, "sync", "--quiet", "--frozen", "--python", sys.executable, *groups)


def fetch_uv() -> None:
    try:
        venv.create(ROOT / ".tools", with_pip=True, clear=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit(
            "This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv"
        )
    run(program(".tools", "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")


def find_node() -> None:
    """Playwright's package carries a Node of its own, which serves when the machine has none that is new enough."""
    node = shutil.which("node")
    if node and tuple(map(int, output(node, "--version").lstrip("v").split(".")[:2])) >= OLDEST_NODE:
        return
    package = Path(output(program(".venv", "python"), "-c", "import playwright; print(playwright.__file__)"))
    os.environ["PATH"] = f"{package.parent / 'driver'}{os.pathsep}{os.environ['PATH']}"


def find_browser() -> None:
    if os.environ.get("ENFILADE_CHROMIUM") or shutil.which("chromium"):
        return
    if sys.platform == "linux" and os.geteuid() == 0 and is_debian():
        # A bare container also lacks the browser's libraries, which the system's package brings.
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    else:
        run(program(".venv", "playwright"), "install", "--no-shell", "chromium")


def is_debian() -> bool:
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().splitlines()


def install_npm_packages() -> str:
    """Make node_modules match the lock file, and return where npm is."""
    npm = shutil.which("npm") or sys.exit(
        "The JavaScript tests and checks need npm. Install Node from https://nodejs.org, "
        "or on Debian or Ubuntu: sudo apt install npm"
    )
    installed = ROOT / "node_modules" / ".lock-digest"
    digest = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    if not installed.exists() or installed.read_text() != digest:
        run(npm, "ci", "--no-audit", "--no-fund")
        installed.write_text(digest)
    return npm


def test(arguments: list[str]) -> None:
    install(for_development=True)
    find_node()
    find_browser()
    # The tests start many processes, and each would compile every module again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # One more than there are cores, as a worker is often waiting for a page or a bridge.
    workers = min((os.cpu_count() or 1) + 1, MOST_WORKERS)
    pytest = [program(".venv", "pytest"), "--numprocesses", str(workers), "--dist", "worksteal"]
    if arguments:
        run(*pytest, *arguments)
    else:
        install_npm_packages()
        test_beside_javascript(pytest)


def test_beside_javascript(pytest: list[str]) -> None:
    """Node's report waits for pytest's to end. If its tests all passed, only the totals are shown."""
    scripts = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("tests/**/*.test.js"))
    node = [shutil.which("node") or "node", "--experimental-websocket", "--test", "--test-reporter=spec"]
    with tempfile.TemporaryFile() as log:
        with subprocess.Popen([*node, *scripts], cwd=ROOT, stdout=log, stderr=log) as javascript:
            python = subprocess.run(pytest, cwd=ROOT)
        log.seek(0)
        report = log.read().splitlines(keepends=True)
    if not javascript.returncode:
        report = [line for line in report if line.startswith("\N{INFORMATION SOURCE}".encode())]
    print("\nJavaScript tests:", flush=True)
    sys.stdout.buffer.writelines(report)
    sys.stdout.buffer.flush()
    statuses = {"Python": python.returncode, "JavaScript": javascript.returncode}
    if failed := [name for name, status in statuses.items() if status]:
        sys.exit(f"The {' and '.join(failed)} tests failed.")


def check() -> None:
    install(for_development=True)
    npm = install_npm_packages()
    run(program(".venv", "ruff"), "check")
    run(program(".venv", "ruff"), "format", "--check")
    run(program(".venv", "mypy"))
    run(npm, "run", "--silent", "lint")
    run(npm, "run", "--silent", "types")


def bundle() -> None:
    install(for_development=False)
    run(program(".venv", "python"), ROOT / "scripts" / "windows" / "bundle.py")


def enfilade(arguments: list[str]) -> None:
    install(for_development=False)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["serve", *arguments]
    command = [program(".venv", "python"), "-m", "enfilade_bridge", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    with subprocess.Popen(command) as bridge:
        # Ctrl-C reaches the bridge too, which needs a moment to stop.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(bridge.returncode)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Enfilade needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    os.environ.pop("VIRTUAL_ENV", None)
    if arguments[:1] == ["test"]:
        test(arguments[1:])
    elif arguments == ["check"]:
        check()
    elif arguments == ["bundle"]:
        bundle()
    else:
        enfilade(arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
