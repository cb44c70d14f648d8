"""Starting the Chromium that this machine has."""

import os
import shutil

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# No test can leave this machine. `rebound.test` stands for a name that its owner has pointed at it.
LOCAL = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP rebound.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def launch_options():
    """A browser on the PATH, or else Playwright's own full build, which can load an extension."""
    found = os.environ.get("ENFILADE_CHROMIUM") or shutil.which("chromium")
    return {"args": QUIET + LOCAL, **({"executable_path": found} if found else {"channel": "chromium"})}
