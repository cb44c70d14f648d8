"""What the desk or a script asks of a table's host, as the frame that does it at a kept table."""

from enfilade_bridge.engine.commands import User
from enfilade_bridge.engine.kept.table import KeptTable
from enfilade_rules import schema
from enfilade_rules.kit.fields import Choice
from enfilade_rules.refusal import Json, Refusal

VERBS = (
    *("act", "declare", "perform", "approve", "decline", "react"),
    *("apply", "apply_all", "amend", "undo", "restore", "settings"),
    *("describe", "odds", "forecast", "card", "import", "check"),
)
VERB = Choice("Do", {verb: verb for verb in VERBS})
RENAMED = {"cards": "events", "card": "event", "shots": "attacks"}


def frame_of(table: KeptTable, user: User, intent: Json) -> tuple[str, Json]:
    """Its type, and its other fields."""
    if not user.gm:
        raise Refusal("forbidden", "At this table a player acts through their own link. Ask the GM for one.")
    verb = schema.read(VERB, intent.get("do"), "intent.do")
    if intent.get("journal") not in (None, table.journal.journal_id()):
        raise Refusal("conflict", "That card is from another journal, so it cannot be changed here.")
    dropped = ("do", "journal", "action") if verb in ("declare", "forecast") else ("do", "journal")
    return verb, {
        RENAMED.get(name, name): value
        for name, value in intent.items()
        if name not in dropped and value is not None
    }
