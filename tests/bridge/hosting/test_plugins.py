"""A faulty ruleset takes nothing else down."""

import psutil
import pytest

from tests.bridge.hosting.line import GM, attack, health, join, plays_on, refusal, until

PLUGIN = """
import os, sqlite3, sys, time
from dataclasses import replace
from enfilade_rules.coc import RULESET as COC

def or_else(sound):
    def rule(request, *dice):
        match request.shooter.name:
            case "throws":
                raise ValueError("hp is 13\\nand more")
            case "exits":
                sys.exit(3)
            case "forgets":
                return None
            case "recurses":
                return rule(request, *dice)
            case "queries":
                sqlite3.connect(":memory:").execute("SELECT * FROM crits")
            case "sleeps":
                time.sleep(3600)
            case "dies":
                os._exit(1)
        while request.shooter.name == "spins":
            try:
                sum(range(1000))
            except Exception:
                pass
        return sound(request, *dice)
    return rule

FICKLE = replace(COC, name="fickle", attack=or_else(COC.attack), odds=or_else(COC.odds))
"""
UNLOADABLE = {
    "absent": "no_such_module:RULESET",
    "garbled": "garbled:RULESET",
    "quitter": "quitter:RULESET",
    "number": "math:pi",
    "misnamed": "fickle:FICKLE",
    "coc": "fickle:FICKLE",
}
FAULTS = ["throws", "exits", "forgets", "recurses", "queries"]


@pytest.fixture
def bridge(start_with_limits, tmp_path):
    (info := tmp_path / "plugins" / "fickle-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: fickle\nVersion: 1\n")
    points = [f"{name} = {value}" for name, value in (UNLOADABLE | {"fickle": "fickle:FICKLE"}).items()]
    (info / "entry_points.txt").write_text("\n".join(["[enfilade.rulesets]", *points]))
    for module, source in {"fickle": PLUGIN, "garbled": "def (", "quitter": "raise SystemExit"}.items():
        (info.parent / f"{module}.py").write_text(source)
    return start_with_limits(path=[info.parent], ODDS_SECONDS=3, PLUGIN_SECONDS=0.3)


def fickle(name):
    return attack(ruleset="fickle", shooter={"id": "nell", "name": name})


def odds(host, name):
    return host.ask("odds", user=GM, seen=0, request=fickle(name))


def test_those_that_do_not_load_are_named_and_one_that_throws_spends_nothing(bridge):
    with join(bridge) as host:
        described = host.ask("describe")["result"]
        assert {ruleset["name"] for ruleset in described["rulesets"]} == {"coc", "d6", "battletech", "fickle"}
        assert sorted(fault.split()[2] for fault in described["faults"]) == sorted(UNLOADABLE)

        for fault in FAULTS:
            message = refusal(host.fire(fickle(fault)))
            assert (
                message.startswith("unavailable")
                and "Nothing was spent" in message
                and "hp is" not in message
            )
            assert "The ruleset or the bridge failed" in str(odds(host, fault))
        assert host.fire(fickle("Nell"))["seq"] == 1
    bridge.stop()
    printed = bridge.printed()
    assert printed.count("did not load") == len(UNLOADABLE)
    assert r"ValueError: hp is 13\nand more" in printed and "\nand more" not in printed


def test_one_that_hangs_or_has_a_database_of_its_own_costs_only_its_request(bridge):
    with join(bridge, "cellar") as other, join(bridge) as host:
        for fault in ("spins", "sleeps", "queries"):
            # Sent together, so that they are likely to share a transaction.
            host.send({"type": "request", "id": fault, "user": GM, "seen": 0, "request": fickle(fault)})
            assert other.fire()["type"] == "event"
            message = refusal(host.hear())
            assert "fickle.py" in message and "journal" not in message
        assert health(bridge)["status"] == "ok"
        host.send({"type": "request", "id": "last", "user": GM, "seen": 0, "request": fickle("spins")})
        assert bridge.stop() == 0
    assert bridge.printed().count("did not return within 0.3 s") >= 2


def test_odds_that_never_return_hold_up_no_shot_and_only_take_their_turn(bridge):
    with join(bridge, "cellar") as other, join(bridge) as host:
        assert refusal(odds(host, "dies")).startswith("unavailable: These odds stopped their process")
        for number in range(16):
            host.send({"type": "odds", "id": f"o{number}", "user": GM, "seen": 0, "request": fickle("spins")})
        assert (
            host.say({"type": "request", "id": "c", "user": GM, "seen": 0, "request": attack()})["seq"] == 1
        )
        other.send({"type": "odds", "id": "sound", "user": GM, "seen": 0, "request": fickle("Nell")})
        assert plays_on(bridge)
        assert "not worked out within 3 seconds" in refusal(host.hear())
        assert other.hear()["result"]["modes"][0]["odds"]["hit"] == pytest.approx(0.5)

    workers = psutil.Process(bridge.process.pid).children()
    bridge.kill()
    assert workers
    until(lambda: all(not worker.is_running() or worker.status() == "zombie" for worker in workers))
