"""The architecture's two rules that no linter holds. ESLint keeps `core` and the tabletops apart."""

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
    "bridge/**/*.py",
    "vtt_module/core/**/*.js",
    "vtt_module/ui/**/*.js",
    "vtt_module/desk/**/*.js",
    "vtt_module/range/**/*.js",
    "vtt_module/roll20/**/*.js",
]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield (node.module or "").partition(".")[0]


def test_the_rules_import_neither_the_bridge_nor_anything_that_does_io():
    imports = {(path.name, name) for path in ROOT.glob("rules/**/*.py") for name in imported_by(path)}
    assert ("schema.py", "marshmallow") in imports
    assert {(file, name) for file, name in imports if name in DOES_IO} == set()


@pytest.mark.parametrize("pattern", NEUTRAL)
def test_neutral_code_never_branches_on_a_rulesets_name(pattern):
    name = f"[\"'`]({'|'.join(find_rulesets().rulesets)})[\"'`]"
    branch = re.compile(rf"([=!]=|case|\bin [(\[{{]|\[|includes\(|get\()\s*{name}|{name}\s*([=!]=|in\b|:)")
    files = list(ROOT.glob(pattern))
    assert files
    assert [path.name for path in files if branch.search(path.read_text("utf-8"))] == []
