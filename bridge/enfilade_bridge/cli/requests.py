"""`enfilade resolve`, `odds` and `mech`: files in, a line of JSON for each out, and nothing stored."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable
from functools import partial
from glob import glob
from pathlib import Path
from typing import TypeVar

from enfilade_bridge.cards.data import card_data
from enfilade_bridge.cli.documents import documents
from enfilade_bridge.cli.parsing import Commands, add_command
from enfilade_bridge.engine.view import outcome_card
from enfilade_bridge.plugins import as_refusal, find_rulesets
from enfilade_rules import limits, resolve
from enfilade_rules.battletech.mtf import read_mech
from enfilade_rules.kit.text import decode
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import ParsedRequest, read_request

T = TypeVar("T")

EXAMPLE = """attack.json

where attack.json holds one request, or one on each line:
  {"ruleset": "coc", "shooter": {"id": "nell", "name": "Nell"},
   "weapon": {"id": "smg", "name": "Thompson", "skill": 55, "damage": "1d10+2",
              "loaded": 20, "capacity": 20, "automatic": "full"},
   "targets": [{"id": "ghoul", "name": "Ghoul", "hp": 13}],
   "options": {"mode": "burst"}}"""


def add_commands(commands: Commands) -> None:
    for name, answer, summary in (
        ("resolve", _outcome, "resolve requests and print their outcomes"),
        ("odds", resolve.odds, "print the exact odds of attacks"),
    ):
        parser = add_command(commands, name, partial(_answer_requests, answer), summary, EXAMPLE)
        parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="(default: standard input)")
    parser = add_command(commands, "mech", _read_mechs, "read MegaMek .mtf files", "lance/*.mtf")
    parser.add_argument("files", nargs="+", metavar="FILE")


def _outcome(parsed: ParsedRequest) -> Json:
    resolution = resolve.resolve(parsed, final=True)
    return resolution.to_json() | {
        "card": outcome_card(card_data(resolution, by_hand=any(parsed.dice.values())))
    }


def _answer_requests(answer: Callable[[ParsedRequest], Json], arguments: argparse.Namespace) -> int:
    rulesets = find_rulesets().rulesets
    try:
        found = list(documents(decode(_contents(arguments.file))))
    except Refusal as refusal:
        found = [refusal]
    nothing = Refusal(
        "invalid_request", "The input is empty. It must hold a JSON request, or one on each line."
    )

    def answer_one(document: object) -> Json:
        if isinstance(document, Refusal):
            raise document
        return answer(read_request(document, rulesets))

    return _print_each(answer_one, found or [nothing])


def _read_mechs(arguments: argparse.Namespace) -> int:
    def read(name: str) -> Json:
        content = _contents(name, limits.FILE_BYTES + 1)
        try:
            return read_mech(content)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{name}: {refusal}") from None

    return _print_each(read, [name for pattern in arguments.files for name in _expanded(pattern)])


def _expanded(pattern: str) -> list[str]:
    """Windows shells pass `*.mtf` on as it is. Brackets there are part of a name, as in `[Clan]`."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    return sorted(glob(pattern.replace("[", "[[]")) or glob(pattern)) or [pattern]  # noqa: PTH207


def _contents(name: str, most: int = -1) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(most)
    try:
        with Path(name).open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise Refusal("invalid_request", f"{name} cannot be read: {error.strerror}.") from None


def _print_each(answer: Callable[[T], Json], items: Iterable[T]) -> int:
    status = 0
    for item in items:
        try:
            line = json.dumps(answer(item), allow_nan=False)
        except (Exception, SystemExit) as error:
            line, status = json.dumps({"error": as_refusal(error).to_json()}), 1
        print(line)
    return status
