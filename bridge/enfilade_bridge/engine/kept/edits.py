"""Changing a kept table by hand: its sheets, its scene and its name."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from enfilade_bridge.engine.commands import Frame
from enfilade_bridge.engine.events import Declined, Event, SetupChanged, SheetsChanged
from enfilade_bridge.engine.kept import commands, merge
from enfilade_bridge.engine.kept.sheets import read_sheet, refuse_too_many, shaped
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import Ruleset

CHANGES_NAMED = 6
IN_THE_CHAMBER = 1


def put_sheet(table: KeptTable, frame: commands.PutSheet) -> list[Event]:
    return [_put(table, frame, [_read(table, _edited(table, frame))])]


def put_sheets(table: KeptTable, frame: commands.PutSheets) -> list[Event]:
    sheets: dict[str, Json] = {}
    for place, raw in enumerate(frame.sheets):
        path = f"sheets[{place}]"
        if (sheet_id := shaped(raw, path)["id"]) in sheets:
            message = f"{path}.id is {quoted(sheet_id)}, but it must be an id that no other entry has."
            raise Refusal("invalid_request", message, f"{path}.id")
        sheets[sheet_id] = read_sheet(raw, table.rulesets, path, table.state.sheets.get(sheet_id))
    return [_put(table, frame, list(sheets.values()))]


def recount(table: KeptTable, frame: commands.PutSheet) -> list[Event]:
    """The one edit that a player may make: typing over their own ammunition."""
    current = table.own_sheet(shaped(frame.sheet, "sheet")["id"], "sheet.id")
    ruleset, sheet = find_ruleset(current["ruleset"], table.rulesets), _edited(table, frame)
    for path, _, _ in merge.changes(ruleset, current, sheet):
        if not _is_ammunition(ruleset, path):
            place = merge.label(ruleset, current, path)
            raise Refusal("forbidden", f"Only ammunition can be recounted. The GM may change {place}.")
    sheet = _read(table, sheet)
    if not table.user.gm:
        _refuse_overfilling(ruleset, current, sheet)
    return [_put(table, frame, [sheet])]


def remove_sheet(table: KeptTable, frame: commands.RemoveSheet) -> list[Event]:
    gone = table.sheet(frame.sheet, "sheet")
    unlinked = [
        sheet | {"links": {role: linked for role, linked in sheet["links"].items() if linked != frame.sheet}}
        for sheet in table.state.sheets.values()
        if sheet is not gone and frame.sheet in sheet.get("links", {}).values()
    ]
    remarks = [Line("Sheet", f"Removed {gone['name']}.")]
    shots = {held.seq: table.card_of(held).shot for held in table.journal.waiting()}
    stranded = [card for card, shot in shots.items() if frame.sheet in (shot.shooter, *shot.targets)]
    return [
        *_decline(table, frame, stranded, f"{gone['name']} has left the table."),
        SheetsChanged(**table.header(frame), sheets=unlinked, removed=[frame.sheet], remarks=remarks),
    ]


def set_scene(table: KeptTable, frame: commands.SetScene) -> list[Event]:
    ruleset = find_ruleset(frame.ruleset, table.rulesets)
    cast = [read_sheet(sheet, table.rulesets) for sheet in ruleset.description["cast"]] if frame.cast else []
    declined = decline_waiting(table, frame)
    header = table.header(frame)
    setup = replace(table.state.setup, ruleset=ruleset.name, combat=None, log_after=header["seq"])
    remarks = [
        Line("Table", f"Set out {'the ready' if frame.cast else 'an empty'} scene of {ruleset.label}.")
    ]
    scene = SheetsChanged(
        **header, sheets=cast, removed=list(table.state.sheets), setup=setup, remarks=remarks
    )
    return [*declined, scene]


def decline_waiting(table: KeptTable, frame: Frame) -> list[Event]:
    """Before a new scene."""
    return _decline(table, frame, [held.seq for held in table.journal.waiting()], "The scene has changed.")


def _decline(table: KeptTable, frame: Frame, cards: Sequence[int], reason: str) -> list[Event]:
    """As the command's first parts."""
    return [
        Declined(**table.header(frame, part), card=card, about=card, remarks=[Line("The GM says", reason)])
        for part, card in enumerate(cards, 1)
    ]


def set_table(table: KeptTable, frame: commands.SetTable) -> list[Event]:
    setup = table.state.setup
    notes = []
    if frame.title is not None:
        setup = replace(setup, title=frame.title)
        notes.append(f"Named {frame.title}.")
    if frame.ruleset is not None:
        ruleset = find_ruleset(frame.ruleset, table.rulesets)
        setup = replace(setup, ruleset=ruleset.name)
        notes.append(f"Played under {ruleset.label}.")
    if frame.archived is not None:
        setup = replace(setup, archived=frame.archived)
        notes.append("Archived." if frame.archived else "Brought back from the archive.")
    if not notes:
        raise Refusal("invalid_request", "set_table needs a title, a ruleset or archived.")
    return [SetupChanged(**table.header(frame), setup=setup, remarks=[Line("Table", note) for note in notes])]


def _edited(table: KeptTable, frame: commands.PutSheet) -> Json:
    sheet = shaped(frame.sheet, "sheet")
    current = table.state.sheets.get(sheet["id"])
    if frame.base is not None:
        if current is None:
            raise Refusal(
                "conflict", f"{sheet['name']} was removed while you were editing. Nothing was saved."
            )
        ruleset = find_ruleset(sheet["ruleset"], table.rulesets, "sheet.ruleset")
        base = shaped(frame.base, "base", any_size=table.user.gm)
        sheet = merge.merged(ruleset, base, sheet, current)
    return sheet


def _read(table: KeptTable, sheet: Json) -> Json:
    return read_sheet(sheet, table.rulesets, before=table.state.sheets.get(sheet["id"]))


def _put(table: KeptTable, frame: Frame, sheets: Sequence[Json]) -> Event:
    refuse_too_many({**table.state.sheets, **{sheet["id"]: sheet for sheet in sheets}}, table.state.sheets)
    remarks = [Line("Sheet", _what_changed(table, sheet)) for sheet in sheets]
    return SheetsChanged(**table.header(frame), sheets=sheets, remarks=remarks)


def _what_changed(table: KeptTable, sheet: Json) -> str:
    if (before := table.state.sheets.get(sheet["id"])) is None:
        return f"Added {sheet['name']}."
    ruleset, named = table.rulesets[sheet["ruleset"]], []
    for path, was, now in merge.changes(ruleset, before, sheet):
        if path[0] == "full":
            continue
        if isinstance(was, dict) or isinstance(now, dict) or path[0] == "links":
            how = "added" if was is merge.ABSENT else "removed" if now is merge.ABSENT else "changed"
            named.append(f"{merge.label(ruleset, before if how == 'removed' else sheet, path)} {how}")
        else:
            values = " → ".join(merge.in_words(ruleset, path, value) for value in (was, now))
            named.append(f"{merge.label(ruleset, sheet, path)} {values}")
    more = [f"and {len(named) - CHANGES_NAMED} more"] if named[CHANGES_NAMED:] else []
    return f"{sheet['name']}: {'; '.join([*named[:CHANGES_NAMED], *more]) or 'no change'}."


def _refuse_overfilling(ruleset: Ruleset[Any], before: Json, sheet: Json) -> None:
    """A count that the GM has already put higher may still come down."""
    if not (magazine := ruleset.description["gauges"]["magazine"]):
        return
    left, full = magazine["left"], magazine["full"]
    had = {weapon["id"]: weapon.get(left) or 0 for weapon in before["weapons"]}
    for place, weapon in enumerate(sheet["weapons"]):
        count, capacity = weapon.get(left) or 0, weapon.get(full)
        if capacity and count > max(capacity + IN_THE_CHAMBER, had[weapon["id"]]):
            raise Refusal(
                "invalid_request",
                f"{merge.label(ruleset, sheet, ('weapons', weapon['id'], left))} is {count}, but it holds "
                f"{capacity}, and at most one more in the chamber. Type less, or ask the GM.",
                f"sheet.weapons[{place}].{left}",
            )


def _is_ammunition(ruleset: Ruleset[Any], path: merge.Path) -> bool:
    gauges = ruleset.description["gauges"]
    match path:
        case ("weapons", _, count) if gauges["magazine"]:
            return count in gauges["magazine"]["counts"]
        case ("fields", rows, _, count) if gauges["feed"]:
            return (rows, count) == (gauges["feed"]["rows"], gauges["feed"]["count"])
    return False
