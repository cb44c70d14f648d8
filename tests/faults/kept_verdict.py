"""Judging a kept table: what each seat was told and shown, against the journal and a plain model of the sheets."""

from collections import Counter


def judge(start, clicks, sights, events):
    """Every way in which "exactly once" did not hold. `start` and `sights` are answers to `sheets`."""
    if [event["seq"] for event in events] != list(range(1, len(events) + 1)):
        return ["The journal's numbers have a gap."]
    played = events[start["seq"] :]
    return [*_answers(clicks, played), *_sheets(start, clicks, sights, played)]


def _answers(clicks, events):
    stored, numbers = (
        Counter(event["id"] for event in events),
        {event["id"]: event["seq"] for event in events},
    )
    for click in clicks:
        times = stored.pop(click["id"], 0)
        if times != (click["code"] == "ok"):
            yield f"Click {click['id']} was answered {click['code']}, and is in the journal {times} times."
        elif times and set(click["answers"]) != {numbers[click["id"]]}:
            yield f"Click {click['id']} was answered with {click['answers']}, and is event {numbers[click['id']]}."
    for stranger in stored:
        yield f"Event {stranger} was nobody's click."


def _sheets(start, clicks, sights, events):
    """A hand edit is taken from what was typed, not from its event. Sums have no floor that could hide a round."""
    model = {sheet["id"]: _values(sheet) for sheet in start["sheets"]}
    edits = {click["id"]: click["edit"] for click in clicks if click["edit"]}
    unjudged = sorted(sights, key=lambda sight: -sight["seq"])
    for event in [{"seq": start["seq"], "id": None, "effects": []}, *events]:
        if event["id"] in edits:
            token, weapon, field, value = edits[event["id"]]
            model[token][weapon, field] = value
        else:
            for effect in event["effects"]:
                yield from _change(model[effect["token"]], effect, event["seq"])
        while unjudged and unjudged[-1]["seq"] == event["seq"]:
            for sheet in unjudged.pop()["sheets"]:
                seen = _values(sheet)
                for key, value in () if sheet.get("partial") else model[sheet["id"]].items():
                    if seen.get(key) != value:
                        yield f"After event {event['seq']}, {sheet['id']} had {seen.get(key)} for {key}, not {value}."
    for sight in unjudged:
        yield f"Someone saw the sheets after event {sight['seq']}, which the journal has lost."


def _change(values, effect, seq):
    key, op, value = (effect.get("weapon"), *effect["path"]), effect["op"], effect["value"]
    if op == "add":
        if effect.get("was", values[key]) != values[key]:
            yield f"Event {seq} took {effect['token']}'s {key} to be {effect['was']}, not {values[key]}."
        values[key] += value
        if values[key] < 0:
            yield f"Event {seq} spent what {effect['token']}'s {key} did not have."
    elif op == "set":
        values[key] = value
    else:
        values[key] = values[key] | {value} if op == "mark" else values[key] - {value}


def _values(sheet):
    weapons = {(weapon["id"], name): value for weapon in sheet["weapons"] for name, value in weapon.items()}
    fields = {(None, name): value for name, value in sheet["fields"].items()}
    return weapons | fields | {(None, "conditions"): set(sheet["fields"].get("conditions", ()))}
