"""Turning a user's file into text."""

import codecs
import json


def decode(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    encoding: str = json.detect_encoding(data)
    try:
        # The incremental decoder lets a file be cut off in the middle of a character.
        codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeError:
        data, encoding = data.removeprefix(codecs.BOM_UTF8), "cp1252"
    return data.decode(encoding, errors="replace")
