"""Starting the Chromium that this machine has."""

import os
import shutil

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def launch_options():
    """A browser on the PATH, or else Playwright's own full build, which can load an extension."""
    found = os.environ.get("ENFILADE_CHROMIUM") or shutil.which("chromium")
    return {"args": list(QUIET), **({"executable_path": found} if found else {"channel": "chromium"})}
