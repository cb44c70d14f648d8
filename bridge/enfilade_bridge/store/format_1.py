"""The journal's first format. Its rows stay as they were written, and are translated as they are read.

Each has a `frame`, the event as it was sent, and a `record` of what only the bridge needed.
"""

from msgspec import convert

from enfilade_bridge.engine.events import KINDS, Event
from enfilade_rules.kit.effects import Effect
from enfilade_rules.refusal import Json

REVISION = "1"
"""Its events name none."""


def translated(kind: str, frame: Json, record: Json) -> Event:
    event = {
        "legacy": True,
        "at": frame["at"],
        "user": frame["user"],
        "about": frame.get("event"),
        "remarks": record.get("remarks", ()),
        "secret": record.get("secret", False),
        "landings": {token: _landing(landing) for token, landing in record.get("applied", {}).items()},
    }
    if "request" in record:
        event["shot"] = _shot(frame, record)
    if kind == "settings":
        event |= {"chosen": frame["settings"], "in_force": frame["settings"]}
    if kind == "turn_ended":
        event |= {"round": frame["round"], "ends": frame["ends"], "endings": _endings(frame, record)}
        event["remarks"] = [("Turn", note, (), False) for note in frame["notes"]]
    return convert(event, KINDS[kind])


def _shot(frame: Json, record: Json) -> Json:
    request = {"action": "attack", "targets": []} | record["request"]
    return record | {
        "revision": REVISION,
        "request": request,
        "options": request.get("options", {}),
        "outcome": frame.get("outcome", {}),
        "effects": _effects(record.get("effects", ())),
        "tally": _effects(record.get("tally", ())),
    }


def _landing(landing: Json) -> Json:
    row = landing["row"]
    return {"effects": _effects(landing["effects"]), "conditions": row["conditions"], "lines": row["harm"]}


def _endings(frame: Json, record: Json) -> Json:
    """It did not record whose conditions could have worn off, only whose did."""
    endings = {
        token: {"ruleset": ruleset, "revision": REVISION, "shooter": shooter}
        for ruleset, settled in record["settled"].items()
        for token, shooter in settled.items()
    }
    for effect in frame["effects"]:
        if effect["op"] == "unmark":
            endings.setdefault(effect["token"], {})["wears_off"] = True
    return endings


def _effects(effects: list[Json]) -> list[Effect]:
    return [Effect.from_json(effect) for effect in effects]
