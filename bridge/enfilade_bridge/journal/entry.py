"""One row of the journal."""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from operator import attrgetter

from enfilade_rules.refusal import Json


@dataclass
class Entry:
    table_name: str
    seq: int
    id: str
    kind: str
    card: int | None
    """The first event of the card that this one belongs to. The next four repeat that card's, for searching."""
    action: str | None
    shooter: str | None
    weapon: str | None
    round: str | None
    effects_json: str
    frame_json: str
    """The event exactly as it is sent."""
    record_json: str
    """What only the bridge needs: the request as resolved, the card's data, what was applied."""
    summary: str = ""
    """For the log. It is not stored."""

    @cached_property
    def frame(self) -> Json:
        frame: Json = json.loads(self.frame_json)
        return frame

    @cached_property
    def record(self) -> Json:
        record: Json = json.loads(self.record_json)
        return record

    def row(self) -> tuple[object, ...]:
        return _COLUMNS(self)


_COLUMNS = attrgetter(*(field.name for field in fields(Entry) if field.name != "summary"))
