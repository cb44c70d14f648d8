"""The kinds of value that a sheet, an option or a setting can hold.

A ruleset annotates each field of a dataclass with one kind. That one line validates the field, words its
refusal and tells every tabletop how to draw it.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from enfilade_rules import limits
from enfilade_rules.refusal import Json, listed

HALF_CHARACTER = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, eq=False)
class Kind:
    label: str
    _: KW_ONLY
    help: str = ""
    hidden: bool = False
    """A target's number that players do not see. The field needs a default."""
    derived: bool = False
    """Counted by the bridge during a combat, from the round's `Outcome.tally`."""
    advanced: bool = False
    when: Mapping[str, Sequence[object]] | None = None
    """Shown only while each of these sibling fields has one of these values."""
    from_map: str = ""
    """`hexes` or `side`, if a tabletop with a map can fill it in."""

    name: ClassVar[str]

    def allowed(self) -> str:
        """Ends the sentence "it must be …"."""
        raise NotImplementedError

    def read(self, value: Any) -> Any:
        """The value for the rules. Raises `ValueError`, whose text, if it has one, replaces `allowed`."""
        raise NotImplementedError

    def details(self) -> Json:
        return {}

    def describe(self) -> Json:
        hints = {
            hint: getattr(self, hint)
            for hint in ("help", "hidden", "derived", "advanced", "when", "from_map")
            if getattr(self, hint)
        }
        return {"kind": self.name, "label": self.label} | hints | self.details()


def whole_number(value: object, least: int, most: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise ValueError
    return value


@dataclass(frozen=True, eq=False)
class Number(Kind):
    min: int = 0
    max: int = limits.COUNT
    name = "number"

    def allowed(self) -> str:
        return f"a whole number from {self.min} to {self.max}"

    def read(self, value: Any) -> int:
        return whole_number(value, self.min, self.max)

    def details(self) -> Json:
        return {"min": self.min, "max": self.max}


@dataclass(frozen=True, eq=False)
class Flag(Kind):
    name = "flag"

    def allowed(self) -> str:
        return "true or false"

    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValueError
        return value


@dataclass(frozen=True, eq=False)
class Text(Kind):
    shortest: int = 0
    longest: int = limits.NAME_LENGTH
    name = "text"

    def allowed(self) -> str:
        return f"text of {self.shortest} to {self.longest} characters"

    def read(self, value: Any) -> str:
        if not isinstance(value, str) or not self.shortest <= len(value) <= self.longest:
            raise ValueError
        if HALF_CHARACTER.search(value):
            raise ValueError("whole characters, and it holds half of one")
        return value


ID = Text("Id", shortest=1)


@dataclass(frozen=True, eq=False)
class Notation(Kind):
    """Dice as people type them. A bare number is read as its digits; a default is described by its `str`."""

    parse: Callable[[str], object]
    example: str
    name = "dice"

    def allowed(self) -> str:
        return f"dice, such as {self.example}"

    def read(self, value: Any) -> object:
        if type(value) not in (str, int, float):
            raise ValueError
        text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        if len(text) > limits.NOTATION_LENGTH:
            raise ValueError(f"dice in at most {limits.NOTATION_LENGTH} characters, such as {self.example}")
        return self.parse(text)

    def details(self) -> Json:
        return {"example": self.example}


@dataclass(frozen=True, eq=False)
class Choice(Kind):
    choices: Mapping[str, str]
    """Each value with its label."""
    name = "choice"

    def allowed(self) -> str:
        return listed(self.choices)

    def read(self, value: Any) -> Any:
        if not isinstance(value, str) or value not in self.choices:
            raise ValueError
        return value

    def details(self) -> Json:
        return {"choices": [{"value": value, "label": label} for value, label in self.choices.items()]}


@dataclass(frozen=True, eq=False)
class Choices(Choice):
    """Any number of the choices, read as a tuple."""

    name = "choices"

    def allowed(self) -> str:
        return f"a list of any of {listed(self.choices, 'and')}"

    def read(self, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list):
            raise ValueError
        return tuple(dict.fromkeys(Choice.read(self, item) for item in value))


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

    def read(self, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list) or len(value) > limits.TARGETS:
            raise ValueError
        return tuple(ID.read(item) for item in value)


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

    name = "token"


@dataclass(frozen=True, eq=False)
class Rows(Group):
    """A list of objects, no two with one `id`, read as a tuple."""

    most: int = limits.ROWS
    name = "rows"

    def allowed(self) -> str:
        return f"a list of up to {self.most} objects"
