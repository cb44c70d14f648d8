"""A Foundry world's documents, and the checks that Foundry's server makes before it changes one.

Every record is kept under its UUID. An unlinked token's actor is a delta at `Scene.s.Token.t.Actor.a`, laid
over `Actor.a`; its items are copied beneath it when first changed, and a deleted one leaves a None.
"""

import copy
import re

OWNER = 3
GM_ROLES = (3, 4)
FLAG_SCOPES = {"core", "world", "enfilade"}
FIELDS = {
    "Actor": {"name", "type", "system", "flags", "ownership"},
    "Item": {"name", "img", "type", "system", "flags"},
    "ActiveEffect": {"name", "img", "statuses", "changes", "disabled", "flags"},
    "Token": {"name", "actorId", "actorLink", "x", "y", "rotation", "hidden", "flags"},
    "ChatMessage": {"author", "content", "speaker", "whisper", "blind", "rolls", "sound", "flags"},
    "Macro": {"author", "name", "type", "command", "img", "ownership", "flags"},
    "Combat": {"round", "turn", "combatants", "flags"},
    "User": {"name", "role", "character", "hotbar", "flags"},
    "Setting": {"value"},
}


class Refusal(Exception):
    pass


def merged(base, changes):
    """Foundry's update: objects are merged key by key, and everything else, lists too, is replaced."""
    result = copy.deepcopy(base)
    for key, value in changes.items():
        if key.startswith(("-=", "==")):
            raise Refusal(f"{key} is spelt differently in versions 13 and 14")
        both = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if both else copy.deepcopy(value)
    return result


def check_schema(system, changes, path="system"):
    """A data model drops an unknown field in silence. Here that is a failure."""
    for key, value in changes.items():
        if key not in system:
            raise Refusal(f"{path}.{key} is not in this document's data model")
        if isinstance(system[key], dict) != isinstance(value, dict):
            raise Refusal(f"{path}.{key} cannot be {value!r}")
        if isinstance(value, dict):
            check_schema(system[key], value, f"{path}.{key}")


def kind_of(uuid):
    return uuid.split(".")[-2]


def inherited(uuid):
    """For something in an unlinked token's actor, the same thing in the actor that it was copied from."""
    found = re.match(r"Scene\.\w+\.Token\.\w+\.(Actor\..+)", uuid)
    return found and found[1]


class Database:
    def __init__(self, records, system):
        """A system with `"models": False` has only a template, and stores whatever it is sent."""
        self.system = system
        self.records = copy.deepcopy(records)

    def get(self, uuid):
        base = inherited(uuid)
        if not base:
            return self.records.get(uuid)
        if ".".join(uuid.split(".")[:4]) not in self.records:
            return None
        if kind_of(uuid) == "Actor":
            return merged(self.records[base], self.records.get(uuid, {}))
        return self.records.get(uuid, self.records.get(base))

    def all(self, kind):
        return [record for uuid, record in list(self.records.items()) if record and kind_of(uuid) == kind]

    def change(self, user, action, uuid, data):
        """Makes one change as that user, and returns the record as it is now stored."""
        before = self.get(uuid)
        if (before is None) != (action == "create"):
            raise Refusal(f"{uuid} {'already exists' if before else 'does not exist'}")
        if not self._may(user, action, uuid, before or data):
            raise Refusal(f"User {user} lacks permission to {action} {uuid}")
        if action == "delete":
            self.records[uuid] = None
            if not inherited(uuid):
                del self.records[uuid]
            return None
        self._validate(uuid, before, data)
        is_delta = inherited(uuid) and kind_of(uuid) == "Actor"
        self.records[uuid] = merged(self.records.get(uuid, {}) if is_delta else before or {}, data)
        return self.records[uuid]

    def _validate(self, uuid, before, data):
        kind = kind_of(uuid)
        if not before and kind != "Setting" and not re.fullmatch(r"[A-Za-z0-9]{16}", uuid.split(".")[-1]):
            raise Refusal(f"{uuid} needs an id of 16 letters and digits")
        if unknown := set(data) - FIELDS[kind]:
            raise Refusal(f"A {kind} has no field {unknown}")
        if unknown := set(data.get("flags", {})) - FLAG_SCOPES - {self.system["id"]}:
            raise Refusal(f"Flag scope {unknown} is not valid or not currently active")
        if before and "system" in data and self.system.get("models", True):
            check_schema(before["system"], data["system"])

    def _may(self, user, action, uuid, record):
        if self.records[f"User.{user}"]["role"] in GM_ROLES:
            return True
        kind = kind_of(uuid)
        if kind in ("ChatMessage", "Macro"):
            return record["author"] == user
        if kind == "User":
            return action == "update" and uuid == f"User.{user}"
        if kind == "Token":
            return action == "update" and self._owns(user, record["actorId"])
        actor = re.search(r"Actor\.(\w+)", uuid)
        return bool(actor) and self._owns(user, actor[1])

    def _owns(self, user, actor):
        return self.records[f"Actor.{actor}"]["ownership"].get(user) == OWNER
