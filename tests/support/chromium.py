"""Starting the Chromium that this machine has."""

import os
import shutil

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# No test can leave this machine. `rebound.test` stands for a name that its owner has pointed at it.
HOST_RULES = ["MAP rebound.test 127.0.0.1", "MAP * ~NOTFOUND", "EXCLUDE 127.0.0.1", "EXCLUDE localhost"]


def launch_options(*host_rules):
    """A browser on the PATH, or else Playwright's own full build, which can load an extension."""
    found = os.environ.get("ENFILADE_CHROMIUM") or shutil.which("chromium")
    local = ["--no-proxy-server", f"--host-resolver-rules={', '.join([*host_rules, *HOST_RULES])}"]
    return {"args": QUIET + local, **({"executable_path": found} if found else {"channel": "chromium"})}
