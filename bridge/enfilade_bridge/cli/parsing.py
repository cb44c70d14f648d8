"""What the commands' parsers share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from enfilade_bridge.data_folder import default_folder

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

FORMATTER = argparse.RawDescriptionHelpFormatter


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int], summary: str, example: str
) -> argparse.ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser = commands.add_parser(
        name,
        help=summary,
        description=description,
        epilog=f"example:\n  {example}",
        formatter_class=FORMATTER,
    )
    parser.set_defaults(run=run)
    return parser


def add_data_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=lambda text: Path(text).expanduser(),
        default=default_folder(),
        metavar="DIR",
        help="the folder of the journal, token and pairings (default: %(default)s)",
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} must be a whole number from {least} to {most}")
        return int(text)

    return read
