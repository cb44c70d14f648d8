"""Time the odds: `python benchmarks/odds.py`. Exits 1 if a target is missed.

A dialog asks for every fire mode at once. Each run starts with the rules' caches emptied, and counts reading
the request. Targets are judged on CPU time, which other programs on the machine disturb least.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import icepool

from enfilade_bridge.engine.forecast import Volley, forecast
from enfilade_rules import battletech, coc, d6, schema
from enfilade_rules.battletech.building import build
from enfilade_rules.d6.codes import Code
from enfilade_rules.d6.totals import WILD_ROLLS, totals
from enfilade_rules.refusal import Json, Refusal
from enfilade_rules.request import read_request
from enfilade_rules.resolve import odds
from enfilade_rules.ruleset import Ruleset

RUNS = 21
DIALOG_MS = 20
DECLARATION_MS = 50
POOL = 37
POOL_SHOTS = 96
"""The burst that takes the ready scene's 5D to that pool."""
RULESETS: dict[str, Ruleset[Any]] = {r.name: r for r in (coc.RULESET, d6.RULESET, battletech.RULESET)}

# Each is played in its ruleset's ready scene: the weapon's id, how many foes are targeted, and the options.
DIALOGS: dict[str, tuple[str, str, int, Json]] = {
    "Call of Cthulhu, 1 target": ("coc", "thompson", 1, {}),
    "Call of Cthulhu, 3 targets": ("coc", "thompson", 3, {}),
    "Call of Cthulhu, 3 shots at 3": ("coc", "revolver", 3, {"shots": 3, "situation": ["aimed", "cover"]}),
    "Call of Cthulhu, both barrels": ("coc", "twelve_gauge", 2, {"shots": 2}),
    "Call of Cthulhu, dynamite at 5": (
        "coc",
        "dynamite",
        5,
        {"half_blast": ["lookout"], "quarter_blast": ["priest"]},
    ),
    "Call of Cthulhu, 1 of 3 dives": ("coc", "thompson", 3, {"dived": ["lookout"]}),
    "Call of Cthulhu, Luck": ("coc", "thompson", 1, {"luck": [10]}),
    "D6, 1 target": ("d6", "rifle", 1, {}),
    "D6, 5 targets": ("d6", "rifle", 5, {}),
    "D6, suppressing 5 with a leader": ("d6", "rifle", 5, {"suppress": True}),
    "D6, 5 targets, a Force Point": ("d6", "rifle", 5, {"force_point": True, "cover": "half"}),
    "D6, 5 targets, 2 Character Points": ("d6", "rifle", 5, {"character_points": 2, "range": "long"}),
    "BattleTech, Ultra AC/5": ("battletech", "uac5-ra", 1, {"distance": 5}),
    "BattleTech, LB 10-X cluster": ("battletech", "lbx10-la", 1, {"distance": 5, "munition": "cluster"}),
}


class Timing(NamedTuple):
    """Medians, in milliseconds."""

    cpu: float
    wall: float


def empty_caches() -> None:
    """All but the schemas, which a bridge builds once in its life."""
    prefixes = tuple(f"enfilade_rules.{name}" for name in RULESETS)
    for name, module in list(sys.modules.items()):
        if name.startswith(prefixes):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()


def timed(work: Callable[[], object]) -> Timing:
    cpu, wall = [], []
    for _ in range(RUNS):
        empty_caches()
        cpu_start, wall_start = time.process_time(), time.perf_counter()
        work()
        cpu.append(time.process_time() - cpu_start)
        wall.append(time.perf_counter() - wall_start)
    return Timing(1000 * statistics.median(cpu), 1000 * statistics.median(wall))


def snapshot(token: Json, model: type) -> Json:
    known = schema.slots(model)
    return {name: value for name, value in (token | token["fields"]).items() if name in known}


def dialog(name: str, weapon: str, targets: int, options: Json) -> list[Json]:
    """A request for each fire mode."""
    ruleset = RULESETS[name]
    shooter = ruleset.cast[0]
    foes = {token["id"]: token for token in ruleset.cast if token["side"] == "foe"}
    # The D6 squad is timed without its walker, so that its leader is among the targets.
    squad = [token for token in foes.values() if token.get("links")] or list(foes.values())
    targeted = squad[-targets:]
    links = targeted[0].get("links", {})
    request = {
        "ruleset": name,
        "shooter": snapshot(shooter, ruleset.models["shooter"]),
        "weapon": next(gun for gun in shooter["weapons"] if gun["id"] == weapon),
        "targets": [snapshot(token, ruleset.models["target"]) for token in targeted],
        "scene": {part: snapshot(foes[token], ruleset.scene_tokens[part]) for part, token in links.items()},
    }
    [modes] = [
        field["choices"] for field in ruleset.description["fields"]["options"] if field["name"] == "mode"
    ]
    return [request | {"options": options | {"mode": mode["value"]}} for mode in modes]


def declaration() -> list[Json]:
    """Twelve weapons, most of which scatter, at a 'Mech behind cover."""
    fit = {
        "HD": "clan_streak_srm4",
        "CT": "medium_pulse_laser medium_pulse_laser",
        "LT": "clan_lrm20 artemis bin:clan_lrm20:artemis clan_atm9 bin:clan_atm9 er_medium_laser",
        "RT": "clan_hag40 bin:clan_hag40 bin:mrm40",
        "LA": "mrm40 clan_srm6",
        "RA": "clan_lbx10 bin:clan_lbx10:cluster bin:clan_srm6 bin:clan_streak_srm4",
        "LL": "clan_uac2",
        "RL": "bin:clan_uac2 er_medium_laser",
    }
    mech = build("Arsenal", "player", tons=100, armour=(9, 40, 30, 30, 40, 12, 10), fit=fit)
    rules = battletech.RULESET
    request = {
        "ruleset": rules.name,
        "shooter": snapshot(mech, rules.models["shooter"]),
        "targets": [snapshot(rules.cast[2], rules.models["target"])],
    }
    options = {"distance": 6, "partial_cover": True}
    return [
        request
        | {"weapon": gun, "options": options | ({"munition": "cluster"} if "lbx" in gun["gun"] else {})}
        for gun in mech["weapons"]
    ]


def declared(requests: list[Json]) -> int:
    """How many have odds. The bridge reads each request once before it hands them to the odds' process."""
    volley = Volley([read_request(request, RULESETS).raw for request in requests], [])
    return sum("odds" in weapon for weapon in forecast(volley, RULESETS)["weapons"])


def answer(requests: list[Json]) -> int:
    """How many modes have odds with a plot. The rules forbid the others."""
    answered = 0
    for request in requests:
        try:
            answered += bool(odds(read_request(request, RULESETS))["plot"])
        except Refusal as refusal:
            if refusal.code != "not_allowed":
                raise
    return answered


def pool_by_icepool() -> "icepool.Die[int]":
    """From a new die, since icepool keeps its sums on the die."""
    die = icepool.Die(range(1, 7))
    return die.explode(depth=WILD_ROLLS - 1) + (POOL - 1) @ die


def report(label: str, timing: Timing, verdict: str = "") -> None:
    print(f"{label:<48}{timing.cpu:>8.2f}{timing.wall:>9.2f}  {verdict}".rstrip())


def judge(label: str, timing: Timing, met: bool, target: str) -> bool:
    report(label, timing, f"{'ok' if met else 'MISSED'}: {target}")
    return met


def main() -> int:
    print(f"{f'Median of {RUNS} cold runs':<48}{'CPU ms':>8}{'wall ms':>9}")
    met = []
    for label, scene in DIALOGS.items():
        requests = dialog(*scene)
        answered = answer(requests)
        timing = timed(partial(answer, requests))
        label += f" ({answered} of {len(requests)} modes)"
        met.append(judge(label, timing, answered > 0 and timing.cpu < DIALOG_MS, f"under {DIALOG_MS} ms"))

    requests = declaration()
    weapons, timing = declared(requests), timed(partial(declared, requests))
    label = f"BattleTech, {weapons} weapons declared"
    within = weapons == len(requests) and timing.cpu < DECLARATION_MS
    met.append(judge(label, timing, within, f"under {DECLARATION_MS} ms"))

    same = abs(totals(Code(POOL)).mean() - pool_by_icepool().mean()) < 1e-6
    theirs, ours = timed(pool_by_icepool), timed(lambda: totals(Code(POOL)))
    report(f"{POOL}D pool, icepool {icepool.__version__}", theirs)
    met.append(
        judge(f"{POOL}D pool", ours, same and ours.cpu < theirs.cpu, "the same mean as icepool, sooner")
    )
    [burst] = [
        request
        for request in dialog("d6", "rifle", 1, {"shots": POOL_SHOTS})
        if request["options"]["mode"] == "burst"
    ]
    whole = timed(lambda: answer([burst]))
    met.append(
        judge(f"{POOL}D burst, all of its odds", whole, whole.cpu < theirs.cpu, "sooner than icepool's pool")
    )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
