"""The bridge between tabletops and the rules. Of its Python names, only `enfilade_bridge.client` is public."""

from importlib.metadata import version

VERSION = version("enfilade")
PROTOCOL = 1
DEFAULT_PORT = 7620
