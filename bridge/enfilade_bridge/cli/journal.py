"""`enfilade journal …`."""

import argparse
from pathlib import Path

from enfilade_bridge import wire
from enfilade_bridge.cli.parsing import FORMATTER, Commands, add_command, add_data_folder
from enfilade_bridge.journal import backup, file
from enfilade_bridge.journal.history import every_entry
from enfilade_bridge.journal.verify import audit
from enfilade_bridge.plugins import find_rulesets
from enfilade_rules.refusal import counted, quoted


def add_commands(commands: Commands) -> None:
    journal = commands.add_parser(
        "journal",
        help="export, verify, back up or restore the journal",
        epilog="example:\n  enfilade journal backup friday.sqlite",
        formatter_class=FORMATTER,
    )
    actions = journal.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, run, summary, example in (
        ("export", _export, "print every event as JSON Lines", "> events.jsonl"),
        ("verify", _verify, "resolve every stored request again, and name each event that differs", ""),
        ("backup", _backup, "copy the journal to a new file, even while the bridge runs", "friday.sqlite"),
        ("restore", _restore, "make a backup the journal, with the bridge stopped", "friday.sqlite"),
    ):
        parser = add_command(actions, name, run, summary, f"enfilade journal {name} {example}")
        add_data_folder(parser)
        if name in ("backup", "restore"):
            parser.add_argument("file", type=Path, metavar="FILE")


def _export(arguments: argparse.Namespace) -> int:
    with file.reading(arguments.data / file.NAME) as db:
        for entry in every_entry(db):
            print(wire.dumps({"table": entry.table_name} | entry.frame))
    return 0


def _verify(arguments: argparse.Namespace) -> int:
    events = wrong = 0
    with file.reading(arguments.data / file.NAME) as db:
        for entry, difference in audit(every_entry(db), find_rulesets().rulesets):
            events += 1
            if difference:
                wrong += 1
                print(
                    f"Table {quoted(entry.table_name)}, event {entry.seq} (id {quoted(entry.id)}): {difference}"
                )
    print(f"Checked {counted(events, 'event')}: {f'{wrong} wrong' if wrong else 'all hold'}.")
    return 1 if wrong else 0


def _backup(arguments: argparse.Namespace) -> int:
    events = backup.back_up(arguments.data / file.NAME, arguments.file)
    print(f"Copied {counted(events, 'event')} to {arguments.file}.")
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    events, replaced = backup.restore(arguments.file, arguments.data)
    print(
        f"Restored {counted(events, 'event')}."
        + (f" The journal before is now {replaced}." if replaced else "")
    )
    return 0
