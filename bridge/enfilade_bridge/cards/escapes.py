"""Keeping users' text as text, in each kind of markup."""

import re
from functools import lru_cache
from html import escape

LINE_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
ENRICHED = re.compile(r"[\[@]|:(?=//)")
MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#&!@$]|:(?=//)")
BRACKETS = str.maketrans("[]", "\N{FULLWIDTH LEFT SQUARE BRACKET}\N{FULLWIDTH RIGHT SQUARE BRACKET}")

# Most of a card is names and lines that the last card had too.
remembered = lru_cache(2048, typed=True)


@remembered
def html(value: object) -> str:
    """Foundry turns `[[…]]`, `@UUID[…]` and addresses into rolls and links, but only within one text node."""
    return ENRICHED.sub(r"<span>\g<0></span>", escape(str(value)))


@remembered
def text(value: object) -> str:
    words = str(value)
    return words if words.isprintable() else LINE_BREAKS.sub(" ", words)


def markdown(value: object) -> str:
    return MARKDOWN.sub(r"\\\g<0>", text(value))


def bbcode(value: object) -> str:
    """BBCode has no escape that every forum honours, so brackets become look-alikes."""
    return text(value).translate(BRACKETS)
