"""The journal as a file: for a program, a spreadsheet or a reader."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from enfilade_bridge import PROTOCOL, limits, wire
from enfilade_bridge.cards import escapes
from enfilade_bridge.desk.rows import Row, rows_after
from enfilade_bridge.engine import view
from enfilade_bridge.engine.table import Table
from enfilade_bridge.store.journal import TableJournal
from enfilade_rules.refusal import Refusal, quoted
from enfilade_rules.request import Rulesets

VERSION = 1
"""Of the CSV and Markdown layouts. JSON Lines carries the protocol's."""

# A spreadsheet runs a cell that starts with one of these signs, and in some countries a semicolon starts a cell.
FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
HEADINGS = (
    "No.",
    "When",
    "Who",
    "Event",
    "Shooter",
    "Weapon",
    "Action",
    "Targets",
    "Hits",
    "Damage",
    "Spent",
    "Left",
    "Notes",
)


class Format(NamedTuple):
    media_type: str
    page: Callable[[TableJournal, int, Rulesets], str]
    """The events after that number."""
    opening: str = ""
    heading: Callable[[str], str] = lambda _: ""
    """Of each table."""


def pages(form: Format, latest: int, rulesets: Rulesets) -> Iterator[Callable[[TableJournal], bytes]]:
    """What reads each page. An export is written a page at a time, so its memory does not grow with the journal."""

    def page(after: int, journal: TableJournal) -> bytes:
        last = min(after + limits.PAGE_EVENTS, latest)
        return form.page(TableJournal(journal.db, journal.table, until=last), after, rulesets).encode()

    return (partial(page, after) for after in range(0, latest, limits.PAGE_EVENTS))


def written(form: Format, journals: Iterable[TableJournal], rulesets: Rulesets) -> Iterator[bytes]:
    yield form.opening.encode()
    for journal in journals:
        yield form.heading(journal.table).encode()
        try:
            yield from (page(journal) for page in pages(form, journal.latest, rulesets))
        except Refusal as refusal:
            raise refusal.after(f"Table {quoted(journal.table)}: ") from None


def _json_lines(journal: TableJournal, after: int, rulesets: Rulesets) -> str:
    front, table = {"table": journal.table, "protocol": PROTOCOL}, Table(journal, rulesets)
    return "".join(
        f"{wire.dumps(front | view.of_event(table, event))}\n" for event in journal.events_after(after)
    )


def _csv_page(journal: TableJournal, after: int, rulesets: Rulesets) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows_after(journal, after, rulesets):
        writer.writerow(map(_csv_cell, [journal.table, *row, VERSION]))
    return text.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        value = ", ".join(value)
    return FORMULA.sub(r"\1'", value.replace("\0", " ")) if isinstance(value, str) else value


def _markdown_heading(table: str) -> str:
    return f"\n## {escapes.markdown(table)}\n\n{_markdown_line(HEADINGS)}{'|---' * len(HEADINGS)}|\n"


def _markdown_page(journal: TableJournal, after: int, rulesets: Rulesets) -> str:
    return "".join(_markdown_line(_markdown_cells(row)) for row in rows_after(journal, after, rulesets))


def _markdown_cells(row: Row) -> list[object]:
    event = row.kind.replace("_", " ") + ("" if row.card in (None, row.seq) else f" (no. {row.card})")
    marks = {f"{condition}.": True for condition in row.conditions} | {
        "Jammed.": row.jammed,
        "Dice entered by hand.": row.by_hand,
        "Secret.": row.secret,
        "Undone since.": row.status == "undone" and row.kind != "undone",
    }
    notes = " ".join([*(mark for mark, shown in marks.items() if shown), *row.notes])
    names = [row.shooter, row.weapon, row.action, ", ".join(row.targets)]
    return [row.seq, row.at, row.user, event, *names, row.hits, row.damage, row.spent, row.left, notes]


def _markdown_line(cells: Iterable[object]) -> str:
    return f"| {' | '.join('' if cell is None else escapes.markdown(cell) for cell in cells)} |\n"


FORMATS = {
    "jsonl": Format("application/jsonl", _json_lines),
    # Without the byte-order mark, Excel takes UTF-8 for the system's own encoding.
    "csv": Format("text/csv", _csv_page, f"\ufeff{','.join(['table', *Row._fields, 'format'])}\r\n"),
    "markdown": Format(
        "text/markdown",
        _markdown_page,
        f"<!-- Enfilade journal, format {VERSION} -->\n# Journal\n",
        _markdown_heading,
    ),
}
