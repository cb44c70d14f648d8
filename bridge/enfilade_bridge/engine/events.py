"""What the journal keeps: each event as data, with no markup."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from enfilade_bridge.cards.data import CardData, CardLine, Stored
from enfilade_bridge.engine.commands import Round, User
from enfilade_rules.kit.dice import Faces, Kept
from enfilade_rules.kit.effects import Effect
from enfilade_rules.kit.reactions import Cost, Question, Reaction
from enfilade_rules.refusal import Json

Role = Literal["weapon", "shooter", "target"]


class Part(NamedTuple):
    """One weapon, or the rest of a sheet as a shooter or as a target. Those two share a history."""

    token: str
    role: Role
    weapon: str | None = None


class Blows(Stored, frozen=True, kw_only=True):
    """What an attack threw at one target."""

    blows: Sequence[Any] = ()
    conditions: Sequence[str] = ()


class Shot(Stored, frozen=True, kw_only=True):
    """One version of a card: an action, as it was asked for and as it came out."""

    revision: str
    request: Json
    """As it was resolved, with every default spelt out."""
    options: Json = {}
    """As they were sent."""
    round: Round | None = None
    card: CardData
    outcome: Json = {}
    effects: Sequence[Effect] = ()
    """On the shooter."""
    costs: Sequence[Cost] = ()
    offers: Sequence[Reaction] = ()
    tally: Sequence[Effect] = ()
    strikes: Mapping[str, Blows] = {}
    kept: Kept = {}
    """Its faces, and those of its earlier versions, by what each was rolled for."""
    dice: Mapping[str, Sequence[str]] = {}
    """The name of each face's die."""
    rolled: Faces = {}
    shows_numbers: bool = False
    """Whether the table then showed targets' numbers to players."""

    @property
    def ruleset(self) -> str:
        return str(self.request["ruleset"])

    @property
    def action(self) -> str:
        return str(self.request["action"])

    @property
    def on_sheet(self) -> bool:
        """Whether it is a sheet action's, and so has targets and nothing else."""
        return "weapon" not in self.request

    @property
    def shooter(self) -> str:
        return str((self.request["targets"][0] if self.on_sheet else self.request["shooter"])["id"])

    @property
    def weapon(self) -> str:
        return "" if self.on_sheet else str(self.request["weapon"]["id"])

    @property
    def at_once(self) -> list[Effect]:
        """All that it does without being applied."""
        return [*self.effects, *(cost.effect for cost in self.costs)]

    @property
    def targets(self) -> dict[str, Json]:
        return {target["id"]: target for target in self.request["targets"]}


class AppliedDie(NamedTuple):
    queue: str
    purpose: str
    sides: int
    face: int


class Landing(Stored, frozen=True, kw_only=True):
    """A card's damage on one target."""

    reading: Json | None = None
    """The target just before, unless the event's request has it."""
    effects: Sequence[Effect] = ()
    kept: Kept = {}
    rolled: Faces = {}
    verdict: str = ""
    """In place of the one that the card first gave."""
    conditions: Sequence[tuple[str, str]] = ()
    lines: Sequence[CardLine] = ()
    due: Sequence[str] = ()
    """The sheet actions that it calls for."""
    dice: Sequence[AppliedDie] = ()
    """Those of the queues that are rolled `on_applying`, which the GM may amend."""
    weapons: Mapping[str, Json] = {}
    """Each of the target's weapons that it changes, just before. Only a kept table can read those."""


class Replay(Stored, frozen=True, kw_only=True):
    """What a correction did to one part of a sheet."""

    part: Part
    reading: Json | None = None
    effects: Sequence[Effect] = ()
    drift: Sequence[tuple[int, Sequence[Effect]]] = ()
    """From each of these events on, what turns the real sheet into the replayed one. A later replay starts there."""
    kept: Mapping[str, Kept] = {}
    """The dice that newly fell due, by the event and token of their landing."""


class Ending(Stored, frozen=True, kw_only=True):
    """One combatant, as a turn ended."""

    ruleset: str = ""
    revision: str = ""
    shooter: Json | None = None
    """If the end of the round settled it."""
    target: Json | None = None
    """If its phase ended: as it stood after any card of its `phase_rolls`."""
    rolled: bool = False
    """Whether there was such a card."""
    cleared: Sequence[Effect] = ()
    """By `end_phase`. These come first among its effects."""
    conditions: Sequence[str] | None = None
    wears_off: bool = False
    spared: Sequence[int] = ()
    """The cards aimed at it in this same turn, whose conditions last through its next one."""


class Combat(Stored, frozen=True):
    id: str
    number: int
    turn: str
    """The side that is acting."""


class Setup(Stored, frozen=True, kw_only=True):
    """All that a kept table holds besides its sheets and settings."""

    title: str = ""
    ruleset: str = ""
    archived: bool = False
    combat: Combat | None = None
    log_after: int = 0
    """Cards up to this event are of an earlier scene."""

    def summary(self) -> Json:
        return {"title": self.title, "ruleset": self.ruleset, "archived": self.archived}


class Reacted(Stored, frozen=True):
    """The answer or the offer that a token's owner chose."""

    token: str
    name: str
    label: str


class Event(Stored, frozen=True, kw_only=True):
    kind: ClassVar[str]
    seq: int = 0
    id: str = ""
    card: int | None = None
    """The first event of the card that it belongs to."""
    effects: Sequence[Effect] = ()
    at: str
    user: User
    sheet_ids: Mapping[str, str] = {}
    about: int | None = None
    """The event that its command named."""
    remarks: Sequence[CardLine] = ()
    """What it adds to its card."""
    landings: Mapping[str, Landing] = {}
    reaction: Reacted | None = None
    volley: str = ""
    """The id of the declaration that began its card, if that had other weapons too."""
    legacy: bool = False
    """It was stored in format 1, which kept fewer readings and made corrections without a replay."""

    def sheet_of(self, token: str) -> str:
        return self.sheet_ids.get(token, token)

    def tokens(self) -> set[str]:
        """Those in whose histories it stands."""
        return {*self.landings, *(effect.token for effect in self.effects)}


class Held(Event, frozen=True, kw_only=True):
    kind = "held"
    shot: Shot
    dice: Faces = {}
    """Those that its player entered, for when it is approved."""
    questions: Sequence[Question] = ()
    """Those that have no answer yet."""
    fires_itself: bool = False
    """It waits only for those, and not for the GM."""


class Answered(Held, frozen=True, kw_only=True):
    """A defender has answered, and the attack still waits."""

    kind = "answered"


class Declined(Event, frozen=True, kw_only=True):
    kind = "declined"


class Resolved(Event, frozen=True, kw_only=True):
    kind = "resolved"
    shot: Shot
    secret: bool = False

    def tokens(self) -> set[str]:
        return {self.shot.shooter, *super().tokens()}


class Applied(Event, frozen=True, kw_only=True):
    kind = "applied"
    strikes: Mapping[str, Blows] = {}
    """In place of a format 1 card's own, which did not say what armour they had met."""


class Correction(Event, frozen=True, kw_only=True):
    """It changes a card after the fact, and so every sheet that the card touched."""

    replays: Sequence[Replay] = ()
    inverted: Sequence[Effect] = ()
    """What the card did to fields that the bridge is not shown, or that have gone. It can only be inverted."""
    relanded: Mapping[str, Landing] = {}
    """Its card's applied damage, as that now comes out."""
    reworked: Mapping[int, Mapping[str, Landing]] = {}
    """That of each later card that it makes read otherwise, by the card's number."""

    def tokens(self) -> set[str]:
        replayed = (replay.part.token for replay in self.replays)
        return {*replayed, *map(reworkings, self.reworked), *super().tokens()}


def reworkings(card: int) -> str:
    """The name of a history that holds the corrections of other cards which changed this one."""
    return f"card {card}"


class Amended(Correction, frozen=True, kw_only=True):
    kind = "amended"
    shot: Shot
    secret: bool = False


class Undone(Correction, frozen=True, kw_only=True):
    kind = "undone"


class Restored(Correction, frozen=True, kw_only=True):
    kind = "restored"


class SettingsChanged(Event, frozen=True, kw_only=True):
    kind = "settings"
    chosen: Json
    """Every value that the table has ever set. The others follow their defaults."""
    in_force: Json


class TurnEnded(Event, frozen=True, kw_only=True):
    kind = "turn_ended"
    round: Round
    ends: str
    endings: Mapping[str, Ending] = {}

    def tokens(self) -> set[str]:
        return {*self.endings, *super().tokens()}


class SheetsChanged(Event, frozen=True, kw_only=True):
    """By hand, at a kept table. The `removed` go first, and then each of `sheets` is added or replaced."""

    kind = "sheets"
    sheets: Sequence[Json] = ()
    removed: Sequence[str] = ()
    setup: Setup | None = None
    """If it changes too."""


class SetupChanged(Event, frozen=True, kw_only=True):
    kind = "table"
    setup: Setup


KINDS: dict[str, type[Event]] = {
    event.kind: event
    for event in (
        Resolved,
        Held,
        Answered,
        Declined,
        Applied,
        Amended,
        Undone,
        Restored,
        SettingsChanged,
        TurnEnded,
        SheetsChanged,
        SetupChanged,
    )
}
