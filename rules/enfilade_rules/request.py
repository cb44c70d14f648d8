"""Reading a request: from JSON to the dataclasses that its ruleset works on."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from enfilade_rules import limits, schema
from enfilade_rules.kit.dice import Faces
from enfilade_rules.kit.fields import Rows
from enfilade_rules.kit.sheet_actions import SheetAction
from enfilade_rules.refusal import Json, Refusal, listed, quoted
from enfilade_rules.ruleset import ATTACK, UPKEEP, Action, Ruleset

Rulesets = Mapping[str, Ruleset[Any]]

PARTS = dict.fromkeys(
    ["ruleset", "action", "shooter", "weapon", "targets", "scene", "options", "settings", "dice"]
)


class SheetRequest(NamedTuple):
    """A sheet action's request, which has no shooter and no weapon."""

    targets: tuple[Any, ...]
    options: Any
    settings: Any


class ParsedRequest(NamedTuple):
    """A request that has been validated, beside the JSON that it came from."""

    ruleset: Ruleset[Any]
    action: Action | SheetAction
    request: Any
    dice: Faces
    raw: Json


def find_ruleset(name: object, rulesets: Rulesets, path: str = "ruleset") -> Ruleset[Any]:
    if not isinstance(name, str) or name not in rulesets:
        found = "missing" if name is None else quoted(name)
        complaint = f"is {found}, but it must be {listed(rulesets)}."
        raise Refusal("invalid_request", f"{path} {complaint}", path, f"The ruleset {complaint}")
    return rulesets[name]


def read_request(raw: object, rulesets: Rulesets) -> ParsedRequest:
    if not isinstance(raw, dict):
        raise Refusal("invalid_request", f"The request is {quoted(raw)}, but it must be a JSON object.")
    _refuse_unknown(raw, PARTS, "The request's ")
    ruleset = find_ruleset(raw.get("ruleset"), rulesets)
    action = _find_action(ruleset, raw.get("action", ATTACK))
    if isinstance(action, SheetAction):
        faces = read_faces(ruleset, raw.get("dice", {}), action.name)
        return ParsedRequest(ruleset, action, _read_sheet_request(ruleset, action, raw), faces, raw)
    models = ruleset.models
    request = ruleset.request(
        shooter=schema.load(models["shooter"], _required(raw, "shooter"), "shooter"),
        weapon=schema.load(models["weapon"], _required(raw, "weapon"), "weapon"),
        targets=read_targets(ruleset, raw.get("targets", [])),
        scene=_optional(models["scene"], raw, "scene"),
        options=schema.load(models["options"], raw.get("options", {}), "options", partial=not action.aimed),
        settings=_optional(models["settings"], raw, "settings"),
    )
    if action.aimed and not request.targets:
        message = "targets is empty, but an attack needs at least one target."
        raise Refusal("invalid_request", message, "targets", "An attack needs at least one target.")
    return ParsedRequest(ruleset, action, request, read_faces(ruleset, raw.get("dice", {})), raw)


def with_options(parsed: ParsedRequest, options: Json) -> ParsedRequest:
    """The same attack, without reading its sheets again."""
    loaded: object = schema.load(
        parsed.ruleset.models["options"], options, "options", partial=not parsed.action.aimed
    )
    return parsed._replace(
        request=replace(parsed.request, options=loaded), raw=parsed.raw | {"options": options}
    )


def spelt_out(ruleset: Ruleset[Any], raw: Json) -> Json:
    """A valid request with every default filled in, and no dice: what the journal keeps."""
    models, whole = ruleset.models, {"ruleset": ruleset.name, "action": raw.get("action", ATTACK)}
    if whole["action"] in ruleset.sheet_action and whole["action"] not in ruleset.action:
        parts = {"options": ruleset.sheet_action[whole["action"]].options, "settings": models["settings"]}
    else:
        whole["shooter"] = ruleset.reading("shooter", raw.get("shooter", {}))
        parts = {part: models[part] for part in ("weapon", "scene", "options", "settings")}
    whole |= {part: schema.spelt_out(model, raw.get(part, {})) for part, model in parts.items()}
    return whole | {"targets": [ruleset.reading("target", sheet) for sheet in raw.get("targets", ())]}


def read_targets(ruleset: Ruleset[Any], raw: object) -> tuple[Any, ...]:
    targets: tuple[Any, ...] = schema.read(_targets_kind(ruleset), raw, "targets")
    return targets


def read_faces(ruleset: Ruleset[Any], raw: object, action: str = ATTACK) -> Faces:
    """Checks only the shape: whether a face is possible depends on the die that the rules ask for."""
    if not isinstance(raw, dict):
        raise Refusal(
            "invalid_request", f"dice is {quoted(raw)}, but it must be an object of queues.", "dice"
        )
    if raw:
        _refuse_unknown(raw, {queue.name: queue for queue in ruleset.queues_of(action)}, "The dice queue ")
    try:
        return {queue: _whole_faces(queue, faces) for queue, faces in raw.items()}
    except Refusal as refusal:
        ruleset.label_dice(refusal, action)
        raise


def _read_sheet_request(ruleset: Ruleset[Any], action: SheetAction, raw: Json) -> SheetRequest:
    for part in ("shooter", "weapon", "scene"):
        if part in raw:
            raise Refusal(
                "invalid_request", f"{action.name} takes no {part}. Name its tokens in targets.", part
            )
    targets = read_targets(ruleset, raw.get("targets", []))
    if not targets or (targets[1:] and not action.many):
        needs = "at least one token" if action.many else "one token"
        message = f"targets has {len(targets)}, but {action.name} needs {needs}."
        raise Refusal("invalid_request", message, "targets", f"“{action.label}” needs {needs}.")
    options: Any = schema.load(action.options, raw.get("options", {}), "options")
    return SheetRequest(targets, options, _optional(ruleset.models["settings"], raw, "settings"))


def _find_action(ruleset: Ruleset[Any], name: object) -> Action | SheetAction:
    if isinstance(name, str) and (action := ruleset.action.get(name) or ruleset.sheet_action.get(name)):
        return action
    if isinstance(name, str) and name in UPKEEP:
        raise Refusal(
            "not_allowed", ruleset.lacks.get(name, f"{ruleset.label} has no rule for {UPKEEP[name]}.")
        )
    known = listed([*ruleset.action, *ruleset.sheet_action])
    raise Refusal("invalid_request", f"action is {quoted(name)}, but it must be {known}.", "action")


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


def _optional(model: type, raw: Json, part: str) -> object:
    all_default = part not in raw and len(schema.defaults(model)) == len(schema.slots(model))
    return model() if all_default else schema.load(model, raw.get(part, {}), part)


@cache
def _targets_kind(ruleset: Ruleset[Any]) -> Rows:
    return Rows("Targets", ruleset.models["target"], limits.TARGETS)
