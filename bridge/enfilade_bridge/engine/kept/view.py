"""What a viewer at a kept table is sent of a sheet, a card or an event.

No host stands between the bridge and these players, so what they get is built up from what they may see, and never
by taking things out of what the GM gets.
"""

from collections.abc import Mapping, Sequence

from enfilade_bridge.cards.layout import CardView
from enfilade_bridge.cards.render import render
from enfilade_bridge.engine import view
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import (
    Amended,
    Event,
    Resolved,
    SettingsChanged,
    SheetsChanged,
    Shot,
    TurnEnded,
)
from enfilade_bridge.engine.kept import readings
from enfilade_bridge.engine.kept.state import PLAYERS
from enfilade_bridge.engine.kept.table import ANY_PLAYER, KeptTable, Viewer
from enfilade_bridge.engine.openings import Opening, openings
from enfilade_bridge.engine.reactions import can_take, role_of
from enfilade_bridge.engine.sheet_actions import Due
from enfilade_rules import schema
from enfilade_rules.kit.reactions import Reaction
from enfilade_rules.refusal import Json, Refusal

PLAIN_TO_SEE = ("id", "name", "ruleset", "side", "figure")
PUBLIC_RESULTS = ("id", "hits", "damage", "conditions")


def of_sheet(table: KeptTable, sheet: Json) -> Json:
    if table.viewer.knows(sheet):
        return sheet | ({"yours": True} if table.viewer.owns(sheet) else {})
    shown, ruleset = {"conditions"}, table.rulesets.get(sheet["ruleset"])
    for field in ruleset.description["fields"]["target"] if ruleset else ():
        if field.get("public") or (field.get("hidden") and table.settings.table.show_numbers):
            shown.add(field["name"])
    numbers = {
        part: {name: value for name, value in sheet.get(part, {}).items() if name in shown}
        for part in ("fields", "full")
    }
    looks = {name: sheet[name] for name in PLAIN_TO_SEE if name in sheet}
    return looks | numbers | {"weapons": [], "partial": True}


def may_see(table: KeptTable, card: Card) -> bool:
    """A card of an earlier scene may name a foe by an id that is now a player's."""
    return table.user.gm or not (card.secret or card.events[-1].seq <= table.state.setup.log_after)


def of_card(table: KeptTable, card: Card, formats: Sequence[str]) -> Json:
    if not may_see(table, card):
        raise Refusal("forbidden", "That card is for the GM alone.")
    shot, players = card.shot, _players_card(table, card)
    drawn: Json = {"players": render(players, formats), "tally": _tally(table, shot)}
    if card.events[0].volley:
        drawn["volley"] = _in_brief(
            table, card, view.lay_out(card, with_hidden=True) if table.user.gm else players
        )
    if reactions := _reactions(table, card):
        drawn["reactions"] = reactions
    if apart := _apart(table, shot):
        drawn["apart"] = apart
    if card.questions:
        drawn["asking"] = True
    drawn |= view.of_sheet_actions(table, card, lambda due: _is_offered(table, due))
    if table.user.gm:
        whole = view.of_card(table, card, formats)
        # Damage to a token that has gone must not wait for ever.
        drawn["targets"] = [
            target | ({} if target["applied"] or target["id"] in table.state.sheets else {"harmed": False})
            for target in whole["targets"]
        ]
        return {name: value for name, value in whole.items() if name not in ("reactions", "due")} | drawn
    applied = card.applied
    return drawn | {
        "journal": table.journal.journal_id(),
        "card": card.number,
        "seq": card.seq,
        "status": card.status,
        "ruleset": shot.ruleset,
        "action": shot.action,
        "user": vars(card.events[0].user),
        "shooter": {"id": shot.shooter, "name": shot.card.shooter},
        "weapon": {"id": shot.weapon, "name": shot.card.weapon},
        "targets": [{"id": row.id, "name": row.name, "applied": row.id in applied} for row in shot.card.rows],
    }


def of_event(table: KeptTable, event: Event, formats: Sequence[str] | None = None) -> Json:
    card = table.card_of(event) if event.card else None
    if card and not may_see(table, card):
        # Whoever sent its command is still owed an answer.
        own = {"id": event.id} if event.user.id == table.user.id else {}
        return {"type": "event", "seq": event.seq, "kind": "hidden"} | own
    frame = view.of_event(table, event, ()) if table.user.gm else _for_a_player(table, event)
    frame = {name: value for name, value in frame.items() if name not in ("view", "reworked")}
    if isinstance(event, SheetsChanged) and table.user.gm:
        frame |= {"sheets": [sheet["id"] for sheet in event.sheets], "removed": list(event.removed)}
    if card and formats is not None:
        frame["view"] = of_card(table, card, formats)
        if later := [each for each in view.reworked_by(table, event) if may_see(table, each)]:
            frame["reworked"] = [of_card(table, each, formats) for each in later]
    elif card and "outcome" in frame:
        then = Card([earlier for earlier in card.events if earlier.seq <= event.seq])
        frame["outcome"]["card"] = render(_players_card(table, then), ("html", "text"))
    return frame


def _reactions(table: KeptTable, card: Card) -> list[Json]:
    """The viewer's own. The GM has everyone's, and is told which are a foe's."""
    return [
        each._replace(choices=choices).to_json() | ({} if sheet["side"] == PLAYERS else {"foe": True})
        for each in openings(table, card)
        if (sheet := table.state.sheets.get(each.token)) and table.viewer.owns(sheet)
        if (choices := _still_open(table, card, each, sheet))
    ]


def _still_open(table: KeptTable, card: Card, opening: Opening, sheet: Json) -> Mapping[str, Reaction]:
    """An offer was made on the sheet as it was at the shot, and its points may have gone since."""
    ruleset = table.rulesets.get(card.shot.ruleset)
    if opening.question or not ruleset or card.fired.seq == table.journal.latest:
        return opening.choices
    reading = readings.as_token(ruleset.models[role_of(card, opening.token)], sheet)
    offers = opening.choices.items()
    return {choice: offer for choice, offer in offers if can_take(table, ruleset, card, offer, reading)}


def _is_offered(table: KeptTable, due: Due) -> bool:
    sheet = table.state.sheets.get(due.token)
    return sheet is not None and due.action in readings.offered(table, sheet)


def _for_a_player(table: KeptTable, event: Event) -> Json:
    frame: Json = {"type": "event", "seq": event.seq, "id": event.id, "kind": event.kind, "at": event.at}
    frame["user"] = vars(event.user)
    frame |= {name: number for name, number in [("card", event.card), ("event", event.about)] if number}
    effects = event.effects if event.seq > table.state.setup.log_after else ()
    frame["effects"] = [effect.to_json() for effect in effects if _knows(table, table.viewer, effect.token)]
    if isinstance(event, SettingsChanged):
        frame["settings"] = event.in_force
    elif isinstance(event, TurnEnded):
        frame |= {"round": vars(event.round), "ends": event.ends}
    elif isinstance(event, Resolved | Amended):
        frame["outcome"] = _outcome(table, event.shot)
    return frame


def _outcome(table: KeptTable, shot: Shot) -> Json:
    """Without the fields that a ruleset adds, since nothing says which of those are hidden."""
    whole, ruleset = shot.outcome, table.rulesets.get(shot.ruleset)
    results = [{name: result[name] for name in PUBLIC_RESULTS} for result in whole["targets"]]
    outcome = {"jammed": whole["jammed"], "targets": results}
    if shot.on_sheet or not _knows(table, table.viewer, shot.shooter):
        return outcome
    public = [queue.name for queue in (ruleset.queues if ruleset else ()) if queue.public and queue.shooters]
    return outcome | {
        "ammo": whole["ammo"],
        "dice": {q: faces for q, faces in whole["dice"].items() if q in public},
    }


def _players_card(table: KeptTable, card: Card) -> CardView:
    """A foe's notes and working are full of its skill and ammunition, so only what it did to its targets is left."""
    viewer, shot = ANY_PLAYER if table.user.gm else table.viewer, card.shot
    known = [row.id for row in shot.card.rows if _knows(table, viewer, row.id)]
    whole = view.lay_out(card, with_hidden=table.settings.table.show_numbers, known=known)
    if shot.on_sheet or _knows(table, viewer, shot.shooter):
        return whole
    ammo = whole.ammo and "rounds left not shown"
    return whole._replace(ammo=ammo, fullness=None, choices=(), notes=(), working=())


def _in_brief(table: KeptTable, card: Card, seen: CardView) -> Json:
    """Its line in the summary of its declaration."""
    ruleset, results = table.rulesets.get(card.shot.ruleset), card.shot.outcome.get("targets", ())
    headlines = ruleset.headlines if ruleset else ()
    lines = [f"{label}: {text}" for row in seen.rows for label, text, *_ in row.lines if label in headlines]
    return {
        "id": card.events[0].volley,
        "mode": seen.mode,
        "verdict": ", ".join(row.verdict for row in seen.rows) if card.stands else seen.banners[0],
        "damage": {result["id"]: result["damage"] for result in results} if card.stands else {},
        "lines": lines if card.stands else [],
        "marks": [
            *(label for row in seen.rows for label, _ in row.conditions if card.stands),
            *(["Jammed"] if seen.jammed and card.stands else []),
            *(["Secret"] if card.secret else []),
        ],
    }


def _apart(table: KeptTable, shot: Shot) -> Json:
    """The option that says how many hexes lay between them, which anyone could count on the map."""
    ruleset = None if shot.on_sheet else table.rulesets.get(shot.ruleset)
    slots = schema.slots(ruleset.models["options"]) if ruleset else {}
    return {n: v for n, v in shot.options.items() if n in slots and slots[n].kind.from_map == "hexes"}


def _tally(table: KeptTable, shot: Shot) -> Json:
    """What a screen needs to draw the shot."""
    if shot.on_sheet:
        return {"hits": {}, "verdict": ", ".join(row.verdict for row in shot.card.rows)}
    tally: Json = {"hits": {result["id"]: result["hits"] for result in shot.outcome.get("targets", ())}}
    return tally | ({"spent": shot.card.ammo.spent} if _knows(table, table.viewer, shot.shooter) else {})


def _knows(table: KeptTable, viewer: Viewer, token: str) -> bool:
    """A sheet that has gone may have been a foe's."""
    sheet = table.state.sheets.get(token)
    return viewer.knows(sheet) if sheet else viewer.user.gm
