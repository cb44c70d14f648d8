"""Judging a storm: what the players were told and what the tabletop holds, against the journal."""

from collections import Counter


def judge(start, played, events):
    """Every way in which "exactly once" did not hold."""
    return [
        *_answers(played["clicks"], events),
        *_cards(played["posted"], dict(played["shown"]), events),
        *played["unwritten"],
        *_counts(start, played["sheets"], events),
    ]


def _answers(clicks, events):
    if [event["seq"] for event in events] != list(range(1, len(events) + 1)):
        yield "The journal's numbers have a gap."
    stored = Counter(event["id"] for event in events)
    for click in clicks:
        times = stored.pop(click["id"], 0)
        # One that was told "it may yet land" may have done so while its retry was being refused.
        allowed = {1} if click["code"] == "ok" else {0, 1} if click["doubted"] else {0}
        if times not in allowed:
            yield f"Click {click['id']} was answered {click['code']}, and is in the journal {times} times."
    for stranger in stored:
        yield f"Event {stranger} was nobody's click."


def _cards(posted, shown, events):
    latest = {event["card"]: event["seq"] for event in events if event.get("card")}
    # A correction of another card may have made this one land otherwise since.
    corrections = {event["seq"] for event in events if event["kind"] in ("undone", "restored", "amended")}
    posts = Counter(posted)
    for card in sorted(latest.keys() | posts.keys()):
        if posts[card] != 1:
            yield f"Card {card} was posted {posts[card]} times."
        elif shown[card] != latest.get(card) and not (
            shown[card] in corrections and shown[card] > latest.get(card, 0)
        ):
            yield f"Card {card} shows event {shown[card]}, not {latest.get(card)}."


def _counts(start, end, events):
    """Plain sums, with no floor at zero that could hide a round fired twice."""
    counts = _tally(start)
    for event in events:
        for effect in event["effects"]:
            key = (effect["token"], *effect["path"])
            if effect["op"] == "set":
                counts[key] = effect["value"]
            elif effect["op"] == "add":
                if key[1] == "loaded" and effect.get("was", counts[key]) != counts[key]:
                    yield f"Event {event['seq']} took {key} to be {effect['was']}, not {counts[key]}."
                counts[key] += effect["value"]
                if counts[key] < 0:
                    yield f"Event {event['seq']} spent what {key} did not have."
    for key, count in _tally(end).items():
        if count != counts[key]:
            yield f"The sheet has {count} for {key}, and the journal makes it {counts[key]}."


def _tally(sheets):
    return {
        (sheet["id"], name): holder[name]
        for sheet in sheets
        for holder in (sheet["fields"], *sheet["weapons"])
        for name in ("loaded", "reserve", "jammed", "hp")
        if name in holder
    }
