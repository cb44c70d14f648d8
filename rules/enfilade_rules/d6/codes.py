"""Die codes: so many dice and so many pips, such as 4D+2."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from enfilade_rules import limits

MOST_PIPS = 1000

DASHES = str.maketrans("−–—", "---")
CODE = re.compile(
    r"(?: (?P<sign>[+-])? \s* (?P<dice>\d+)? \s* (?P<die>[dw]) 6? )?"
    r"\s* (?: (?P<pip_sign>[+-]) \s* (?P<pips>\d+) )?",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Code:
    """Dice and pips add up separately: three pips never become a die."""

    dice: int = 0
    pips: int = 0

    def __add__(self, other: "Code") -> "Code":
        return Code(self.dice + other.dice, self.pips + other.pips)

    def __bool__(self) -> bool:
        return bool(self.dice or self.pips)

    def __str__(self) -> str:
        return f"{self.dice}D{self.pips:+}" if self.pips else f"{self.dice}D"


NO_DICE = Code()


@lru_cache(maxsize=1024)
def read_modifier(text: str) -> Code:
    """A code that may be negative. A bare 2 could be dice or pips, so pips alone need their sign."""
    text = unicodedata.normalize("NFKC", text).translate(DASHES).strip()
    if text == "0":
        return NO_DICE
    typed = CODE.fullmatch(text)
    if not text or not typed:
        raise ValueError
    dice = int(f"{typed['sign'] or ''}{typed['dice'] or 1}") if typed["die"] else 0
    pips = int(typed["pip_sign"] + typed["pips"]) if typed["pips"] else 0
    if abs(dice) > limits.DICE_IN_NOTATION or abs(pips) > MOST_PIPS:
        raise ValueError(f"a code of at most {limits.DICE_IN_NOTATION} dice and {MOST_PIPS} pips")
    return Code(dice, pips)


def read_code(text: str) -> Code:
    code = read_modifier(text)
    if code.dice < 0 or code.dice + code.pips < 0:
        raise ValueError("a code that cannot roll below 0, such as 4D+2")
    return code
