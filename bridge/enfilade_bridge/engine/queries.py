"""Questions about a table that are quick to answer."""

import base64
from collections.abc import Sequence
from typing import Annotated

from enfilade_bridge import limits
from enfilade_bridge.cards.render import FORMATS
from enfilade_bridge.engine import view
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import EVENT, OBJECT, OWNED, SEEN, USER, Frame, User
from enfilade_bridge.engine.table import NO_CARD, Table
from enfilade_rules import schema, sheet
from enfilade_rules.kit.fields import Choices, Text
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.request import find_ruleset

FORMAT_LIST = Choices("Formats", {name: name for name in FORMATS})
FILE_NAME = Text("File name", longest=255)
DATA = Text("Data", longest=limits.FRAME_BYTES)


class AskAs(Frame):
    user: Annotated[User | None, USER] = None


class AskEvents(Frame):
    after: Annotated[int, SEEN]


class AskCards(Frame):
    formats: Annotated[tuple[str, ...], FORMAT_LIST] = ("html",)


class AskCard(AskCards, AskAs):
    event: Annotated[int | None, EVENT] = None
    command: Annotated[str | None, Text("Command", longest=2 * limits.ID_LENGTH)] = None
    owned: Annotated[list[str] | None, OWNED] = None


class AskImport(Frame):
    name: Annotated[str, FILE_NAME]
    data: Annotated[str, DATA]
    sheet: Annotated[Json | None, OBJECT] = None


class AskCheck(Frame):
    sheet: Annotated[Json, OBJECT]
    before: Annotated[Json | None, OBJECT] = None


def describe(table: Table, query: AskAs, faults: Sequence[str] = ()) -> Json:
    description = {
        "rulesets": [ruleset.description for ruleset in table.rulesets.values()],
        "table": schema.describe(table.settings_model),
        "settings": table.settings.in_force(table.rulesets),
        "faults": [*faults, *table.settings.outdated(table.rulesets)],
    }
    return view.of_description(description, query.user)


def events(table: Table, query: AskEvents, formats: Sequence[str] | None = None) -> Json:
    page = table.journal.page(query.after)
    return {"events": [view.of_event(table, event, formats) for event in page], "seq": table.journal.latest}


def card(table: Table, query: AskCard) -> Json:
    return view.of_card(table, named_card(table, query), query.formats, query.user, query.owned or ())


def named_card(table: Table, query: AskCard) -> Card:
    if query.command is not None:
        if not (event := table.journal.event_with_id(query.command)):
            raise Refusal(
                "conflict",
                f"The command {quoted(query.command)} is not in this table's journal.",
                shown=NO_CARD,
            )
    elif query.event is not None:
        event = table.event(query.event)
    else:
        raise Refusal(
            "invalid_request", "event is missing. It must be the number of one of the card's events."
        )
    return table.card_of(event)


def waiting(table: Table, query: AskCards) -> Json:
    held = map(table.card_of, table.journal.waiting())
    return {"cards": [view.of_card(table, card, query.formats) for card in held]}


def check(table: Table, query: AskCheck) -> Json:
    """The sheet as it should be saved. It reads nothing of the table's, so it gives nothing away."""
    ruleset = find_ruleset(query.sheet.get("ruleset"), table.rulesets, "sheet.ruleset")
    return {"sheet": sheet.edited(ruleset, query.before, sheet.checked(ruleset, query.sheet, query.before))}


def import_file(table: Table, query: AskImport) -> Json:
    readers = {
        ending: (ruleset, read)
        for ruleset in table.rulesets.values()
        for ending, read in ruleset.imports.items()
    }
    # Notepad and browsers add .txt to a name that has an ending already.
    name = query.name.strip().lower().removesuffix(".txt")
    ending = next((ending for ending in readers if name.endswith(ending)), None)
    if ending is None:
        raise Refusal(
            "invalid_request",
            f"{quoted(query.name)} cannot be imported: its name must end in {listed(readers)}.",
        )
    ruleset, read = readers[ending]
    token, full = read(bytes_of(query.data)), {}
    if ruleset.reimport and query.sheet and query.sheet.get("ruleset") == ruleset.name:
        full = {"full": sheet.unharmed(ruleset, token.fields)}
        token = ruleset.reimport(token, query.sheet)
    found = {"ruleset": ruleset.name, "name": token.name, "fields": token.fields, "weapons": token.weapons}
    return {"sheet": found | full, "notes": list(token.notes)}


def bytes_of(data: str) -> bytes:
    try:
        return base64.b64decode(data, validate=True)
    except ValueError:
        raise Refusal("invalid_request", f"data is {quoted(data)}, but it must be base64.", "data") from None
