"""JSON in and out."""

import json
import math
from typing import NoReturn

from enfilade_bridge import limits
from enfilade_rules.refusal import Json, Refusal

dumps = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


def _finite(digits: str) -> float:
    return number if math.isfinite(number := float(digits)) else _no_constant(digits)


DECODER = json.JSONDecoder(parse_constant=_no_constant, parse_float=_finite)


def loads(text: str) -> object:
    """Read JSON from outside."""
    try:
        value = DECODER.decode(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise Refusal("invalid_request", f"That is not JSON: {cause}.") from None
    except ValueError:
        raise Refusal("invalid_request", "That is not JSON: a number in it is endless or too long.") from None
    except RecursionError:
        raise _too_deep() from None
    if text.count("{") + text.count("[") > limits.NESTING:
        _refuse_deep_nesting(value)
    return value


def error_frame(frame_id: str | None, refusal: Refusal) -> Json:
    return {"type": "error", "id": frame_id, "error": refusal.to_json()}


def _refuse_deep_nesting(value: object) -> None:
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal("invalid_request", f"That JSON is nested more than {limits.NESTING} deep.")
