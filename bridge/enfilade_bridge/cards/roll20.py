"""A card as one line of Roll20's default template.

Roll20's chat has no escape that can be relied on, so all that it would act on becomes a look-alike. The
extension does the same to its own messages, in vtt_module/roll20/chat/text.js.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from enfilade_bridge.cards import escapes
from enfilade_bridge.cards.data import CardLine
from enfilade_bridge.cards.layout import CardView, RowView

WORKING = "{{Working=}}"
"""Chat cannot fold anything away, so the extension shows players only what comes before this row."""

LOOK_ALIKES = {mark: chr(ord(mark) + 0xFEE0) for mark in "[]{}#&%\\"} | {
    "<": "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
    ">": "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
    "*": "\N{ASTERISK OPERATOR}",
    "`": "\N{MODIFIER LETTER GRAVE ACCENT}",
}
# Without braces, @ and ? start nothing. An &, % or # matters only when something follows it directly.
EXPANDED = re.compile(r"[\[\]{}<>*`\\]|[&%#](?=\S)")


def render(card: CardView) -> str:
    rows = _Rows()
    parts = [
        "&{template:default}",
        "{{name=" + inert(f"{card.shooter}: {card.weapon or card.mode}") + "}}",
        *(rows.write("Note", banner, bold=True) for banner in card.banners),
        rows.write("Mode", card.mode + (", jammed" if card.jammed else ""), bold=card.jammed),
        # What was undone is no longer true, and chat cannot strike it through.
        *(rows.target(row) for row in card.rows if card.status != "undone"),
    ]
    if card.status == "undone":
        parts.append(rows.write("Taken back", _taken_back(card.rows)))
    elif card.ammo:
        parts.append(rows.write("Ammo", card.ammo))
    # A macro can say anything, so the whole table sees what it chose.
    parts += rows.lines([*card.notes, *card.choices])
    if card.working:
        parts += [WORKING, *rows.lines(card.working)]
    return " ".join(parts)


def inert(text: str) -> str:
    return EXPANDED.sub(lambda found: LOOK_ALIKES[found[0]], " ".join(escapes.text(text).split()))


def _taken_back(rows: Iterable[RowView]) -> str:
    return "; ".join(f"{row.name}: {row.verdict}" for row in rows) or "All of it"


class _Rows:
    """Roll20 keeps one row for each key, moves numbered ones, and takes `name` for the title.

    Unseen spaces make each key a new one, unlike any that Roll20 or the extension uses.
    """

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def write(self, label: str, text: str, *, bold: bool = False) -> str:
        key = inert(label).replace("=", "\N{FULLWIDTH EQUALS SIGN}").rstrip("\N{ZERO WIDTH SPACE}")
        self._uses[key] += 1
        value = f"**{inert(text)}**" if bold and text else inert(text)
        return "{{" + key + "\N{ZERO WIDTH SPACE}" * self._uses[key] + "=" + value + "}}"

    def target(self, row: RowView) -> str:
        result = ". ".join([row.verdict, *(label for label, _ in row.conditions)])
        verdict = self.write(row.name, result + (" (applied)" if row.applied else ""), bold=row.hit)
        meanings = [self.write(label, meaning) for label, meaning in row.conditions if meaning]
        return " ".join([verdict, *meanings, *self.lines(row.lines)])

    def lines(self, lines: Iterable[CardLine]) -> Iterator[str]:
        for label, text, faces, _ in lines:
            shown = f"({' '.join(map(str, faces))}) " if faces else ""
            yield self.write(str(label), f"{shown}{text}")
