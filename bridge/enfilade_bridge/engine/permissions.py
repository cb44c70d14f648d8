"""What only the GM may do."""

from typing import Any

from enfilade_bridge.engine.commands import User
from enfilade_bridge.engine.table import Table
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import ParsedRequest
from enfilade_rules.ruleset import Ruleset

OPEN_TO_PLAYERS = ("request", "act", "declare", "perform", "react", "recount")
DEEDS = {
    "approve": "approve an attack",
    "decline": "decline an attack",
    "apply": "apply damage",
    "apply_all": "apply damage",
    "amend": "amend an attack",
    "restore": "restore a card",
    "settings": "change the settings",
    "end_turn": "end a turn",
    "start_combat": "start a combat",
    "put_sheet": "change a sheet",
    "put_sheets": "change a sheet",
    "remove_sheet": "remove a sheet",
    "set_scene": "set the scene",
    "set_table": "change the table",
    "import_table": "import a table",
    "move_in": "move a scene in",
}


def check_command(name: str, user: User, *, secret: bool) -> None:
    if user.gm:
        return
    if name not in OPEN_TO_PLAYERS:
        raise Refusal("forbidden", f"Only the GM may {DEEDS.get(name, name)}.")
    if secret:
        raise Refusal("forbidden", "Only the GM may attack in secret.")


def check_request(table: Table, user: User, raw: Json) -> None:
    if user.gm:
        return
    for part in ("dice", "settings"):
        if part in raw and not (part == "dice" and table.players_dice):
            raise Refusal("forbidden", f"Only the GM may send {part} with a request. Leave {part} out.")


def check_action(user: User, parsed: ParsedRequest) -> None:
    if user.gm:
        return
    if parsed.action.gm_only:
        raise Refusal("forbidden", parsed.action.gm_only)
    if parsed.action is parsed.ruleset.sheet_action.get(parsed.action.name):
        return
    check_options(user, parsed.ruleset, parsed.raw.get("options", {}), "options")
    # Being told how many faces it takes would give away a foe's number.
    for queue in parsed.ruleset.queues:
        if queue.name in parsed.dice and not queue.shooters:
            message = f"{queue.label} is not the shooter's roll, so only the GM may enter it."
            raise Refusal("forbidden", message, f"dice.{queue.name}")


def check_options(user: User, ruleset: Ruleset[Any], options: Json, path: str) -> None:
    for name, slot in ruleset.reaction_options.items():
        if not user.gm and options.get(name) not in (slot.default, None, [], ()):
            message = f"{slot.kind.label} is chosen on the card, by whoever it concerns. Leave it out."
            raise Refusal("forbidden", message, f"{path}.{name}")
