"""Finding the installed rulesets, and keeping a faulty one from taking anything else down."""

import hashlib
import inspect
import logging
import sqlite3
import sys
import traceback
from dataclasses import replace
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any, NamedTuple

from enfilade_bridge import wire
from enfilade_rules.refusal import Refusal
from enfilade_rules.request import Rulesets
from enfilade_rules.ruleset import Ruleset

GROUP = "enfilade.rulesets"

log = logging.getLogger(__name__)


class Installed(NamedTuple):
    rulesets: Rulesets
    faults: list[str]


class Overrun(SystemExit):
    """Raised inside a plug-in that does not return. Its own `except Exception` cannot swallow this."""


def find_rulesets() -> Installed:
    found: dict[str, Ruleset[Any]] = {}
    faults = []
    for point in sorted(entry_points(group=GROUP), key=_ours_first):
        try:
            if point.name in found:
                raise ValueError("another ruleset already has that name")
            found[point.name] = _load(point)
        except (Exception, SystemExit) as error:
            faults.append(f"The ruleset {point.name} ({point.value}) did not load: {_named(error)}")
            log.warning("%s", faults[-1])
    return Installed(dict(sorted(found.items(), key=lambda item: item[1].position)), faults)


def plugin_packages() -> set[str]:
    points = entry_points(group=GROUP)
    return {point.module.partition(".")[0] for point in points} - {"enfilade_rules"}


def is_journals(error: BaseException) -> bool:
    """A plug-in may use SQLite too, and its errors say nothing of the journal."""
    thrown_in = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return isinstance(error, sqlite3.Error) and thrown_in[-1].startswith("enfilade_bridge.")


def as_refusal(error: BaseException) -> Refusal:
    """A refusal as it is; anything else is logged, and becomes one that says where it was thrown."""
    if isinstance(error, Refusal):
        return error
    # The last frame of an overrun is the watchdog's.
    place = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, Overrun) else -1]
    where = f"{'/'.join(Path(place.filename).parts[-2:])}, line {place.lineno}"
    log.error("Fault in %s: %s", where, _named(error))
    # The error's own text could quote a hidden number, so only the log has it.
    return Refusal(
        "unavailable",
        f"The ruleset or the bridge failed ({type(error).__name__} in {where}). Nothing was spent. "
        "The bridge's log has more.",
        shown="The ruleset or the bridge failed. Nothing was spent. The bridge's log says where.",
    )


def _load(point: EntryPoint) -> Ruleset[Any]:
    ruleset = point.load()
    if not isinstance(ruleset, Ruleset):
        raise TypeError(f"it is a {type(ruleset).__name__}, not a Ruleset")
    if ruleset.name != point.name:
        raise ValueError(f"its name is {ruleset.name}, but its entry point's is {point.name}")
    wire.dumps(ruleset.description)
    if any(field["required"] for field in ruleset.description["fields"]["settings"]):
        raise ValueError("each of its settings needs a default")
    return replace(ruleset, revision=_digest(point.module)) if ruleset.revision is None else ruleset


def _digest(module: str) -> str:
    """Of the source of that module's top-level package, to stand in for a revision."""
    top = sys.modules[module.partition(".")[0]]
    packaged = [
        path for folder in getattr(top, "__path__", ()) for path in sorted(Path(folder).rglob("*.py"))
    ]
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in packaged or [Path(inspect.getfile(top))])
    ).hexdigest()[:12]


def _ours_first(point: EntryPoint) -> tuple[bool, str]:
    return point.dist is None or point.dist.name != "enfilade", point.name


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
