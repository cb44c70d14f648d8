"""`enfilade journal …`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from enfilade_bridge.cli.parsing import FORMATTER, Commands, add_command, add_data_folder
from enfilade_bridge.desk import export
from enfilade_bridge.fault import Fault
from enfilade_bridge.plugins import find_rulesets
from enfilade_bridge.store import backup, file
from enfilade_bridge.store.audit import audit, audit_sheets
from enfilade_bridge.store.journal import TableJournal, table_names
from enfilade_rules.refusal import counted, listed, quoted


def add_commands(commands: Commands) -> None:
    journal = commands.add_parser(
        "journal",
        help="export, verify, back up or restore the journal",
        epilog="example:\n  enfilade journal backup friday.sqlite",
        formatter_class=FORMATTER,
    )
    actions = journal.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, run, summary, example in (
        (
            "export",
            _export,
            "write every event as JSON Lines, CSV or Markdown",
            "--format csv --output a.csv",
        ),
        ("verify", _verify, "work every event out again, and name each one that differs", ""),
        ("backup", _backup, "copy the journal to a new file, even while the bridge runs", "friday.sqlite"),
        ("restore", _restore, "make a backup the journal, with the bridge stopped", "friday.sqlite"),
    ):
        parser = add_command(actions, name, run, summary, example)
        add_data_folder(parser)
        if name == "export":
            parser.add_argument("--format", choices=export.FORMATS, default="jsonl", help="(default: jsonl)")
            parser.add_argument("--table", metavar="NAME", help="only this table's events")
            parser.add_argument("--output", type=Path, metavar="FILE", help="(default: standard output)")
        if name in ("backup", "restore"):
            parser.add_argument("file", type=Path, metavar="FILE")


def _export(arguments: argparse.Namespace) -> None:
    with file.reading(arguments.data / file.NAME) as db:
        names = list(table_names(db))
        if arguments.table not in (None, *names):
            known = f"It has {listed(map(quoted, names), 'and')}." if names else "It is empty."
            raise Fault(f"The journal has no table {quoted(arguments.table)}. {known}")
        journals = (TableJournal(db, name) for name in names if arguments.table in (None, name))
        content = export.written(export.FORMATS[arguments.format], journals, find_rulesets().rulesets)
        if arguments.output:
            _save(content, arguments.output, arguments.data)
        else:
            # As bytes, so that no console's encoding or line ends can change the file.
            sys.stdout.buffer.writelines(content)


def _save(content: Iterable[bytes], path: Path, data: Path) -> None:
    if path.resolve().parent == data.resolve():
        raise Fault(
            f"--output is {path}, but it must be outside the data folder, so that it replaces nothing there."
        )
    if path.exists() and not path.is_file():
        raise Fault(f"--output is {path}, but it must be a file. Leave it out to print the export.")
    with backup.atomically(path) as unfinished:
        try:
            with unfinished.open("wb") as output:
                output.writelines(content)
        except OSError as error:
            raise Fault(f"{path} cannot be written: {file.cause(error)}") from error
    print(f"Wrote {path}.")


def _verify(arguments: argparse.Namespace) -> int:
    events = wrong = 0
    passed_over: Counter[str] = Counter()
    with file.reading(arguments.data / file.NAME) as db:
        if not file.is_sound(db):
            raise Fault(f"{arguments.data / file.NAME} is damaged. {file.RESTORE}")
        rulesets = find_rulesets().rulesets
        for table, row, finding in audit(db, rulesets):
            events += 1
            if finding.verdict == "wrong":
                wrong += 1
                print(f"Table {quoted(table)}, event {row.seq} (id {quoted(row.id)}): {finding.reason}")
            elif finding.verdict == "not replayed":
                passed_over[finding.reason] += 1
        kept = list(audit_sheets(db, rulesets))
    for table, finding in kept:
        if finding.verdict == "wrong":
            wrong += 1
            print(f"Table {quoted(table)}: {finding.reason}")
        elif finding.verdict == "not replayed":
            print(f"Could not check the sheets of table {quoted(table)}: {finding.reason}.")
    for reason, count in passed_over.items():
        print(f"Could not replay {counted(count, 'event')}: {reason}.")
    checked = counted(events, "event")
    if passed_over:
        checked = f"{events - passed_over.total()} of {checked}"
    if compared := sum(finding.verdict != "not replayed" for _, finding in kept):
        checked += f" and the sheets of {counted(compared, 'kept table')}"
    print(f"Checked {checked}: {f'{wrong} wrong' if wrong else 'all hold'}.")
    return 1 if wrong else 0


def _backup(arguments: argparse.Namespace) -> None:
    events = backup.back_up(arguments.data / file.NAME, arguments.file)
    print(f"Copied {counted(events, 'event')} to {arguments.file}.")


def _restore(arguments: argparse.Namespace) -> None:
    if not arguments.file.is_file():
        raise Fault(f"There is no file {arguments.file}. Nothing was restored.")
    events, replaced = backup.restore(arguments.file, arguments.data)
    print(f"Restored {counted(events, 'event')}.")
    if replaced:
        print(f"The journal before is now {replaced}.")
    if replaced and (log := Path(f"{replaced}-wal")).exists():
        print(f"Its latest events are in {log.name}, which could not be joined to it. Keep the two together.")
