"""Sheets that come from outside, and the tokens in which the first release's range kept them."""

from collections.abc import Callable, Sequence
from dataclasses import field
from functools import partial
from typing import Annotated, TypeVar

from enfilade_bridge import limits
from enfilade_bridge.engine.commands import OBJECT, SEEN, Fields, ListOf
from enfilade_bridge.engine.kept.sheets import ANY_NAME, ANY_WEAPONS, read_sheet, shaped
from enfilade_bridge.engine.kept.state import FOES, PLAYERS
from enfilade_rules import schema
from enfilade_rules.kit.fields import ID, Choice, Group, Number, Text
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import Rulesets

T = TypeVar("T")
PROFILE_VERSION = 1
SIDE = Choice("Side", {PLAYERS: PLAYERS, FOES: FOES})
"""Whoever mends a file needs the values, not their labels."""


class Stamp(Fields):
    journal: Annotated[str, Text("Journal")]
    seq: Annotated[int, SEEN]


class Token(Fields):
    id: Annotated[str, ID]
    name: Annotated[str, ANY_NAME]
    side: Annotated[str, SIDE]
    figure: Annotated[str | None, Text("Figure", shortest=1)] = None
    profile: Annotated[Json, OBJECT]
    stamp: Annotated[Stamp | None, Group("Stamp", Stamp)] = None
    """The last event that is on its sheet."""


class Profile(Fields):
    ruleset: Annotated[str, Text("Ruleset", shortest=1)]
    fields: Annotated[Json, OBJECT]
    weapons: Annotated[list[Json], ANY_WEAPONS] = field(default_factory=list)
    links: Annotated[Json | None, OBJECT] = None
    full: Annotated[Json | None, OBJECT] = None


class Turn(Fields):
    id: Annotated[str, ID] = "combat"
    number: Annotated[int, Number("Round", 1)]
    turn: Annotated[str, SIDE]


COMBAT = Group("Combat", Turn)
TOKENS = ListOf("Tokens", OBJECT, 0, limits.SHEETS_BROUGHT)


def load_known(model: type[T], raw: Json, path: str) -> T:
    """The release passed over what it did not know, so its files and storage may hold anything beside."""
    known: type = model
    return schema.load(model, {name: raw[name] for name in schema.slots(known) if name in raw}, path)


def refuse_other_version(version: object, latest: int, subject: str) -> None:
    if isinstance(version, int | float) and version > latest:
        raise Refusal(
            "invalid_request",
            f"{subject} is from a newer Enfilade (format {version}; this one reads {latest}). Update Enfilade.",
        )
    if version not in range(1, latest + 1):
        found = "no version" if version is None else f"the version {quoted(version)}"
        wanted = (
            f"a number from 1 to {latest}{', with no quotation marks' if isinstance(version, str) else ''}"
        )
        raise Refusal("invalid_request", f"{subject} has {found}, but must have {wanted}.")


def read_tokens(raws: Sequence[Json], path: str) -> list[Token]:
    return _each(raws, path, partial(load_known, Token))


def sheet_of(token: Token, ruleset: str) -> Json:
    refuse_other_version(token.profile.get("version"), PROFILE_VERSION, f"{token.name}'s sheet")
    try:
        profile = load_known(Profile, token.profile, "profile")
    except Refusal as refusal:
        raise refusal.after(f"{token.name}: ") from None
    if profile.ruleset != ruleset:
        raise Refusal(
            "invalid_request",
            f"{token.name}: its ruleset is {quoted(profile.ruleset)}, but the table's is {quoted(ruleset)}.",
        )
    return {"id": token.id, "name": token.name, "side": token.side, "figure": token.figure} | vars(profile)


def by_id(raws: Sequence[Json], path: str) -> dict[str, Json]:
    """Before the rules have looked inside them. A link to a sheet that is not among them is dropped."""
    sheets: dict[str, Json] = {}
    for place, sheet in enumerate(_each(raws, path, partial(shaped, any_size=True))):
        if twin := sheets.get(sheet["id"]):
            raise Refusal(
                "invalid_request",
                f"{twin['name']} and {sheet['name']} both have the id {quoted(sheet['id'])}. Give each its own.",
                f"{path}[{place}].id",
            )
        sheets[sheet["id"]] = sheet
    for sheet in sheets.values():
        if "links" in sheet:
            sheet["links"] = {role: linked for role, linked in sheet["links"].items() if linked in sheets}
    return sheets


def usable(sheet: Json, rulesets: Rulesets, path: str, notes: list[str]) -> Json:
    """As it will be kept. A field that the rules do not know stays, with a note, since a plug-in may drop one."""
    try:
        return read_sheet(sheet, rulesets, path)
    except Refusal as refusal:
        kept = read_sheet(sheet, rulesets, path, before=sheet)
        notes.append(f"{refusal.shown} It is kept, but has no effect.")
        return kept


def _each(raws: Sequence[Json], path: str, read: Callable[[Json, str], T]) -> list[T]:
    """A refusal names its token, and one with no name by its place."""
    found = []
    for place, raw in enumerate(raws):
        try:
            found.append(read(raw, f"{path}[{place}]"))
        except Refusal as refusal:
            nameless = refusal.field == f"{path}[{place}].name"
            raise refusal.after(f"Token {place + 1}: " if nameless else "") from None
    return found
