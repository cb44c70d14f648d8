"""A kept table, as one user finds it for the length of one command or query."""

import random
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

from enfilade_bridge.engine.commands import Command, Frame, User
from enfilade_bridge.engine.events import Event
from enfilade_bridge.engine.kept.state import PLAYERS, State
from enfilade_bridge.engine.settings import KeptSettings
from enfilade_bridge.engine.table import Header, Journal, Table
from enfilade_rules.kit.dice import SYSTEM_RANDOM, Dice, PlayersDice
from enfilade_rules.refusal import Json, Refusal, quoted
from enfilade_rules.request import Rulesets


class KeptJournal(Journal, Protocol):
    def state(self) -> State | None: ...
    def events_after(self, seq: int, *, backwards: bool = False) -> Iterator[Event]: ...
    def history_backwards(self, sheet: str) -> Iterator[Event]: ...
    def cards_backwards(self, after: int, before: int) -> Iterator[Event]: ...


class Viewer(NamedTuple):
    """Whom a connection speaks for, as its token says."""

    user: User
    sheets: frozenset[str] | None = None
    """A player's characters. None is every one on the players' side."""

    def owns(self, sheet: Json) -> bool:
        return self.user.gm or (
            sheet["side"] == PLAYERS if self.sheets is None else sheet["id"] in self.sheets
        )

    def knows(self, sheet: Json) -> bool:
        """Whether all of its numbers may be seen."""
        return sheet["side"] == PLAYERS or self.owns(sheet)


GM = Viewer(User(id="gm", name="GM", gm=True))
ANY_PLAYER = Viewer(User(id="player", name="Player"))


class KeptTable(Table):
    journal: KeptJournal
    settings_model = KeptSettings
    hides_skills = True

    def __init__(
        self,
        journal: KeptJournal,
        rulesets: Rulesets,
        viewer: Viewer,
        *,
        now: str = "",
        chance: random.Random = SYSTEM_RANDOM,
    ) -> None:
        super().__init__(journal, rulesets, now=now, chance=chance)
        self.viewer = viewer
        self.user = viewer.user
        self.dice = Dice if viewer.user.gm else PlayersDice

    @cached_property
    def state(self) -> State:
        if (state := self.journal.state()) is None:
            raise Refusal("conflict", "This table has been deleted.")
        return state

    @property
    def players_dice(self) -> bool:
        return isinstance(self.settings.table, KeptSettings) and self.settings.table.players_dice

    def header(self, frame: Frame, part: int = 0) -> Header:
        """For the next event. Of a command's several events, all but the last must be numbered as its parts."""
        return self.next_event(Command(id=f"{frame.id}#{part}" if part else frame.id, user=self.user))

    def sheet(self, sheet_id: str, field: str) -> Json:
        """The one that a frame names in that field."""
        if sheet := self.state.sheets.get(sheet_id):
            return sheet
        refusal = f"{field} names {quoted(sheet_id)}, but this table has no sheet with that id."
        raise Refusal("invalid_request", refusal, field, "That token is no longer on the table.")

    def own_sheet(self, sheet_id: str, field: str) -> Json:
        sheet = self.state.sheets.get(sheet_id)
        if not self.user.gm and not (sheet and self.viewer.owns(sheet)):
            name = sheet["name"] if sheet else "That"
            raise Refusal("forbidden", f"{name} is not one of your characters. The GM assigns those.")
        return self.sheet(sheet_id, field)
