"""`enfilade resolve`, `odds` and `mech`, and the help."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from enfilade_bridge import VERSION
from enfilade_rules.refusal import Code
from tests.bridge.cast import MISS, acting, attack
from tests.rules.battletech.mech_files import bombard
from tests.support.bridge import enfilade

MANUAL = (Path(__file__).parents[3] / "docs" / "requests.md").read_text("utf-8")
ZOE = {"shooter": {"id": "zoe", "name": "Zoë “Ace” O’Hara"}}


def written(loaded, **layout):
    return json.dumps(attack(loaded=loaded, dice=MISS) | ZOE, ensure_ascii=False, **layout)


def answers(result):
    return [line["error"]["code"] if "error" in line else line["ammo"]["left"] for line in result.lines]


def test_the_manual_s_example(run, saved):
    request, outcome, odds, refusal = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL))
    [resolved] = run("resolve", saved(json.dumps(request))).lines
    assert resolved.pop("card").keys() == {"html", "text"}
    assert resolved == outcome
    [worked_out] = run("odds", saved(json.dumps(request))).lines
    assert {name: float(f"{worked_out[name]:.3g}") for name in odds} == odds
    request["weapon"]["loaded"] = -3
    assert run("resolve", saved(json.dumps(request))).lines == [refusal]


def test_the_manual_lists_every_code():
    table = MANUAL.partition("| Code |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE) == list(get_args(Code))


def test_it_reads_standard_input_whatever_the_console_s_encoding():
    result = enfilade("resolve", input=f"{written(5)}\n{written(0)}\n", env={"PYTHONIOENCODING": "ascii"})
    fired, refused = map(json.loads, result.stdout.splitlines())
    assert (result.returncode, result.stderr, refused["error"]["code"]) == (1, "", "out_of_ammo")
    assert fired["card"]["text"].startswith("Zoë “Ace” O’Hara")


def test_the_dice_of_an_outcome_give_that_outcome_again(run, saved):
    [rolled] = run("resolve", saved(json.dumps(attack("full_auto")))).lines
    [again] = run("resolve", saved(json.dumps(attack("full_auto", dice=rolled["dice"])))).lines
    assert again | {"card": None} == rolled | {"card": None}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ends(run, saved, encoding, line_end):
    text = f"\n{written(5)}\n\n  \t{written(6)}  \n{written(7, indent=4)}\n\n".replace("\n", line_end)
    result = run("resolve", saved(text.encode(encoding)))
    assert (result.status, answers(result)) == (0, [4, 5, 6])
    assert all(line["card"]["text"].startswith("Zoë “Ace” O’Hara") for line in result.lines)


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_files_joined_end_to_end(run, saved, indent):
    joined = b"".join(written(loaded, indent=indent).encode("utf-8-sig") for loaded in (5, 6))
    assert answers(run("resolve", saved(joined))) == [4, 5]


BROKEN = [
    "fire!",
    "{",
    "}",
    "[",
    "[1, 2]",
    "null",
    '"text"',
    "{'ruleset': 'coc'}",
    '{"ruleset": NaN}',
    "[" * 5000,
]
BROKEN += [written(9)[:cut] for cut in (11, 14, 29, 100, -1)] + [
    written(9) + ",",
    written(9) + "}",
    "// a note",
]


@pytest.mark.parametrize("broken", BROKEN, ids=range(len(BROKEN)))
def test_a_broken_line_gets_one_refusal_and_the_rest_are_resolved(run, saved, broken):
    result = run("resolve", saved("\n".join([broken, written(5), broken, broken, written(6), broken])))
    bad = "invalid_request"
    assert (result.status, answers(result)) == (1, [bad, 4, bad, bad, 5, bad])


@pytest.mark.parametrize("indent", [0, 2])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"coc",', '"coc"'), ('"ruleset"', "ruleset"), ("{\n", "{\n// mine\n"), ('"coc"', "'coc'")],
)
def test_a_broken_indented_request_gets_one_refusal_that_says_where(run, saved, indent, right, wrong):
    result = run("resolve", saved(written(5) + "\n" + written(9, indent=indent).replace(right, wrong, 1)))
    assert answers(result) == [4, "invalid_request"]
    assert re.search(r"at line [34], column \d+", result.lines[1]["error"]["message"])


@pytest.mark.parametrize("command", ["resolve", "odds", "mech"])
def test_an_empty_or_missing_file_is_a_refusal(run, saved, tmp_path, command):
    for path, words in [
        (saved(" \n"), "empty"),
        (tmp_path / "lost", "lost cannot be read"),
        (tmp_path, "cannot be read"),
    ]:
        result = run(command, path)
        assert (result.status, answers(result)) == (1, ["invalid_request"])
        assert words in result.lines[0]["error"]["message"]


def test_odds_answer_and_exit_as_resolve_does(run, saved):
    assert run("odds", saved(json.dumps(attack()))).status == 0
    result = run(
        "odds", saved("\n".join(map(json.dumps, [attack(loaded=0), attack(), acting("reload", loaded=1)])))
    )
    empty, odds, reload = result.lines
    assert (result.status, empty["error"]["code"], reload["error"]["code"]) == (
        1,
        "out_of_ammo",
        "not_allowed",
    )
    assert (odds["hit"], odds["jam"], odds["rounds"]) == pytest.approx((0.55, 0.01, 1))


def test_a_mech_s_parts_drop_into_a_request(run, saved):
    result = run("mech", saved(bombard(), "bombard.mtf"))
    [mech] = result.lines
    request = {
        "ruleset": "battletech",
        "shooter": {"id": "a"} | {part: mech[part] for part in ("name", "heat_shed", "bins", "structure")},
        "weapon": mech["weapons"][0],
        "targets": [{"id": "b"} | {part: mech[part] for part in ("name", "armour", "structure")}],
        "options": {"distance": 3},
    }
    assert (result.status, answers(run("resolve", saved(json.dumps(request))))) == (0, [9])


def test_each_file_gets_a_line_even_if_the_shell_leaves_a_star_alone(run, saved, tmp_path):
    saved("Dear diary", "a.mtf")
    saved(bombard(), "b.mtf")
    result = run("mech", tmp_path / "*.mtf")
    refused, mech = result.lines
    assert (result.status, mech["tons"]) == (1, 60)
    assert "a.mtf: " in refused["error"]["message"]


@pytest.mark.parametrize(
    "command", ["", "serve", "resolve", "odds", "mech", "journal", "journal export", "journal verify"]
)
def test_help_shows_an_example(run, command):
    result = run(*command.split(), "--help")
    assert result.status == 0
    assert re.search(rf"examples?:\n  enfilade {command}", result.out)


def test_the_request_in_the_help_resolves(run, saved):
    request = run("resolve", "--help").out.partition("on each line:")[2]
    assert run("resolve", saved(request)).status == 0


def test_version(run):
    assert run("--version") == (0, f"enfilade {VERSION}\n", "")


@pytest.mark.parametrize("arguments", ["", "shoot", "mech", "journal", "resolve a b"])
def test_a_wrong_command_line_exits_2(run, arguments):
    result = run(*arguments.split())
    assert (result.status, result.out, result.err.startswith("usage: enfilade")) == (2, "", True)


def test_brackets_in_a_pattern_are_part_of_a_folder_s_name(run, saved, tmp_path):
    (tmp_path / "[Clan]").mkdir()
    saved(bombard(), "[Clan]/b.mtf")
    for pattern in ("[Clan]/*.mtf", "[Clan]/?.mtf", "[Clan]/b.mtf"):
        result = run("mech", tmp_path / pattern)
        assert (result.status, len(result.lines)) == (0, 1)
