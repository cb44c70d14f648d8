"""The kinds of value that a sheet, an option or a setting can hold.

A ruleset annotates each field of a dataclass with one kind. That one line validates the field, words its
refusal and tells every tabletop how to draw it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from marshmallow import ValidationError, fields, validate

from enfilade_rules import limits
from enfilade_rules.refusal import Json, listed, quoted

HALF_CHARACTER = re.compile("[\ud800-\udfff]")
FILLED = ("*",)
"""For `when`: a field of the weapon or the shooter that holds anything but its default."""


class Allowed(str):
    """An error's message that says more exactly than its kind what a value must be."""


@dataclass(frozen=True, eq=False)
class Kind:
    label: str
    _: KW_ONLY
    help: str = ""
    hidden: bool = False
    """A target's number that players do not see. The field needs a default."""
    skill: bool = False
    """Left out of players' odds at a kept table: a target's field takes its default, and a scene's token goes."""
    public: bool = False
    """Plain to see, so that a kept table sends players a foe's."""
    derived: bool = False
    """Counted by the bridge during a combat, from the round's `Outcome.tally`."""
    reaction: bool = False
    """An option that a defender's answer, an offer or the GM sets. The attacking player may not."""
    once: bool = False
    """An option that a dialog does not carry over to the next attack, such as points to spend."""
    advanced: bool = False
    when: Mapping[str, Sequence[object]] | None = None
    """Shown only while each of these has one of its values: a sibling, `weapon.x`, `shooter.x` or `target.x`."""
    from_map: str = ""
    """`hexes`, `metres` or `side`, if a tabletop with a map can fill it in."""

    name: ClassVar[str]

    def allowed(self) -> str:
        """Ends the sentence "it must be …"."""
        raise NotImplementedError

    def field(self, **options: Any) -> fields.Field[Any]:
        """The marshmallow field that loads it."""
        raise NotImplementedError

    def details(self) -> Json:
        return {}

    def describe(self) -> Json:
        hints = {
            hint: getattr(self, hint)
            for hint in ("help", "hidden", "public", "derived", "once", "advanced", "when", "from_map")
            if getattr(self, hint)
        }
        return {"kind": self.name, "label": self.label} | hints | self.details()


def _without_point(value: object) -> object:
    """To JSON, 5.0 is 5."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _refuse_half_characters(text: str) -> None:
    if not text.isascii() and HALF_CHARACTER.search(text):
        raise ValidationError(Allowed("whole characters, and it holds half of one"))


@dataclass(frozen=True, eq=False)
class Number(Kind):
    min: int = 0
    max: int = limits.COUNT
    name = "number"

    def allowed(self) -> str:
        return f"a whole number from {self.min} to {self.max}"

    def field(self, **options: Any) -> fields.Field[Any]:
        within = validate.Range(self.min, self.max)
        return fields.Integer(strict=True, pre_load=_without_point, validate=within, **options)

    def details(self) -> Json:
        return {"min": self.min, "max": self.max}


@dataclass(frozen=True, eq=False)
class Numbers(Number):
    """A list of them, read as a tuple."""

    most: int = limits.TARGETS
    name = "numbers"

    def allowed(self) -> str:
        return f"a list of up to {self.most} whole numbers from {self.min} to {self.max}"

    def field(self, **options: Any) -> fields.Field[Any]:
        few = validate.Length(max=self.most)
        return fields.List(super().field(), validate=few, post_load=tuple, **options)


@dataclass(frozen=True, eq=False)
class Flag(Kind):
    name = "flag"

    def allowed(self) -> str:
        return "true or false"

    def field(self, **options: Any) -> fields.Field[Any]:
        # Compared by `repr`, since to Python 1 equals True.
        return fields.Boolean(truthy={"True"}, falsy={"False"}, pre_load=_as_written, **options)


def _as_written(value: object) -> str | None:
    return None if value is None else repr(value)


@dataclass(frozen=True, eq=False)
class Text(Kind):
    shortest: int = 0
    longest: int = limits.NAME_LENGTH
    name = "text"

    def allowed(self) -> str:
        return f"text of {self.shortest} to {self.longest} characters"

    def field(self, **options: Any) -> fields.Field[Any]:
        checks: list[Callable[[str], object]] = [
            validate.Length(self.shortest, self.longest),
            _refuse_half_characters,
        ]
        return fields.String(validate=checks, **options)


ID = Text("Id", shortest=1)


@dataclass(frozen=True, eq=False)
class Notation(Kind):
    """Dice as people type them. A bare number is read as its digits; a default is described by its `str`."""

    parse: Callable[[str], object]
    example: str
    name = "dice"

    def allowed(self) -> str:
        return f"dice, such as {self.example}"

    def field(self, **options: Any) -> fields.Field[Any]:
        return fields.Raw(post_load=self._parsed, **options)

    def _parsed(self, value: object) -> object:
        if type(value) not in (str, int, float):
            raise ValidationError("Not dice.")
        text = str(_without_point(value))
        if len(text) > limits.NOTATION_LENGTH:
            raise ValidationError(
                Allowed(f"dice in at most {limits.NOTATION_LENGTH} characters, such as {self.example}")
            )
        try:
            return self.parse(text)
        except ValueError as error:
            raise ValidationError(Allowed(str(error) or self.allowed())) from None

    def details(self) -> Json:
        return {"example": self.example}


@dataclass(frozen=True, eq=False)
class Choice(Kind):
    choices: Mapping[str, str]
    """Each value with its label."""
    _: KW_ONLY
    only: Mapping[str, Mapping[str, Sequence[object]]] | None = None
    """For an option, the `when` of each value that only some weapons or shooters are offered."""
    name = "choice"

    def allowed(self) -> str:
        return listed(self.choices)

    def field(self, **options: Any) -> fields.Field[Any]:
        return fields.String(validate=validate.OneOf(self.choices), **options)

    def details(self) -> Json:
        whens = {value: {"when": when} for value, when in (self.only or {}).items()}
        return {
            "choices": [{"value": v, "label": label} | whens.get(v, {}) for v, label in self.choices.items()]
        }


@dataclass(frozen=True, eq=False)
class Choices(Choice):
    """Any number of the choices, read as a tuple."""

    name = "choices"

    def allowed(self) -> str:
        return f"a list of any of {listed(self.choices, 'and')}"

    def field(self, **options: Any) -> fields.Field[Any]:
        return fields.List(super().field(), post_load=lambda chosen: tuple(dict.fromkeys(chosen)), **options)


@dataclass(frozen=True, eq=False)
class Points(Choice):
    """A number for every one of the choices, such as armour by location, read as a dict."""

    max: int = 999
    name = "points"

    def allowed(self) -> str:
        return f"0 to {self.max} points at each of {listed(self.choices, 'and')}"

    def details(self) -> Json:
        return super().details() | {"min": 0, "max": self.max}


@dataclass(frozen=True, eq=False)
class TargetIds(Kind):
    name = "targets"

    def allowed(self) -> str:
        return f"a list of up to {limits.TARGETS} target ids"

    def field(self, **options: Any) -> fields.Field[Any]:
        most = validate.Length(max=limits.TARGETS)
        return fields.List(ID.field(), validate=most, post_load=tuple, **options)


@dataclass(frozen=True, eq=False)
class Words(Kind):
    """A list of short texts, read as a tuple. Effects mark and unmark them."""

    most: int = 2 * limits.ROWS
    kinds: Mapping[str, str] | None = None
    """If given, each text is one of these, perhaps followed by a colon and a tag."""
    name = "words"

    def allowed(self) -> str:
        return f"a list of up to {self.most} texts"

    def field(self, **options: Any) -> fields.Field[Any]:
        # Checked in one pass, since a field for each text would cost more than the attack.
        return fields.Raw(post_load=self._checked, **options)

    def _checked(self, words: object) -> tuple[str, ...]:
        if not isinstance(words, list) or len(words) > self.most:
            raise ValidationError("Not a short list.")
        for word in words:
            if type(word) is not str or not 0 < len(word) <= 2 * limits.NAME_LENGTH:
                raise ValidationError("Not a text.")
            if self.kinds and word.partition(":")[0] not in self.kinds:
                known = f"{listed(list(self.kinds)[:3])} and the like"
                raise ValidationError(Allowed(f"a list of {known}, and {quoted(word)} is none of them"))
        _refuse_half_characters("".join(words))
        return tuple(words)


@dataclass(frozen=True, eq=False)
class Group(Kind):
    """An object with the fields of another dataclass."""

    of: type
    name = "group"

    def allowed(self) -> str:
        return "an object"


@dataclass(frozen=True, eq=False)
class OtherToken(Group):
    """A token in the scene that is neither shooter nor target, such as a squad's leader."""

    each: str = ""
    """The scene's `Rows` that take its place when the targets link to different tokens. Each row has its `targets`."""
    name = "token"

    def details(self) -> Json:
        return {"each": self.each} if self.each else {}


@dataclass(frozen=True, eq=False)
class Rows(Group):
    """A list of objects, no two with one `id`, read as a tuple."""

    most: int = limits.ROWS
    name = "rows"

    def allowed(self) -> str:
        return f"a list of up to {self.most} objects"
