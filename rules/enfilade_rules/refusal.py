"""Saying no, in words that a player understands."""

import json
from collections.abc import Iterable
from typing import Any, Literal

Json = dict[str, Any]

Code = Literal[
    "invalid_request",
    "not_allowed",
    "out_of_ammo",
    "jammed",
    "wrong_dice",
    "unauthorised",
    "not_host",
    "forbidden",
    "conflict",
    "rate_limited",
    "unavailable",
]

LONGEST_QUOTE = 60


class Refusal(Exception):
    """The request cannot go ahead, and nothing is spent. `field` is the path of a bad value.

    `shown` says the same for a screen, if the message names a path, an id or an event's number.
    """

    blames = ""
    """The sheet's own field that is at fault, where `field` does not lead to it."""

    quotes_value = False
    """Whether the message repeats what was in that field, which may be hidden from players."""

    def __init__(self, code: Code, message: str, field: str | None = None, shown: str | None = None) -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field
        self.shown = shown or message

    def after(self, words: str, code: Code | None = None) -> "Refusal":
        """The same refusal, with these words before it."""
        longer = Refusal(code or self.code, words + self.message, self.field, words + self.shown)
        longer.blames, longer.quotes_value = self.blames, self.quotes_value
        return longer

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> Json:
        more = {"field": self.field, "shown": self.shown != self.message and self.shown}
        return {"code": self.code, "message": self.message} | {key: more[key] for key in more if more[key]}


def quoted(value: object) -> str:
    """A value as its sender wrote it, cut short so that a refusal stays one line."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    text = text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
    return text.encode(errors="backslashreplace").decode()


def listed(words: Iterable[str], joiner: str = "or") -> str:
    """`a, b or c`."""
    *others, last = list(words) or ["none"]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 round`, `2 rounds`."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
