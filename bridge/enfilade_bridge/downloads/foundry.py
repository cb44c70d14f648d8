"""The Foundry module, as Foundry installs it."""

import json

from enfilade_bridge import VERSION
from enfilade_bridge.downloads import VTT_MODULE, zipped
from enfilade_rules.refusal import Json


def manifest(base_url: str | None) -> Json:
    """With the bridge's address, Foundry can also update the module from it."""
    module: Json = json.loads((VTT_MODULE / "module.json").read_text("utf-8")) | {"version": VERSION}
    if base_url:
        module |= {
            "manifest": f"{base_url}/foundry/module.json",
            "download": f"{base_url}/foundry/module.zip",
        }
    return module


def archive(base_url: str | None = None) -> bytes:
    return zipped("foundry", "module.json", manifest(base_url))
