"""Each command of play, as the one that a host would send with a reading of the sheets."""

from collections.abc import Callable

from msgspec.structs import replace

from enfilade_bridge.engine import actions, commands, reactions, review, rounds, sheet_actions
from enfilade_bridge.engine import decide as hosted
from enfilade_bridge.engine.amend import amend as amend_card
from enfilade_bridge.engine.amend import with_changes
from enfilade_bridge.engine.card import Card
from enfilade_bridge.engine.events import Answered, Combat, Event, Held, Resolved, SetupChanged
from enfilade_bridge.engine.kept import commands as kept
from enfilade_bridge.engine.kept import readings
from enfilade_bridge.engine.kept.state import PLAYERS
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_bridge.engine.table import Table
from enfilade_rules import schema
from enfilade_rules.kit.dice import AmendedDice, PlayersDice
from enfilade_rules.kit.outcome import Line
from enfilade_rules.refusal import Json, Refusal, listed
from enfilade_rules.request import find_ruleset
from enfilade_rules.ruleset import ATTACK


def act(table: KeptTable, frame: kept.Act) -> list[Event]:
    shooter = table.own_sheet(frame.shooter, "shooter")
    request = readings.request(table, shooter, frame.action, frame)
    secret = frame.secret or _follows_a_secret(table, frame, shooter)
    command = commands.Act(
        **_now(table, frame),
        round=readings.round_of(table),
        request=request,
        secret=secret,
        owned=readings.players(table),
    )
    [event] = actions.act(table, command)
    return [_with_dice(table, event, frame.dice)]


def declare(table: KeptTable, frame: kept.Declare) -> list[Event]:
    shooter = table.own_sheet(frame.shooter, "shooter")
    attacks = [schema.load(kept.Attack, raw, f"attacks[{place}]") for place, raw in enumerate(frame.attacks)]
    command = commands.Declare(
        **_now(table, frame),
        round=readings.round_of(table),
        requests=[readings.request(table, shooter, ATTACK, attack) for attack in attacks],
        secret=frame.secret,
        owned=readings.players(table),
    )
    events = actions.declare(table, command)
    return [_with_dice(table, event, attack.dice) for event, attack in zip(events, attacks, strict=True)]


def perform(table: KeptTable, frame: kept.Perform) -> list[Event]:
    sheets = [table.own_sheet(target, "targets") for target in frame.targets]
    ruleset = find_ruleset(frame.ruleset or sheets[0]["ruleset"], table.rulesets)
    if other := next((sheet for sheet in sheets if sheet["ruleset"] != ruleset.name), None):
        raise Refusal(
            "not_allowed", f"{other['name']} is not played under {ruleset.label}. Take it by itself."
        )
    if frame.event is not None:
        _card(table, kept.Review(id=frame.id, event=frame.event), "answered")
    request: Json = {"ruleset": ruleset.name, "action": frame.action, "options": frame.options}
    request["targets"] = readings.targets(table, ruleset, frame.targets)
    request |= {"dice": frame.dice} if frame.dice else {}
    command = commands.Perform(**_now(table, frame), request=request, event=frame.event, secret=frame.secret)
    [event] = sheet_actions.perform(table, command)
    # No request holds a target's weapons, and an undo must know which of them were jammed.
    landings = {
        token: replace(landing, weapons=readings.weapons(table, ruleset, token, landing.effects))
        for token, landing in event.landings.items()
    }
    return [_with_dice(table, replace(event, landings=landings), frame.dice)]


def approve(table: KeptTable, frame: kept.Revise) -> list[Event]:
    _card(table, frame, "approved")
    card = review.card_to_review(table, frame.event, "approved", status="waiting")
    shot, sheets = card.shot, table.state.sheets
    names = _names(card)
    if gone := [name for token, name in names.items() if token not in (*sheets, readings.NOBODY["id"])]:
        raise Refusal("conflict", f"That attack cannot be made without {listed(gone, 'and')}. Decline it.")
    entered = card.version.dice if isinstance(card.version, Held) else {}
    if entered:
        # An answer may have changed how many dice the attack takes.
        table.dice = AmendedDice if isinstance(card.version, Answered) else PlayersDice
    attack = kept.Attack(
        weapon=shot.weapon,
        targets=list(shot.targets),
        options=with_changes(shot.options, frame.options),
        dice={**entered, **frame.dice},
    )
    request = readings.request(table, sheets[shot.shooter], shot.action, attack)
    command = commands.Approve(
        **_now(table, frame), event=frame.event, request=request, round=readings.round_of(table)
    )
    [event] = actions.approve(table, command)
    return [_with_dice(table, event, frame.dice)]


def decline(table: KeptTable, frame: kept.Decline) -> list[Event]:
    return actions.decline(
        table, commands.Decline(**_now(table, frame), event=frame.event, reason=frame.reason)
    )


def react(table: KeptTable, frame: kept.React) -> list[Event]:
    table.own_sheet(frame.token, "token")
    request = readings.of_card(table, _card(table, frame, "reacted to"))
    choice: Json = {"event": frame.event, "token": frame.token, "choice": frame.choice}
    return reactions.react(
        table, commands.React(**_now(table, frame) | choice, request=request, round=readings.round_of(table))
    )


def apply(table: KeptTable, frame: kept.Apply) -> list[Event]:
    """A target that has gone does not keep the damage from the others."""
    card = _card(table, frame, "applied")
    chosen = list(card.shot.targets) if frame.targets is None else frame.targets
    targets = readings.targets(table, review.ruleset_of(table, card, "applied"), chosen)
    if not targets:
        raise Refusal("conflict", "None of those targets is on the table, so there is nothing to apply.")
    return review.apply(table, commands.Apply(**_now(table, frame), event=frame.event, targets=targets))


def apply_all(table: KeptTable, frame: kept.ApplyAll) -> list[Event]:
    cards = []
    for event in frame.events:
        card = _card(table, kept.Review(id=frame.id, event=event), "applied")
        ruleset = review.ruleset_of(table, card, "applied")
        cards.append({"event": event, "targets": readings.targets(table, ruleset, card.shot.targets)})
    return review.apply_all(table, commands.ApplyAll(**_now(table, frame), cards=cards))


def amend(table: KeptTable, frame: kept.Revise) -> list[Event]:
    card = _card(table, frame, "amended")
    request = readings.of_card(table, card)
    command = commands.Amend(
        **_now(table, frame), event=frame.event, request=request, options=frame.options, dice=frame.dice
    )
    return [_naming_the_gone(table, card, event) for event in amend_card(table, command)]


def undo(table: KeptTable, frame: kept.Review) -> list[Event]:
    return _correct(table, frame, review.undo, "undone")


def restore(table: KeptTable, frame: kept.Review) -> list[Event]:
    return _correct(table, frame, review.restore, "restored")


def change_settings(table: KeptTable, frame: kept.ChangeSettings) -> list[Event]:
    return hosted.change_settings(
        table, commands.ChangeSettings(id=frame.id, user=table.user, settings=frame.settings)
    )


def start_combat(table: KeptTable, frame: commands.Frame) -> list[Event]:
    if table.state.setup.combat:
        raise Refusal("conflict", "A combat has already begun.")
    header = table.header(frame)
    setup = replace(table.state.setup, combat=Combat(f"combat-{header['seq']}", 1, PLAYERS))
    return [SetupChanged(**header, setup=setup, remarks=[Line("Table", "A combat begins.")])]


def end_turn(table: KeptTable, frame: kept.EndTurn) -> list[Event]:
    round = readings.round_of(table)
    if round is None or table.state.setup.combat != Combat(**vars(frame.turn)):
        raise Refusal("conflict", "That turn has already ended.")
    ends = "round" if frame.ends == "turn" and frame.turn.turn != PLAYERS else frame.ends
    command = commands.EndTurn(
        **_now(table, frame), round=round, ends=ends, combatants=readings.combatants(table)
    )
    return rounds.end_turn(table, command)


def _now(table: KeptTable, frame: commands.Frame) -> Json:
    """Kept sheets have seen every event."""
    return {"id": frame.id, "user": table.user, "seen": table.journal.latest}


def _card(table: KeptTable, frame: kept.Review, verb: str) -> Card:
    card = table.card_of(table.event(frame.event))
    if card.number <= table.state.setup.log_after:
        raise Refusal("conflict", f"That card is from an earlier scene, so it cannot be {verb} now.")
    return card


def _correct(
    table: KeptTable, frame: kept.Review, run: Callable[[Table, commands.Correct], list[Event]], verb: str
) -> list[Event]:
    card = _card(table, frame, verb)
    request = readings.of_card(table, card)
    events = run(table, commands.Correct(**_now(table, frame), event=frame.event, request=request))
    return [_naming_the_gone(table, card, event) for event in events]


def _naming_the_gone(table: KeptTable, card: Card, event: Event) -> Event:
    """A card must not claim to have changed a sheet or a weapon that has been removed."""
    gone = []
    for effect in event.effects:
        if (sheet := table.state.sheets.get(effect.token)) is None:
            gone.append(_names(card).get(effect.token, "A token"))
        elif effect.weapon and all(weapon["id"] != effect.weapon for weapon in sheet["weapons"]):
            # A sheet action has no weapon of its own, but may change its target's.
            changed = (
                card.landed_in[effect.token].landings[effect.token].weapons if card.shot.on_sheet else {}
            )
            gone.append(changed[effect.weapon]["name"] if effect.weapon in changed else card.shot.card.weapon)
    remarks = [Line("Not changed", f"{name} is no longer on the table.") for name in dict.fromkeys(gone)]
    return replace(event, remarks=[*event.remarks, *remarks])


def _names(card: Card) -> dict[str, str]:
    return {card.shot.shooter: card.shot.card.shooter} | {row.id: row.name for row in card.shot.card.rows}


def _with_dice(table: KeptTable, event: Event, dice: Json) -> Event:
    """The card says who entered them, and an attack that is held keeps them."""
    if not any(dice.values()):
        return event
    event = replace(event, remarks=[*event.remarks, Line("Dice entered by", table.user.name)])
    return replace(event, dice=dice) if isinstance(event, Held) else event


def _follows_a_secret(table: KeptTable, frame: kept.Act, shooter: Json) -> bool:
    """Reloading or clearing a weapon would tell that it had been fired."""
    action = table.rulesets[shooter["ruleset"]].action.get(frame.action)
    if not (table.user.gm and action and action.upkeep):
        return False
    for event in table.journal.history_backwards(frame.shooter):
        if event.seq <= table.state.setup.log_after:
            break
        used = isinstance(event, Resolved) and (event.shot.shooter, event.shot.weapon)
        if used == (frame.shooter, frame.weapon) and (card := table.card_of(event)).stands:
            return card.secret
    return False
