"""Installing the example ruleset where only one test's bridge finds it."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

EXAMPLE = Path(__file__).parents[2] / "examples" / "sixgun"


def install_example(tmp_path):
    """Build the example's wheel and install it. Returns the variables to add to a bridge's environment."""
    wheels, site = tmp_path / "plugin-wheel", tmp_path / "plugin-site"
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(wheels)]
    subprocess.run(build, cwd=EXAMPLE, check=True)
    # A wheel of pure Python with no scripts is installed by unpacking it.
    [wheel] = wheels.glob("*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(site)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))}
