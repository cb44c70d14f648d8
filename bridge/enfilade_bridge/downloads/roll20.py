"""The Roll20 extension, as Chrome loads it."""

import json
import re
from urllib.parse import urlsplit

from enfilade_bridge import VERSION
from enfilade_bridge.downloads import VTT_MODULE, zipped

USUAL_PORTS = {"http": 80, "https": 443}


def archive(base_url: str) -> bytes:
    """The extension's one host permission is also how it learns the bridge's address."""
    manifest = json.loads((VTT_MODULE / "roll20" / "manifest.json").read_text("utf-8")) | {
        # Chrome takes only numbers.
        "version": ".".join(re.findall(r"\d+", VERSION)[:3]),
        "host_permissions": [_match_pattern(base_url)],
    }
    return zipped("roll20", "manifest.json", manifest)


def _match_pattern(base_url: str) -> str:
    """Without a port, a pattern would cover every port on that host."""
    url = urlsplit(base_url)
    port = "" if url.port else f":{USUAL_PORTS[url.scheme]}"
    return f"{url.scheme}://{url.netloc}{port}{url.path.rstrip('/')}/*"
