"""Reading a request: from JSON to the dataclasses that its ruleset works on."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from enfilade_rules import limits, schema
from enfilade_rules.kit.dice import Faces
from enfilade_rules.kit.fields import Choice, Rows
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.ruleset import ACTIONS, Ruleset

Rulesets = Mapping[str, Ruleset[Any]]

PARTS = dict.fromkeys(
    ["ruleset", "action", "shooter", "weapon", "targets", "scene", "options", "settings", "dice"]
)
ACTION = Choice("Action", ACTIONS)


class Order(NamedTuple):
    """A request that has been validated, beside the JSON that it came from."""

    ruleset: Ruleset[Any]
    action: str
    request: Any
    dice: Faces
    raw: Json


def find_ruleset(name: object, rulesets: Rulesets, path: str = "ruleset") -> Ruleset[Any]:
    if not isinstance(name, str) or name not in rulesets:
        found = "missing" if name is None else quoted(name)
        raise Refusal("invalid_request", f"{path} is {found}, but it must be {listed(rulesets)}.", path)
    return rulesets[name]


def read_request(raw: object, rulesets: Rulesets) -> Order:
    if not isinstance(raw, dict):
        raise Refusal("invalid_request", f"The request is {quoted(raw)}, but it must be a JSON object.")
    _refuse_unknown(raw, PARTS, "The request's ")
    ruleset = find_ruleset(raw.get("ruleset"), rulesets)
    action = schema.read(ACTION, raw.get("action", "attack"), "action")
    models = ruleset.models
    request = ruleset.request(
        shooter=schema.load(models["shooter"], _required(raw, "shooter"), "shooter"),
        weapon=schema.load(models["weapon"], _required(raw, "weapon"), "weapon"),
        targets=read_targets(ruleset, raw.get("targets", [])),
        scene=_optional(models["scene"], raw.get("scene", {}), "scene"),
        options=schema.load(models["options"], raw.get("options", {}), "options", partial=action != "attack"),
        settings=_optional(models["settings"], raw.get("settings", {}), "settings"),
    )
    if action == "attack" and not request.targets:
        raise Refusal(
            "invalid_request", "targets is empty, but an attack needs at least one target.", "targets"
        )
    return Order(ruleset, action, request, read_faces(ruleset, raw.get("dice", {})), raw)


def read_targets(ruleset: Ruleset[Any], raw: object) -> tuple[Any, ...]:
    targets: tuple[Any, ...] = schema.read(_targets_kind(ruleset), raw, "targets")
    return targets


def read_faces(ruleset: Ruleset[Any], raw: object) -> Faces:
    """Checks only the shape: whether a face is possible depends on the die that the rules ask for."""
    if not isinstance(raw, dict):
        raise Refusal(
            "invalid_request", f"dice is {quoted(raw)}, but it must be an object of queues.", "dice"
        )
    if raw:
        _refuse_unknown(raw, {queue.name: queue for queue in ruleset.queues}, "The dice queue ")
    return {queue: _whole_faces(queue, faces) for queue, faces in raw.items()}


def _whole_faces(queue: str, faces: object) -> list[int]:
    if isinstance(faces, list) and len(faces) <= limits.FACES_IN_QUEUE:
        whole = [int(face) if isinstance(face, float) and face.is_integer() else face for face in faces]
        if all(type(face) is int for face in whole):
            return whole
    raise Refusal(
        "invalid_request",
        f"dice.{queue} is {quoted(faces)}, but it must be a list of up to "
        f"{limits.FACES_IN_QUEUE} whole numbers.",
        f"dice.{queue}",
    )


def _refuse_unknown(raw: Json, known: Mapping[str, object], whose: str) -> None:
    for name in raw:
        if name not in known:
            raise Refusal("invalid_request", f"{whose}{quoted(name)} {schema.unknown_field(name, known)}")


def _required(raw: Json, part: str) -> object:
    if part not in raw:
        raise Refusal(
            "invalid_request", f"{part} is missing. It must be an object with an id and a name.", part
        )
    return raw[part]


def _optional(model: type, raw: object, path: str) -> object:
    return _defaults(model, path) if raw == {} else schema.load(model, raw, path)


@cache
def _defaults(model: type, path: str) -> object:
    return schema.load(model, {}, path)


@cache
def _targets_kind(ruleset: Ruleset[Any]) -> Rows:
    return Rows("Targets", ruleset.models["target"], limits.TARGETS)
