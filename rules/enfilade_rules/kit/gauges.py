"""Which of a ruleset's fields a screen shows as bars and markers.

They are found by the names that docs/plugins.md promises. The result is typed in vtt_module/core/gauges.js.
"""

from collections.abc import Mapping, Sequence

from enfilade_rules.refusal import Json

HEAT_SCALE = 30
POINTS = {"luck": "Luck", "character_points": "CP", "force_points": "FP"}


def describe_gauges(fields: Mapping[str, Sequence[Json]]) -> Json:
    sheet = {field["name"]: field for field in fields["sheet"]}
    weapon = {field["name"]: field for field in fields["weapon"]}
    layers = [name for name in ("armour", "structure") if name in sheet and _by_location(sheet[name])]
    counts = [(name, label) for name, label in [("loaded", "Loaded"), ("reserve", "Spare")] if name in weapon]

    hit_points = {"label": "HP", "title": "hit points", "fields": ["hp"], "full": "max_hp"}
    hull = {"label": "Hull", "title": " and ".join(layers), "fields": layers}
    magazine = {"left": "loaded", "full": "capacity", "counts": dict(counts)}
    feed = {"rows": "bins", "key": "gun", "count": "rounds", "kind": "munition", "location": "location"}
    heat = {"field": "heat", "label": "Heat", "pending": "heat_made", "scale": HEAT_SCALE}
    return {
        "health": [bar for bar, shown in [(hit_points, "hp" in sheet), (hull, bool(layers))] if shown],
        "magazine": magazine if "loaded" in weapon else None,
        "feed": feed | _fed(sheet["bins"]) if "bins" in sheet else None,
        "stoppage": {"field": "jammed", "label": "Jammed", "short": "Jam"} if "jammed" in weapon else None,
        "mount": "location" if "location" in weapon else None,
        "rear": {"field": "rear", "label": "Rear"} if "rear" in weapon else None,
        "move": {"action": "move", "way": "moved", "far": "hexes"}
        if {"moved", "hexes"} <= {*sheet}
        else None,
        "layers": layers,
        "vital": "structure" if "structure" in layers else None,
        "readings": [heat] if "heat" in sheet else [],
        "points": [
            {"field": name, "label": label, "title": sheet[name].get("label", label)}
            for name, label in POINTS.items()
            if name in sheet and sheet[name]["kind"] == "number"
        ],
        "worn": [name for name in ("hp", *layers, "bins") if name in sheet],
    }


def _fed(bins: Json) -> Json:
    """The guns that a bin can be for, if its rows say. Any other needs no ammunition."""
    choices = next((part.get("choices") for part in bins.get("fields", ()) if part["name"] == "gun"), None)
    return {"keys": [choice["value"] for choice in choices]} if choices else {}


def _by_location(field: Json) -> bool:
    """Other rulesets have an `armour` too, which is a number or dice."""
    if field["kind"] == "group":
        return all(part["kind"] == "number" for part in field["fields"])
    return bool(field["kind"] == "points")
