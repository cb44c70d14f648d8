"""Build the Windows download: conda-forge's Python, our wheel, and the lock file's dependencies."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from fnmatch import fnmatchcase
from importlib.metadata import distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
ZIP = ROOT / "dist" / "enfilade-windows.zip"
UV = shutil.which("uv", path=ROOT / ".tools" / ("Scripts" if os.name == "nt" else "bin")) or "uv"

# 3.12 stops in Wine 8, so it could not be tried.
PYTHON = "3.11"
# Windows 10 has its own C runtime, and its own certificates.
UNUSED_PACKAGES = {
    "ucrt",
    "ca-certificates",
    "vcomp14",
    "tk",
    "tzdata",
    "pip",
    "setuptools",
    "wheel",
    "packaging",
}
USED_FILES = ("python.exe", "*.dll", "DLLs/*.pyd", "Lib/*.py")
UNUSED_FILES = (
    *("*/test/*", "*/tests/*", "DLLs/_*test*", "DLLs/_tkinter*", "Lib/tkinter/*", "Lib/turtle*"),
    *("Lib/idlelib/*", "Lib/ensurepip/*", "Lib/venv/*", "Lib/lib2to3/*", "Lib/distutils/*"),
)
# With this beside it, Python ignores the settings of any other Python on the machine.
SEARCH_PATH = "DLLs\nLib\nLib/site-packages\n"


def run(*command: object) -> None:
    if status := subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit(f"The download was not built: {Path(str(command[0])).name} failed with status {status}.")


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def is_used(file: str) -> bool:
    wanted = any(fnmatchcase(file, pattern) for pattern in USED_FILES)
    return wanted and not any(fnmatchcase(file, pattern) for pattern in UNUSED_FILES)


def add_python(micromamba: str, folder: Path, scratch: Path) -> list[str]:
    """Returns a line for each package's licence."""
    prefix, notices = scratch / "conda", []
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run(micromamba, "create", "--yes", "--quiet", "--no-pyc", "--prefix", prefix, *source, f"python={PYTHON}")
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        files = list(filter(is_used, package["files"]))
        if package["name"] in UNUSED_PACKAGES or not files:
            continue
        for file in files:
            # Beside python.exe, Windows finds a library with no help from conda.
            copy(prefix / file, folder / "python" / file.removeprefix("Library/bin/"))
        texts = Path(package["link"]["source"], "info", "licenses").rglob("*")
        notices.append(
            add_licence(folder, package["name"], package["version"], package["license"], list(texts))
        )
    (folder / "python" / "python._pth").write_text(SEARCH_PATH)
    return notices


def add_enfilade(folder: Path, scratch: Path) -> list[str]:
    """Returns a line for each package's licence."""
    site, locked = folder / "python" / "Lib" / "site-packages", scratch / "requirements.txt"
    run(UV, "export", "--quiet", "--frozen", "--no-dev", "--no-emit-project", "--output-file", locked)
    run(UV, "build", "--quiet", "--wheel", "--out-dir", scratch)
    install = [UV, "pip", "install", "--quiet", "--no-deps", "--only-binary", ":all:", "--target", site]
    install += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    run(*install, "--requirements", locked, *scratch.glob("*.whl"))
    # These hold the paths of the machine that builds.
    for left_over in (site / "bin", site / "Scripts"):
        shutil.rmtree(left_over, ignore_errors=True)
    for origin in site.glob("enfilade-*.dist-info/direct_url.json"):
        origin.unlink()
    notices = []
    for package in distributions(path=[str(site)]):
        texts = [site / file for file in package.files or () if is_licence(file.as_posix())]
        terms = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""]
        notices.append(add_licence(folder, package.name, package.version, terms[0].partition("\n")[0], texts))
    return notices


def is_licence(file: str) -> bool:
    return any(word in file.partition(".dist-info/")[2].lower() for word in ("licen", "copying", "notice"))


def add_licence(folder: Path, name: str, version: str, terms: str, texts: list[Path]) -> str:
    texts = [text for text in texts if text.is_file()]
    if terms == "blessing":
        return f"{name} {version}: public domain"
    if not texts:
        sys.exit(f"The download was not built: {name} {version} comes with no text of its licence.")
    common = os.path.commonpath([text.parent for text in texts])
    for text in texts:
        copy(text, folder / "licences" / name / text.relative_to(common))
    return f"{name} {version}: {terms or 'see its folder'}"


def main() -> None:
    micromamba = shutil.which("micromamba") or sys.exit(
        "The Windows download takes its Python from conda-forge, which needs micromamba on the PATH. "
        "To install it, see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    )
    ZIP.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = scratch / "Enfilade"
        notices = add_python(micromamba, folder, scratch) + add_enfilade(folder, scratch)
        index = "\n".join(sorted(notices, key=str.lower))
        (folder / "licences" / "index.txt").write_text(f"{index}\n", "utf-8", newline="\r\n")
        for file in ("Enfilade.cmd", "README.txt"):
            copy(HERE / file, folder / file)
        shutil.move(shutil.make_archive(str(scratch / ZIP.stem), "zip", scratch, folder.name), ZIP)
    print(f"Wrote {ZIP.relative_to(ROOT)} ({ZIP.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
