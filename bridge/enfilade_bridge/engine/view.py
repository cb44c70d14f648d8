"""What a viewer is sent of an event, a card, a description, a request for odds or a refusal.

All that is hidden from players is removed here, or at a kept table in `kept/view.py`.
"""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence

from enfilade_bridge import limits
from enfilade_bridge.cards.data import CardData, CardLine
from enfilade_bridge.cards.layout import CardView, RowView, Status, ammo_in_words, fullness
from enfilade_bridge.cards.render import render
from enfilade_bridge.engine import applied_dice
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.commands import User
from enfilade_bridge.engine.events import (
    Amended,
    Correction,
    Event,
    Held,
    Landing,
    Resolved,
    Restored,
    SettingsChanged,
    TurnEnded,
)
from enfilade_bridge.engine.openings import openings
from enfilade_bridge.engine.sheet_actions import Due, answered_by, due_from
from enfilade_bridge.engine.table import Table
from enfilade_rules import schema
from enfilade_rules.kit.outcome import is_hidden
from enfilade_rules.refusal import Json, Refusal, listed
from enfilade_rules.request import ParsedRequest

STATUS_BANNERS = {"waiting": "Waiting for the GM", "declined": "Declined by the GM", "undone": "Undone"}
FOES_FIELD = re.compile(r"(targets|scene)\b(?!\[\d+\]\.id$)")
"""A target's id is the player's own choice."""
BLIND_TO_SKILLS = "Targets' skills are hidden, so these odds assume {}."
FOES_SHEET = (
    "A target's sheet has a value that the rules cannot use. Nothing was spent. The GM can correct it."
)


def of_event(table: Table, event: Event, formats: Sequence[str] | None = None) -> Json:
    """Its frame. With `formats` its card travels with it, and without them its outcome has the players' card."""
    frame: Json = {"type": "event", "seq": event.seq, "id": event.id, "kind": event.kind, "at": event.at}
    frame["user"] = vars(event.user)
    if event.card:
        frame["card"] = event.card
    frame["effects"] = [effect.to_json() for effect in event.effects]
    if event.about is not None:
        frame["event"] = event.about
    if isinstance(event, SettingsChanged):
        return frame | {"settings": event.in_force}
    if isinstance(event, TurnEnded):
        frame |= {"round": vars(event.round), "ends": event.ends}
    if event.reaction:
        frame["reaction"] = {"token": event.reaction.token, "label": event.reaction.label}
    if not isinstance(event, Held | Resolved):
        frame["notes"] = notes_of(event)
    if isinstance(event, Resolved | Amended):
        frame |= _result(event, drawn=formats is None)
    elif event.landings or isinstance(event, Restored):
        landings = event.relanded if isinstance(event, Restored) else event.landings
        frame["applied"] = [token for token, landing in landings.items() if landing.effects or landing.lines]
    if event.card and formats is not None:
        frame["view"] = of_card(table, table.card_of(event), formats)
        if later := reworked_by(table, event):
            frame["reworked"] = [of_card(table, card, formats) for card in later]
    return frame


def reworked_by(table: Table, event: Event) -> list[Card]:
    """The latest of the other cards that it made read otherwise."""
    numbers = sorted(event.reworked) if isinstance(event, Correction) else []
    return [table.card_of(table.event(number)) for number in numbers[-limits.PAGE_CARDS :]]


def notes_of(event: Event) -> list[str]:
    """Sentences for the GM. What an approval changed is on its card alone."""
    chosen = [f"{event.reaction.name}: {event.reaction.label}."] if event.reaction else []
    return chosen + [str(text) for _, text, _, _ in event.remarks if not isinstance(event, Resolved)]


def of_card(
    table: Table, card: Card, formats: Sequence[str], user: User | None = None, owned: Sequence[str] = ()
) -> Json:
    """With no `user`, the asker is trusted as the GM is. `owned` are a player's tokens."""
    shot, applied, player = card.shot, card.applied, user is not None and not user.gm
    if player and card.secret:
        raise Refusal("forbidden", "That card is for the GM alone.")

    def drawn(*, with_hidden: bool) -> Json:
        return render(lay_out(card, with_hidden=with_hidden), formats)

    public = {
        "journal": table.journal.journal_id(),
        "card": card.number,
        "seq": card.seq,
        "status": card.status,
        "players": drawn(with_hidden=table.settings.table.show_numbers) if formats else {},
    }
    if mine := [each.to_json() for each in openings(table, card) if not player or each.token in owned]:
        public["reactions"] = mine
    public |= of_sheet_actions(table, card, lambda due: not player or due.token in owned)
    if player:
        return public

    def named(token: str, name: str) -> Json:
        return {"id": token, "name": name} | (
            {"sheet": card.sheet_ids[token]} if token in card.sheet_ids else {}
        )

    ruleset = table.rulesets.get(shot.ruleset)
    faces = shot.outcome.get("dice", {}) | applied_dice.faces_of(card)
    dice = {
        **shot.dice,
        **{q: [f"d{die.sides}" for die in late] for q, late in applied_dice.of(card).items()},
    }
    return public | {
        "secret": card.secret,
        "ruleset": shot.ruleset,
        "action": shot.action,
        "user": vars(card.events[0].user),
        "shooter": named(shot.shooter, shot.card.shooter),
        "weapon": {"id": shot.weapon, "name": shot.card.weapon},
        "options": shot.options,
        "firer": {
            part: {name: sheet[name] for name in names if name in sheet}
            for part, names in (ruleset.options_turn_on.items() if ruleset else ())
            if (sheet := shot.request.get(part))
        },
        "targets": [
            named(row.id, row.name) | {"harmed": row.id in shot.strikes, "applied": row.id in applied}
            for row in shot.card.rows
        ],
        "dice": [
            {
                "queue": q.name,
                "label": q.label,
                "public": q.public,
                "faces": faces[q.name],
                "dice": dice[q.name],
            }
            for q in (ruleset.queues_of(shot.action) if ruleset else ())
            if q.name in faces
        ],
        "gm": drawn(with_hidden=True) if formats else {},
    }


def of_sheet_actions(table: Table, card: Card, is_theirs: Callable[[Due], bool]) -> Json:
    """What a card's view says of sheet actions, if anything."""
    fields = {
        "sheet_action": card.shot.on_sheet,
        "answers": answered_by(table, card),
        "due": [due._asdict() for due in due_from(table, card) if is_theirs(due)],
    }
    return {name: value for name, value in fields.items() if value}


def lay_out(card: Card, *, with_hidden: bool, known: Container[str] | None = None) -> CardView:
    """With `known`, those targets' rows are whole, and the skills of any other are among what is hidden."""
    landings = {token: card.landings[token] for token in card.applied}
    marks = {"secret": card.secret, "amended": card.amended}
    laid_out = _laid_out(
        card.shot.card, card.remarks, landings, card.status, with_hidden=with_hidden, known=known, **marks
    )
    return _with_answers(laid_out, card) if card.status == "waiting" else laid_out


def _with_answers(waiting: CardView, card: Card) -> CardView:
    """It says whom it waits for, and what each of the others chose."""
    asked = [question.token for question in card.questions]
    answers = {event.reaction.token: event.reaction.label for event in card.events if event.reaction}
    rows = [
        row._replace(verdict=answers.get(data.id, ""))
        for row, data in zip(waiting.rows, card.shot.card.rows, strict=True)
    ]
    banners = [f"Waiting for {listed(map(card.name_of, asked), 'and')}"] if asked else waiting.banners
    return waiting._replace(rows=rows, banners=banners)


def outcome_card(
    data: CardData, remarks: Sequence[CardLine] = (), *, with_hidden: bool = False, **marks: bool
) -> Json:
    """The `card` of an outcome."""
    return render(
        _laid_out(data, remarks, {}, "resolved", with_hidden=with_hidden, known=None, **marks),
        ("html", "text"),
    )


def of_description(description: Json, user: User | None) -> Json:
    """A ready scene holds its foes' numbers, and a plug-in's fault may name the GM's files."""
    if user is None or user.gm:
        return description
    return description | {"rulesets": [each | {"cast": []} for each in description["rulesets"]], "faults": []}


def of_odds_request(table: Table, parsed: ParsedRequest, user: User) -> tuple[Json, Json]:
    """The request to work on, and what the reply must say of the hidden numbers that it is blind to.

    A player's odds never have those numbers in their sums, so nothing in them can give one away.
    """
    if user.gm or table.settings.table.show_numbers:
        return parsed.raw, {"before_armour": False}
    ruleset, slots = parsed.ruleset, schema.slots(parsed.ruleset.models["target"])
    skills = _skills(ruleset.models["target"]) if table.hides_skills else []
    skilled = [name for name, model in ruleset.scene_tokens.items() if table.hides_skills and _skills(model)]
    targets = [
        {name: value for name, value in target.items() if not (slots[name].kind.hidden or name in skills)}
        for target in parsed.raw.get("targets", ())
    ]
    unseen = {*skilled, *map(ruleset.scene_rows.get, skilled)}
    scene = {name: value for name, value in parsed.raw.get("scene", {}).items() if name not in unseen}
    described = ruleset.description["fields"]
    assumed = [f"{f['label']} {f.get('default')}" for f in described["target"] if f["name"] in skills]
    assumed += [f"no {f['label']}" for f in described["scene"] if f["name"] in skilled]
    note = {"note": BLIND_TO_SKILLS.format(listed(assumed, "and"))} if assumed else {}
    return parsed.raw | {"targets": targets, "scene": scene}, {"before_armour": True} | note


def _skills(model: type) -> list[str]:
    return [name for name, slot in schema.slots(model).items() if slot.kind.skill]


def of_refusal(refusal: Refusal, user: User | None) -> Refusal:
    if user and not user.gm and refusal.quotes_value and FOES_FIELD.match(refusal.field or ""):
        return Refusal(refusal.code, FOES_SHEET, refusal.field)
    return refusal


def _result(event: Resolved | Amended, *, drawn: bool) -> Json:
    shot, amended = event.shot, isinstance(event, Amended) and not event.reaction
    landed = [*(event.relanded if isinstance(event, Amended) else ()), *event.landings]
    outcome = shot.outcome
    if not drawn:
        outcome = {name: value for name, value in outcome.items() if name != "card"}
    elif not event.legacy:
        marks = {"secret": event.secret, "amended": amended}
        outcome = outcome | {
            "card": outcome_card(shot.card, event.remarks, with_hidden=shot.shows_numbers, **marks)
        }
    result = {"applied": [token for token in landed if token in shot.strikes], "outcome": outcome}
    return result | {"secret": True} if event.secret else result


def _laid_out(
    data: CardData,
    remarks: Sequence[CardLine],
    landings: Mapping[str, Landing],
    status: Status,
    *,
    with_hidden: bool,
    known: Container[str] | None,
    secret: bool = False,
    amended: bool = False,
) -> CardView:
    def shown(lines: Iterable[CardLine], about: str = "") -> list[CardLine]:
        whole = with_hidden or about in (known or ())
        return [line for line in lines if whole or not is_hidden(line[3], skills=known is not None)]

    rows = []
    for row in data.rows:
        landing = landings.get(row.id)
        verdict, conditions, harm = row.verdict, row.conditions, row.harm
        if landing:
            verdict, conditions, harm = landing.verdict or verdict, landing.conditions, landing.lines
        lines = shown([*row.lines, *harm], row.id)
        rows.append(RowView(row.name, verdict, row.hit, conditions, lines, landing is not None))
    banners = {
        STATUS_BANNERS.get(status, ""): status != "resolved",
        "Secret": secret,
        "Amended by the GM": amended,
        "Dice entered by hand": data.by_hand,
    }
    return CardView(
        status=status,
        shooter=data.shooter,
        weapon=data.weapon,
        mode=data.mode,
        ammo=ammo_in_words(data.ammo),
        fullness=fullness(data.ammo),
        jammed=data.jammed,
        banners=[banner for banner, on in banners.items() if on],
        rows=rows,
        choices=shown(data.choices),
        notes=shown([*data.notes, *remarks]),
        working=shown(data.working),
    )
