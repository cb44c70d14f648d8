"""The `enfilade` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from enfilade_bridge import VERSION
from enfilade_bridge.cli import journal, requests, serve
from enfilade_bridge.cli.parsing import FORMATTER
from enfilade_bridge.fault import Fault
from enfilade_rules.refusal import Refusal

EXAMPLES = """examples:
  enfilade serve                 run the bridge and open the range
  enfilade resolve attack.json   resolve one attack, storing nothing
  enfilade resolve --help        show what a request looks like"""


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="enfilade",
        description="Automatic fire for virtual tabletops.",
        epilog=EXAMPLES,
        formatter_class=FORMATTER,
    )
    parser.add_argument("--version", action="version", version=f"enfilade {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (serve, requests, journal):
        module.add_commands(commands)
    arguments = parser.parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = int(arguments.run(arguments) or 0)
        sys.stdout.flush()
    except (Fault, Refusal) as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
