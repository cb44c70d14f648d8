"""A card's face in each format."""

from collections.abc import Callable
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from enfilade_bridge.cards import escapes, roll20
from enfilade_bridge.cards.face import Face, Status, face_of
from enfilade_rules.refusal import Json

REMEMBERED_ESCAPES = 2048
"""Most of a card is labels and names that the last card had too."""


def _template(name: str, escape: Callable[[object], str]) -> Callable[[Face], str]:
    environment = Environment(
        loader=PackageLoader("enfilade_bridge.cards"),
        # Every value that a template prints goes through its format's escape, and none can opt out.
        finalize=lru_cache(REMEMBERED_ESCAPES, typed=True)(escape),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.clear()
    template = environment.get_template(name)
    return lambda face: template.render(face._asdict()).strip()


FORMATS: dict[str, Callable[[Face], str]] = {
    "html": _template("card.html", escapes.html),
    "text": _template("card.txt", escapes.text),
    "markdown": _template("card.md", escapes.markdown),
    "bbcode": _template("card.bbcode", escapes.bbcode),
    "roll20": roll20.render,
}


def render(card: Json, formats: tuple[str, ...], *, show_numbers: bool, status: Status = "resolved") -> Json:
    face = face_of(card, status=status, show_numbers=show_numbers)
    return {name: FORMATS[name](face) for name in formats}


def outcome_card(card: Json, *, show_numbers: bool = False) -> Json:
    """The `card` of an outcome."""
    return render(card, ("html", "text"), show_numbers=show_numbers)
