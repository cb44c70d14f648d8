"""What the commands' parsers share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from platformdirs import user_data_path

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Run = Callable[[argparse.Namespace], int | None]
"""A command, which may return its exit status."""

FORMATTER = argparse.RawDescriptionHelpFormatter


def add_command(
    commands: Commands, name: str, run: Run, summary: str, example: str
) -> argparse.ArgumentParser:
    """`example` is what follows the command's name."""
    parser = commands.add_parser(name, help=summary, formatter_class=FORMATTER)
    parser.description = f"{summary[0].upper()}{summary[1:]}."
    parser.epilog = f"example:\n  {parser.prog} {example}"
    parser.set_defaults(run=run)
    return parser


def add_data_folder(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=lambda text: Path(text).expanduser(),
        default=user_data_path("enfilade", appauthor=False),
        metavar="DIR",
        help="the folder of the journal, token and pairings (default: %(default)s)",
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} must be a whole number from {least} to {most}")
        return int(text)

    return read
