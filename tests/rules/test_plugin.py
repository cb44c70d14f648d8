"""The guide's ruleset: built, installed and fired as its reader would."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import enfilade_rules
from tests.support.plugin import EXAMPLE, install_example
from tests.support.rules import resolve

GUIDE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")
SOURCE = (EXAMPLE / "sixgun.py").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", GUIDE, re.DOTALL | re.MULTILINE)


SHOT = json.loads(*blocks("json"))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install_example(tmp_path_factory.mktemp("plugin"))


def enfilade(command, env, *requests):
    done = subprocess.run(
        [sys.executable, "-m", "enfilade_bridge", command],
        input="\n".join(map(json.dumps, requests)),
        env=os.environ | env,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stderr == ""
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_guide_prints_the_whole_example():
    assert "\n\n".join(blocks("python")).startswith(SOURCE)
    assert blocks("toml") == [(EXAMPLE / "pyproject.toml").read_text(encoding="utf-8")]


def test_the_guides_sheet_action_runs_when_pasted_after_the_example():
    names = {"__name__": __name__}
    exec("\n".join(blocks("python")), names)
    ruleset = replace(names["RULESET"], sheet_actions=[names["BANDAGE"]])
    hurt = {"id": "kid", "name": "Kid", "hp": 1, "max_hp": 9}
    outcome = resolve(ruleset, {"action": "bandage", "targets": [hurt], "dice": {"bandage": [6]}})
    [(_, _, harm)] = outcome.targets
    assert (harm.verdict, [effect.value for effect in harm.effects]) == ("Rolls 6", [3])


def test_the_example_uses_only_public_names():
    assert re.findall(r".*enfilade.*", SOURCE) == ["import enfilade_rules as rules"]
    assert set(re.findall(r"\brules\.(\w+)", SOURCE)) <= set(enfilade_rules.__all__)


def test_once_installed_it_fires_reloads_and_refuses(installed):
    empty = SHOT | {"weapon": SHOT["weapon"] | {"loaded": 0}, "dice": {}}
    crowd = SHOT | {"targets": [{"id": "a", "name": "A"}, {"id": "b", "name": "B"}]}
    requests = [SHOT, empty | {"action": "reload"}, empty, crowd, SHOT | {"options": {"mode": "burst"}}]
    shot, reloaded, *refusals = enfilade("resolve", installed, *requests)
    assert shot["ammo"] == {"spent": 3, "left": 3}
    assert shot["targets"] == [{"id": "rustler", "hits": 2, "damage": 4, "conditions": ["down"]}]
    assert "Fan the hammer" in shot["card"]["text"]
    assert reloaded["ammo"] == {"spent": 0, "left": 6}
    assert [line["error"]["code"] for line in refusals] == ["out_of_ammo", "not_allowed", "invalid_request"]


def test_asking_for_odds_that_it_lacks_is_a_plain_refusal(installed):
    [answer] = enfilade("odds", installed, SHOT)
    assert answer["error"] == {"code": "not_allowed", "message": "Six-gun does not work out odds."}


def test_it_is_unknown_until_installed():
    [answer] = enfilade("resolve", {}, SHOT)
    assert answer["error"]["field"] == "ruleset"
