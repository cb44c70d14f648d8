"""Finding the JSON documents in a file: one request, however it is indented, or JSON Lines."""

import re
from collections.abc import Iterator

from enfilade_bridge import limits, wire
from enfilade_rules.refusal import Refusal

DOCUMENT_START = re.compile(r"[^\s\x1a\ufeff]")
LINE_END = re.compile(r"\r\n?")
WHOLE_LINE = re.compile(r'^[ \t]*\{.*"ruleset".*\}[ \t]*$|^\{', re.MULTILINE)


def documents(text: str) -> Iterator[object]:
    """Each document, or a `Refusal` in its place. After a broken one, reading goes on with the next."""
    text = LINE_END.sub("\n", text)
    place = 0
    while found := DOCUMENT_START.search(text, place):
        start = found.start()
        try:
            _, place = wire.DECODER.raw_decode(text, start)
            if text[place : _end_of_line(text, place)].strip()[:1] not in ("", "{", "\x1a"):
                raise ValueError
        except (ValueError, RecursionError):
            place = _end_of_broken(text, start)
        yield _read(text, start, place)


def _end_of_line(text: str, place: int) -> int:
    end = text.find("\n", place)
    return len(text) if end < 0 else end


def _end_of_broken(text: str, start: int) -> int:
    """In JSON Lines, its line. An indented request runs on to the next request, so that it gets one refusal."""
    end = _end_of_line(text, start)
    following = DOCUMENT_START.search(text, end)
    if text[start] != "{" or not following or following.group() not in "\"'}/":
        return end
    next_request = WHOLE_LINE.search(text, end)
    return next_request.start() if next_request else len(text)


def _read(text: str, start: int, end: int) -> object:
    try:
        if end - start > limits.FRAME_BYTES:
            raise Refusal("invalid_request", f"That request is longer than {limits.FRAME_BYTES} characters.")
        return wire.loads(text[start:end].rstrip())
    except Refusal as refusal:
        line = text.count("\n", 0, start) + 1
        return (
            Refusal(refusal.code, f"In the request that starts on line {line}: {refusal}")
            if line > 1
            else refusal
        )
