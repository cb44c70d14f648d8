"""A card in each format. Those here are lines of text, with more or less markup."""

from collections.abc import Callable, Iterable

from enfilade_bridge.cards import escapes, html, roll20
from enfilade_bridge.cards.data import CardLine
from enfilade_bridge.cards.layout import CardView

Escape = Callable[[object], str]


def _text(card: CardView) -> str:
    inert = escapes.text
    parts = [f"{inert(card.shooter)}{_weapon(card, inert)}: {inert(card.mode)}"]
    parts += [f"{inert(banner)}." for banner in [*card.banners, *(["Jammed"] if card.jammed else ())]]
    parts += _rows(card, inert, "", "  ", "{}", "{}")
    parts += [*_ammo(card, inert, "Ammunition: {}"), *_lines([*card.notes, *card.working], inert, "")]
    return "\n".join(parts).strip()


def _markdown(card: CardView) -> str:
    inert, bold, italic = escapes.markdown, "**{}**", "*{}*"
    parts = [_heading(card._replace(shooter=card.shooter.strip() or "?"), inert, bold, italic), ""]
    parts += [
        *_rows(card, inert, "- At " if card.ammo else "- ", "  - ", bold, italic),
        *_lines(card.notes, inert, "- "),
    ]
    parts += [*_ammo(card, inert, "- Ammunition: **{}**"), "", *_lines(card.working, inert, "> - ")]
    return "\n".join(parts).strip()


def _bbcode(card: CardView) -> str:
    inert, bold, italic = escapes.bbcode, "[b]{}[/b]", "[i]{}[/i]"
    parts = [_heading(card, inert, bold, italic), "[list]", *_rows(card, inert, "[*]", "", bold, italic)]
    parts += [*_lines(card.notes, inert, "[*]"), *_ammo(card, inert, "[*]Ammunition: [b]{}[/b]"), "[/list]"]
    return "\n".join(
        [*parts, *(["[quote]", *_lines(card.working, inert, ""), "[/quote]"] if card.working else ())]
    )


def _weapon(card: CardView, inert: Escape) -> str:
    return card.weapon and f", {inert(card.weapon)}"


def _ammo(card: CardView, inert: Escape, line: str) -> list[str]:
    return [line.format(inert(card.ammo))] if card.ammo else []


def _heading(card: CardView, inert: Escape, bold: str, italic: str) -> str:
    title = f"{bold.format(inert(card.shooter))}{_weapon(card, inert)}: {bold.format(inert(card.mode))}"
    banners = [italic.format(inert(banner)) for banner in card.banners]
    return " · ".join([title, *banners, *([bold.format("Jammed")] if card.jammed else ())])


def _rows(card: CardView, inert: Escape, bullet: str, indent: str, bold: str, italic: str) -> list[str]:
    parts = []
    for row in card.rows:
        verdict = row.verdict and f": {bold.format(inert(row.verdict))}"
        parts.append(f"{bullet}{inert(row.name)}{verdict}{' (applied)' if row.applied else ''}")
        for label, meaning in row.conditions:
            parts.append(f"{indent}{italic.format(inert(label))}{meaning and ': '}{inert(meaning)}")
        parts += _lines(row.lines, inert, indent)
    return parts


def _lines(lines: Iterable[CardLine], inert: Escape, indent: str) -> list[str]:
    return [_line(inert, indent, label, text, *faces) for label, text, faces, _ in lines]


@escapes.remembered
def _line(inert: Escape, indent: str, label: object, text: object, *faces: object) -> str:
    dice = f"({' '.join(map(inert, faces))}) " if faces else ""
    return f"{indent}{inert(label)}: {dice}{inert(text)}"


FORMATS: dict[str, Callable[[CardView], str]] = {
    "html": html.render,
    "text": _text,
    "markdown": _markdown,
    "bbcode": _bbcode,
    "roll20": roll20.render,
}


def render(card: CardView, formats: Iterable[str]) -> dict[str, str]:
    return {name: FORMATS[name](card) for name in formats}
