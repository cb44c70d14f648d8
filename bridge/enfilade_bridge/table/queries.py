"""Questions about a table that are quick to answer."""

import base64
import json

from enfilade_bridge import limits
from enfilade_bridge.cards.render import render
from enfilade_bridge.table import frames
from enfilade_bridge.table.card import Card
from enfilade_bridge.table.settings import TableSettings
from enfilade_bridge.table.table import Table
from enfilade_rules import schema
from enfilade_rules.refusal import Json, Refusal, listed, quoted


def describe(table: Table) -> Json:
    return {
        "rulesets": [ruleset.description for ruleset in table.rulesets.values()],
        "table": schema.describe(TableSettings),
        "settings": table.settings.to_json(table.rulesets),
    }


def events(table: Table, query: frames.AskEvents) -> Json:
    latest = table.history.latest
    return {
        "events": [json.loads(frame) for frame in table.history.frames(query.after, latest)],
        "seq": latest,
    }


def card(table: Table, query: frames.AskCard) -> Json:
    history = table.history
    if query.command is not None:
        found = Card.of(history, history.entry_for(query.command), f"The command {quoted(query.command)}")
    elif query.event is not None:
        found = Card.of(history, history.entry(query.event), f"Event {query.event}")
    else:
        raise Refusal(
            "invalid_request", "event is missing. It must be the number of one of the card's events."
        )
    return card_view(table, found, query.formats)


def waiting(table: Table, query: frames.AskCards) -> Json:
    held = table.history.waiting(limits.PAGE_EVENTS)
    return {"cards": [card_view(table, Card([entry]), query.formats) for entry in held]}


def card_view(table: Table, card: Card, formats: tuple[str, ...]) -> Json:
    request, record, data = card.request, card.shot.record, card.data()
    ruleset = table.rulesets.get(request["ruleset"])
    faces = card.shot.frame.get("outcome", {}).get("dice", {})
    return {
        "journal": table.history.journal_id(),
        "card": card.first.seq,
        "seq": card.entries[-1].seq,
        "status": card.status,
        "secret": card.secret,
        "ruleset": request["ruleset"],
        "action": card.shot.action,
        "user": card.first.frame["user"],
        "shooter": _named(request["shooter"]),
        "weapon": _named(request["weapon"]),
        "options": request.get("options", {}),
        "targets": [
            _named(row)
            | {"harmed": row["id"] in record.get("strikes", ()), "applied": row["id"] in card.applied}
            for row in data["rows"]
        ],
        "dice": [
            {"queue": queue.name, "label": queue.label, "public": queue.public}
            | {"faces": faces[queue.name], "dice": record["dice"][queue.name]}
            for queue in (ruleset.queues if ruleset else ())
            if queue.name in faces
        ],
        "players": render(data, formats, status=card.status, show_numbers=table.settings.table.show_numbers),
        "gm": render(data, formats, status=card.status, show_numbers=True),
    }


def import_file(table: Table, query: frames.AskImport) -> Json:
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
    try:
        content = base64.b64decode(query.data, validate=True)
    except ValueError:
        raise Refusal(
            "invalid_request", f"data is {quoted(query.data)}, but it must be base64.", "data"
        ) from None
    ruleset, read = readers[ending]
    token = read(content)
    sheet = {"ruleset": ruleset.name, "name": token.name, "fields": token.fields, "weapons": token.weapons}
    return {"sheet": sheet, "notes": list(token.notes)}


def _named(sheet: Json) -> Json:
    return {"id": sheet["id"], "name": sheet["name"]}
