"""A card drawn in each format."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from enfilade_bridge.cards import escapes, roll20
from enfilade_bridge.cards.layout import CardView

REMEMBERED_ESCAPES = 2048
"""Most of a card is labels and names that the last card had too."""


def _template(name: str, escape: Callable[[object], str]) -> Callable[[CardView], str]:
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
    return lambda card: template.render(card._asdict()).strip()


FORMATS: dict[str, Callable[[CardView], str]] = {
    "html": _template("card.html", escapes.html),
    "text": _template("card.txt", escapes.text),
    "markdown": _template("card.md", escapes.markdown),
    "bbcode": _template("card.bbcode", escapes.bbcode),
    "roll20": roll20.render,
}


def render(card: CardView, formats: Iterable[str]) -> dict[str, str]:
    return {name: FORMATS[name](card) for name in formats}
