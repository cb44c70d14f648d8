"""The architecture's rules that no linter holds. ESLint keeps `core` and the tabletops apart."""

import ast
import re
from pathlib import Path

import pytest

from enfilade_bridge.plugins import find_rulesets

ROOT = Path(__file__).parent.parent
DOES_IO = {
    "enfilade_bridge",
    "aiohttp",
    "asyncio",
    "os",
    "pathlib",
    "socket",
    "sqlite3",
    "subprocess",
    "websockets",
}
NEUTRAL = [
    "rules/enfilade_rules/*.py",
    "rules/enfilade_rules/kit/*.py",
    "bridge/**/*.py",
    "vtt_module/core/**/*.js",
    "vtt_module/ui/**/*.js",
    "vtt_module/desk/**/*.js",
    "vtt_module/range/**/*.js",
    "vtt_module/roll20/**/*.js",
]


KNOWS_NO_FIELD = [
    "bridge/enfilade_bridge/engine/*.py",
    "bridge/enfilade_bridge/store/*.py",
    "bridge/enfilade_bridge/server/*.py",
    "bridge/enfilade_bridge/desk/*.py",
    "vtt_module/core/*.js",
    "vtt_module/ui/*.js",
    "vtt_module/desk/**/*.js",
]
FIELD = "(?:loaded|capacity|reserve|jammed|bins|heat|heat_made|hp|max_hp|armour|structure)"
# Any outcome says whether its weapon jammed, and so its card does.
NAMES_A_FIELD = re.compile(
    rf"""["'`]{FIELD}["'`]|(?<!\bcard)(?<!\bdata)(?<!\brow)\.{FIELD}\b|[{{,] ?(?!jammed, secret){FIELD}( ?[}},]|:)"""
)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_the_rules_import_neither_the_bridge_nor_anything_that_does_io():
    imports = {(path.name, name) for path in ROOT.glob("rules/**/*.py") for name in imported_by(path)}
    assert ("schema.py", "marshmallow") in imports
    assert {(file, name) for file, name in imports if name.partition(".")[0] in DOES_IO} == set()


def test_the_engine_touches_no_socket_file_clock_or_sql():
    outer = {f"enfilade_bridge.{folder}" for folder in ("server", "store", "desk", "cli", "access")}
    barred = (DOES_IO - {"enfilade_bridge"}) | outer | {"time", "datetime"}
    files = ROOT.glob("bridge/enfilade_bridge/engine/**/*.py")
    imports = {(path.name, name) for path in files for name in imported_by(path)}
    assert ("decide.py", "enfilade_bridge.engine.table") in imports
    assert {
        (file, name) for file, name in imports for no in barred if f"{name}.".startswith(f"{no}.")
    } == set()


@pytest.mark.parametrize("pattern", KNOWS_NO_FIELD)
def test_neutral_code_names_no_field_of_a_sheet(pattern):
    files = list(ROOT.glob(pattern))
    assert files
    assert [(path.name, found[0]) for path in files for found in NAMES_A_FIELD.finditer(code_of(path))] == []


@pytest.mark.parametrize(
    "line", ['effect.path == ("loaded",)', "path[0] === 'bins'", "weapon.jammed", "const { heat } = fields"]
)
def test_that_check_would_catch_one(line):
    assert NAMES_A_FIELD.search(line)


def code_of(path):
    """Without its comments."""
    return re.sub(
        r'""".*?"""|/\*.*?\*/|(?:^|\s)(?:#|//) [^\n]*', "", path.read_text("utf-8"), flags=re.DOTALL
    )


@pytest.mark.parametrize("pattern", NEUTRAL)
def test_neutral_code_never_branches_on_a_rulesets_name(pattern):
    name = f"[\"'`]({'|'.join(find_rulesets().rulesets)})[\"'`]"
    branch = re.compile(rf"([=!]=|case|\bin [(\[{{]|\[|includes\(|get\()\s*{name}|{name}\s*([=!]=|in\b|:)")
    files = list(ROOT.glob(pattern))
    assert files
    assert [path.name for path in files if branch.search(path.read_text("utf-8"))] == []
