"""Turning a user's file into text."""

import json


def decode(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
