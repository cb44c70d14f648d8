"""What only the GM may do."""

from enfilade_bridge.engine.commands import Command, User
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.ruleset import Action

OPEN_TO_PLAYERS = ("request", "declare")
DEEDS = {
    "approve": "approve an attack",
    "decline": "decline an attack",
    "apply": "apply damage",
    "amend": "amend an attack",
    "restore": "restore a card",
    "settings": "change the settings",
    "end_turn": "end a turn",
}


def check_command(name: str, command: Command) -> None:
    if command.user.gm:
        return
    if name not in OPEN_TO_PLAYERS:
        raise Refusal("forbidden", f"Only the GM may {DEEDS.get(name, name)}.")
    if getattr(command, "secret", False):
        raise Refusal("forbidden", "Only the GM may attack in secret.")


def check_request(user: User, raw: Json) -> None:
    for part in ("dice", "settings"):
        if part in raw and not user.gm:
            raise Refusal("forbidden", f"Only the GM may send {part} with a request. Leave {part} out.")


def check_action(user: User, action: Action) -> None:
    if action.gm_only and not user.gm:
        raise Refusal("forbidden", action.gm_only)
