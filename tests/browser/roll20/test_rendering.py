"""The zip and the card, without a browser."""

import json
import re
import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from enfilade_bridge.cards import roll20
from enfilade_bridge.cards.layout import CardView, RowView
from enfilade_bridge.downloads import VTT_MODULE
from enfilade_bridge.downloads.roll20 import archive
from enfilade_rules.kit.outcome import Line

SCRAPS = [*"[]{}()@%?#&*`<>=;\\ \n\r\u2028\u200ba", "name", "Working", "&#13;", "%NEWLINE%"]
names = st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join)


@pytest.mark.parametrize(
    ("address", "permission"),
    [
        ("http://localhost:7620", "http://localhost:7620/*"),
        ("http://[::1]:7620", "http://[::1]:7620/*"),
        ("https://club.example/fire/", "https://club.example:443/fire/*"),
    ],
)
def test_the_extension_asks_only_for_the_game_and_its_own_bridge(address, permission):
    manifest = json.loads(ZipFile(BytesIO(archive(address))).read("manifest.json"))
    assert manifest["host_permissions"] == [permission]
    assert manifest["permissions"] == ["storage", "sidePanel"]
    [script] = manifest["content_scripts"]
    assert all(pattern.startswith("https://app.roll20.net/editor") for pattern in script["matches"])


@given(names, names)
def test_whatever_the_names_a_card_is_one_line_of_distinct_rows(one, other):
    line = Line(one, other, (6, 1))
    row = RowView(one, other, hit=True, conditions=[(other, f"{one}.")], lines=[line], applied=False)
    face = CardView(
        "resolved", one, other, one, f"{other}.", None, False, [one], [row, row], [line], [line], [line]
    )

    card = roll20.render(face)

    body = re.fullmatch(r"&\{template:default\}((?: \{\{[^{}\n\r\u2028]*\}\})+)", card)[1]
    keys = re.findall(r"\{\{([^=]*)=", body)
    assert len(keys) == len(set(keys)) == 14
    assert not re.search(r"[\[\]<>`]|[&#%]\w|&#", body)


def test_the_extension_swaps_the_same_characters():
    texts = [f"{scrap}a {scrap} b{scrap}" for scrap in SCRAPS]
    script = f"""
        import {{ inert }} from {json.dumps((VTT_MODULE / "roll20/chat/text.js").as_uri())};
        console.log(JSON.stringify({json.dumps(texts)}.map(inert)));
    """
    printed = subprocess.run(["node", "--input-type=module"], input=script.encode(), capture_output=True)
    assert json.loads(printed.stdout) == [roll20.inert(text) for text in texts]
