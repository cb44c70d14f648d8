"""What a token's owner may do about an attack: answer a question before the roll, or take an offer after it.

Either only changes the attack's options, so the resolver needs to know nothing of who asked for what.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from enfilade_rules.kit.effects import Effect, add
from enfilade_rules.kit.sheets import Named
from enfilade_rules.refusal import Json, Refusal, counted


@dataclass(frozen=True)
class Reaction:
    """One button, for the owner of the shooter or of a target. No two of one token's may share a label."""

    token: str
    label: str
    options: Json
    """Laid over the attack's, each in place of the whole of its old value."""
    _: KW_ONLY
    unless: Mapping[str, str] = field(default_factory=dict)
    """For a field of the token that may have been set since the roll, the refusal if it has."""


@dataclass(frozen=True)
class Question:
    """Put to one target's owner before the roll. They pick one of its answers, or `no`."""

    token: str
    text: str
    answers: Sequence[Reaction]
    no: str = "No"


class Purse(NamedTuple):
    """A count on a sheet that its owner spends, with the words for one and for several."""

    field: str
    noun: str
    plural: str | None = None

    def in_words(self, amount: int) -> str:
        return counted(amount, self.noun, self.plural)

    def refuse_if_short(self, name: str, left: int | None, amount: int) -> None:
        if amount <= (left or 0):
            return
        points = self.plural or f"{self.noun}s"
        if left is None:
            cause = f"{name}'s sheet has no count of {points}, and that takes {amount}."
            raise Refusal("not_allowed", f"{cause} Enter the points on the sheet first.")
        has = f"only {self.in_words(left)}" if left else f"no {points}"
        raise Refusal("not_allowed", f"{name} has {has} left, and that takes {amount}.")


class Cost(NamedTuple):
    """Points that come off a sheet as the attack is resolved, without waiting for its damage to be applied."""

    token: str
    purse: Purse
    amount: int
    on: str = ""

    @property
    def effect(self) -> Effect:
        return add(self.token, self.purse.field, by=-self.amount)

    def in_words(self) -> str:
        return self.purse.in_words(self.amount) + (f" on {self.on}" if self.on else "")


def pay(token: Named, purse: Purse, amounts: int | Mapping[str, int]) -> list[Cost]:
    """Refuses more than the token has. `amounts` may say what each part is spent on, such as `{"Dodge": 2}`."""
    parts = {"": amounts} if isinstance(amounts, int) else amounts
    left: Any = getattr(token, purse.field)
    purse.refuse_if_short(token.name, left, sum(parts.values()))
    return [Cost(token.id, purse, amount, on) for on, amount in parts.items() if amount]
