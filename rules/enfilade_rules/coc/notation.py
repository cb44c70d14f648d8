"""Damage, armour and the damage bonus as people write them.

    damage  = sum {"/" sum} [remark]
    sum     = product {("+" | "-") product}
    product = factor {"*" factor | "/" number}
    factor  = dice | number | "DB" | "half" factor | "(" sum ")" | ("max" | "min") "(" sum {"," sum} ")"

A `ValueError` ends the sentence "it must be …", or is empty if an example will do.
"""

import re
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

from enfilade_rules import limits
from enfilade_rules.coc.formula import BONUS, NOTHING, Formula, Handful, Operation, Term

MOST_RANGES = 3
DEEPEST = 10


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{pattern})", re.IGNORECASE)


# Text pasted from a book or a word processor has dashes where a keyboard has a hyphen.
DASHES = re.compile("[\u2010-\u2015\u2212]")
# W is for Würfel, as German sheets have it.
DICE = _token(r"([0-9]*)\s*[dw]\s*([0-9]+)")
NUMBER = _token("([0-9]+)")
DB = _token(r"@?db\b|damage bonus\b")
HALF = _token(r"half[\s-]*(?=@?db\b|damage bonus\b|d?[0-9])|½|1/2\s*(?=@?db\b)")
FUNCTION = _token(r"((?a:max|min))\s*\(")
OPEN, CLOSE, COMMA, SLASH = map(_token, [r"\(", r"\)", ",", "/"])
PLUS, MINUS, TIMES = map(_token, [r"\+|plus\b", "-", r"[*×]|x(?=\s*[0-9(])"])
DIVISOR = _token(r"/\s*([0-9]+)(?![0-9]|\s*[dw]\s*[0-9])")
NONE = _token(r"none\b")
BLANK_RANGES = _token(r"(/\s*-?\s*)+$")
LENGTH = _token(r"(yards?|yds?|feet|foot|ft|m|met(re|er)s?)\b")

KEYWORD = r"½|db\b|damage bonus|half[\s-]*(?:@?db\b|damage bonus|d?[0-9])|(?:max|min)\s*\(|plus\b|bonus\b"
WORD = rf"(?!{KEYWORD})[^\W\d_]{{2}}"
# A word that stands apart from the figures, or brackets with a word in them.
REMARK = _token(rf"(?:[-+,;:.]|plus\b|(?<=\s))\s*\(?{WORD}|\((?=[^)]*\b{WORD})")
MORE_FIGURES = re.compile(r"(?:[+*×/]|\s-|\bplus\b)\s*(?:[dw]?[0-9]|db\b|half\W*db)", re.IGNORECASE)
BRACKETED = re.compile(r"\([^)]*\)")


class Damage(NamedTuple):
    by_range: tuple[Formula, ...]
    remarked: str = ""
    """All that was typed, if it ends in a remark."""


@dataclass(frozen=True)
class Armour:
    formula: Formula
    remarked: str = ""

    def __str__(self) -> str:
        return self.remarked or str(self.formula)


NO_ARMOUR = Armour(NOTHING)


@lru_cache(maxsize=1024)
def parse_damage(text: str) -> Damage:
    reader = _Reader(text)
    by_range = [reader.formula()]
    while not reader.take(BLANK_RANGES) and reader.take(SLASH):
        by_range.append(reader.formula())
    if len(by_range) > MOST_RANGES:
        raise ValueError(f"for at most {MOST_RANGES} ranges")
    return Damage(tuple(by_range), reader.remark())


@lru_cache(maxsize=1024)
def parse_armour(text: str) -> Armour:
    reader = _Reader(text)
    formula = NOTHING if reader.take(NONE) else reader.formula()
    return Armour(_without_bonus(formula), reader.remark())


@lru_cache(maxsize=1024)
def parse_bonus(text: str) -> Formula:
    reader = _Reader(text)
    formula = NOTHING if reader.take(NONE) else reader.formula(signed=True)
    if reader.remark():
        raise ValueError
    return _without_bonus(formula)


def parse_amount(text: str) -> Formula:
    """Damage or healing by hand. It lands at once, so a remark could not be acted on."""
    reader = _Reader(text)
    formula = reader.formula()
    if formula.names_bonus:
        raise ValueError("written with dice in place of DB, such as 1D6+1D4")
    if reader.remark():
        raise ValueError("dice and numbers alone. Put any words under Reason")
    return formula


def _without_bonus(formula: Formula) -> Formula:
    if formula.names_bonus:
        raise ValueError("made of dice and numbers, since only a weapon's damage may name DB")
    return formula


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = " ".join(text.split())
        if not self.typed.isprintable():
            raise ValueError
        self.text = DASHES.sub("-", self.typed)
        self.place = 0
        self.depth = 0

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self.text, self.place):
            self.place = found.end()
        return found

    def formula(self, *, signed: bool = False) -> Formula:
        return Formula(self._sum(signed=signed)).checked()

    def remark(self) -> str:
        """What is left must be words. Figures among them would look as if they counted."""
        if self.place == len(self.text):
            return ""
        if not self._at_remark():
            raise ValueError
        if MORE_FIGURES.search(BRACKETED.sub("", self.text[self.place :])):
            raise ValueError("written with its remark last, or with the remark's figures in brackets")
        return self.typed

    def _at_remark(self) -> bool:
        return self.depth == 0 and REMARK.match(self.text, self.place) is not None

    def _sum(self, *, signed: bool = True) -> Term:
        if signed and self.take(MINUS):
            term: Term = Operation("-", 0, self._product())
        else:
            self.take(PLUS)
            term = self._product()
        while not self._at_remark() and (sign := (self.take(PLUS) and "+") or (self.take(MINUS) and "-")):
            term = Operation(sign, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while True:
            if self.take(TIMES):
                term = Operation("*", term, self._factor())
            elif divisor := self.take(DIVISOR):
                # The book writes a blast as 4D10/3 yards.
                if self.take(LENGTH):
                    raise ValueError("written without the blast radius, which has a field of its own")
                if int(divisor[1]) == 0:
                    raise ValueError("divided only by numbers above 0")
                term = Operation("/", term, _number(divisor[1]))
            else:
                return term

    def _factor(self) -> Term:
        if self.take(HALF):
            return Operation("/", self._factor(), 2)
        if self.take(DB):
            return BONUS
        if dice := self.take(DICE):
            return _handful(int(dice[1] or 1), int(dice[2]))
        if number := self.take(NUMBER):
            return _number(number[1])
        function = self.take(FUNCTION)
        if not function and not self.take(OPEN):
            raise ValueError
        self.depth += 1
        if self.depth > DEEPEST:
            raise ValueError(f"at most {DEEPEST} brackets deep")
        terms = [self._sum()]
        while function and self.take(COMMA):
            terms.append(self._sum())
        if not self.take(CLOSE) or (function and len(terms) == 1):
            raise ValueError
        self.depth -= 1
        name = function[1].lower() if function else ""
        return reduce(lambda left, right: Operation(name, left, right), terms)


def _number(digits: str) -> int:
    if int(digits) > limits.COUNT:
        raise ValueError(f"made of numbers no larger than {limits.COUNT}")
    return int(digits)


def _handful(size: int, sides: int) -> Handful:
    if size == 0:
        raise ValueError
    if not 1 <= sides <= limits.SIDES:
        raise ValueError(f"made of dice with 1 to {limits.SIDES} sides")
    return Handful(size, sides)
