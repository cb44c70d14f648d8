"""Turning a user's file into text."""

import codecs

import chardet

# Left to choose among every encoding, a detector misreads a short file that has one accented name in it.
ENCODINGS = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"]


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or Windows-1252.

    Half of a character becomes U+FFFD. A binary file, which has no encoding, is read byte for byte.
    """
    data = data.removeprefix(codecs.BOM_UTF8)
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "latin-1", errors="replace")
