"""Finding the JSON documents in a file: one request, however it is indented, or JSON Lines."""

import re
from collections.abc import Iterator
from contextlib import suppress

from enfilade_bridge import limits, wire
from enfilade_rules.refusal import Refusal

# Files joined end to end leave byte-order marks between requests, and DOS's `copy` an end-of-file mark.
CONTENT = re.compile(r"[^\s\x1a\ufeff]")
LINE_END = re.compile(r"\r\n?")
RUNS_ON = re.compile(r"""\{(?:[ \t]*\n\s*+[^{]|.*\n\s*+["'}/])""")
NEXT_REQUEST = re.compile(r'^[ \t]*\{.*"ruleset".*\}[ \t]*$|(?<![\[,]\n)^\{', re.MULTILINE)


def documents(text: str) -> Iterator[object]:
    """Each document, or a `Refusal` in its place. After a broken one, reading goes on with the next."""
    text = LINE_END.sub("\n", text)
    end = 0
    while found := CONTENT.search(text, end):
        start = found.start()
        end = _end_of_whole(text, start) or _end_of_broken(text, start)
        yield _read(text, start, end)


def _end_of_whole(text: str, start: int) -> int | None:
    try:
        _, end = wire.DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    rest_of_line = CONTENT.search(text, end, _end_of_line(text, end))
    return None if rest_of_line and rest_of_line[0] != "{" else end


def _end_of_broken(text: str, start: int) -> int:
    """In JSON Lines, its line. An indented request runs on to the next request, so that it gets one refusal."""
    end = _end_of_line(text, start)
    if not RUNS_ON.match(text, start):
        return end
    following = NEXT_REQUEST.search(text, end)
    return following.start() if following else len(text)


def _end_of_line(text: str, place: int) -> int:
    end = text.find("\n", place)
    return len(text) if end < 0 else end


def _read(text: str, start: int, end: int) -> object:
    if end - start > limits.FRAME_BYTES:
        return Refusal("invalid_request", f"That request is longer than {limits.FRAME_BYTES} characters.")
    document = text[start:end].rstrip()
    with suppress(Refusal):
        return wire.loads(document)
    try:
        # Again with blank lines before it, so that the message counts lines as the file does.
        return wire.loads("\n" * text.count("\n", 0, start) + document)
    except Refusal as refusal:
        return refusal
