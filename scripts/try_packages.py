"""Install a freshly built wheel, and then this repository's git URL, outside the checkout, and try each."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
UV = shutil.which("uv", path=ROOT / ".tools" / PROGRAMS) or "uv"


def fetch(url: str) -> bytes:
    with urlopen(url, timeout=60) as response:
        return bytes(response.read())


def try_bridge(url: str) -> None:
    assert json.loads(fetch(f"{url}/health"))["status"] == "ok"
    for page in ("/", "/desk"):
        files = re.findall(r'"(/vtt/[^"]+)"', fetch(url + page).decode())
        assert files, f"{page} loads no script"
        for file in files:
            fetch(url + file)
    manifest = json.loads(fetch(f"{url}/foundry/module.json"))
    module = zipfile.ZipFile(io.BytesIO(fetch(manifest["download"]))).namelist()
    assert {"module.json", *manifest["esmodules"]} <= set(module)
    extension = zipfile.ZipFile(io.BytesIO(fetch(f"{url}/roll20.zip")))
    assert json.loads(extension.read("manifest.json"))["background"]["service_worker"] in extension.namelist()


def try_install(source: str, folder: Path) -> None:
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, folder], check=True)
    subprocess.run([UV, "pip", "install", "--quiet", "--python", folder, source], check=True, cwd=folder)
    command = [str(folder / PROGRAMS / "enfilade"), "serve", "--no-browser", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as bridge:
        try:
            addresses = (re.search(r"http://[\d.:]+", line) for line in bridge.stdout or ())
            try_bridge(next(found[0] for found in addresses if found))
        finally:
            bridge.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        subprocess.run([UV, "build", "--quiet", "--out-dir", scratch, ROOT], check=True)
        sources = {"wheel": str(next(scratch.glob("*.whl"))), "git URL": f"git+{ROOT.as_uri()}"}
        for kind, source in sources.items():
            try_install(source, scratch / kind.replace(" ", "-"))
            print(
                f"The {kind} installs, and serves the range, the desk, the Foundry module and the extension."
            )


if __name__ == "__main__":
    main()
