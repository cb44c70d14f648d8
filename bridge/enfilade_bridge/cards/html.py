"""A card as HTML."""

from collections.abc import Iterable

from enfilade_bridge.cards.data import CardLine
from enfilade_bridge.cards.escapes import html as inert
from enfilade_bridge.cards.escapes import remembered
from enfilade_bridge.cards.layout import CardView


def render(card: CardView) -> str:
    parts = [
        f'<div class="enfilade-card" data-status="{card.status}">\n<header class="enfilade-card-head">',
        f'<span class="enfilade-card-who"><strong>{inert(card.shooter)}</strong> <span>{inert(card.weapon)}</span></span>',
        f'<span class="enfilade-card-mode">{inert(card.mode)}</span>\n</header>',
        *[f'<p class="enfilade-card-banner">{inert(banner)}</p>' for banner in card.banners],
        *(['<p class="enfilade-card-jam">Jammed</p>'] if card.jammed else ()),
    ]
    for row in card.rows:
        applied = ' <span class="enfilade-card-applied">Applied</span>' if row.applied else ""
        parts += [
            f'<div class="enfilade-card-target{" enfilade-card-hit" if row.hit else ""}">',
            f'<p><span class="enfilade-card-name">{inert(row.name)}</span> '
            f'<strong class="enfilade-card-verdict">{inert(row.verdict)}</strong>{applied}</p>',
        ]
        for label, meaning in row.conditions:
            parts.append(
                f'<p class="enfilade-card-condition"><b>{inert(label)}</b>{meaning and " "}{inert(meaning)}</p>'
            )
        parts += [*_lines(row.lines), "</div>"]
    gauge = f'<span class="enfilade-card-gauge" aria-hidden="true"><span style="width:{card.fullness}%"></span></span> '
    parts += _lines(card.notes)
    if card.ammo:
        parts.append(
            f'<p class="enfilade-card-ammo">{"" if card.fullness is None else gauge}{inert(card.ammo)}</p>'
        )
    if card.working:
        summary = '<details class="enfilade-card-working"><summary>Dice and working</summary>'
        parts += [summary, *_lines(card.working), "</details>"]
    return "\n".join([*parts, "</div>"])


def _lines(lines: Iterable[CardLine]) -> list[str]:
    return [_line(label, text, *faces) for label, text, faces, _ in lines]


@remembered
def _line(label: object, text: object, *faces: object) -> str:
    dice = "".join([f'<span class="enfilade-die">{inert(face)}</span> ' for face in faces])
    return f'<p class="enfilade-card-line"><b>{inert(label)}</b> {dice}{inert(text)}</p>'
