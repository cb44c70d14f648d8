"""Every card states the essentials, and users' text stays text."""

import re
from html.parser import HTMLParser

import pytest

from enfilade_bridge.cards.render import FORMATS
from tests.bridge.cast import JAM, MISS, percentiles, shell_at
from tests.bridge.peer import PLAYER

HOSTILE = (
    '<img src=x onerror="boo()"> &amp; [[1d6]] @UUID[Actor.x] [url=https://a.example]x[/url] [/list] '
    "**b** _i_ `c` [l](https://a.example) @everyone {{7*7}} }} &{template:x} ?{q}\n# heading\r\n/roll 1d20"
)
PLAIN = "Plain"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if (tag, attrs) != ("span", []):
            self.tags.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.texts.append(data)


async def cards_naming(game, name):
    """The GM's side of cards that use this name wherever a user's text can go."""
    for sheet in game.sheets.values():
        for named in (sheet, *sheet["weapons"]):
            named["name"] = name
    game["mortar"]["bins"][0]["id"] = name
    suppressing = {"attack": [2] * 5, "defence": [2], "command": [2]}
    await game.set(hold_for_approval=True)
    burst = await game.fire(mode="burst", dice=percentiles(20, 30, damage=[2, 2]))
    events = [
        await game.amend(burst, nominate=["ghoul", "ghoul"]),
        await game.fire("ila", mode="burst", suppress=True, leader="captain", dice=suppressing),
        await game.fire("mortar", bin=name, dice=shell_at("CT")),
        await game.decline(await game.fire(user=PLAYER), reason=name),
    ]
    cards = [(await game.card(event, *FORMATS))["gm"] for event in events]
    return {form: "\n".join(card[form] for card in cards) for form in FORMATS}


@pytest.fixture
async def plain(game):
    return await cards_naming(game, PLAIN)


@pytest.fixture
async def hostile(game, plain):
    return await cards_naming(game, HOSTILE)


async def test_in_html(plain, hostile):
    page = Page(hostile["html"])
    assert page.tags == Page(plain["html"]).tags
    assert "".join(page.texts).count(HOSTILE) == plain["html"].count(PLAIN) > 12
    # Foundry would act on any of these within one text node.
    assert not [text for text in page.texts if re.search(r"\[\[|@\w|://", text)]


async def test_in_text(plain, hostile):
    assert len(hostile["text"].splitlines()) == len(plain["text"].splitlines())
    assert hostile["text"].count(" ".join(HOSTILE.split())) == plain["text"].count(PLAIN)


async def test_in_markdown(plain, hostile):
    def markup(text):
        return re.findall(r"[\n\\`*_\[\]<>#&@]|://", re.sub(r"\\.", "", text))

    assert markup(hostile["markdown"]) == markup(plain["markdown"])
    assert " ".join(HOSTILE.split()) in re.sub(r"\\(.)", r"\1", hostile["markdown"])


@pytest.mark.parametrize(("form", "markup"), [("bbcode", r"[\n\[\]]"), ("roll20", r"[\n\[\]{}<>*`]|&\S")])
async def test_where_there_is_no_escape(plain, hostile, form, markup):
    assert re.findall(markup, hostile[form]) == re.findall(markup, plain[form])


async def test_every_card_states_its_mode_and_the_ammunition_left(game):
    cards = [
        (await game.fire(dice=JAM), "Single shot", "31 of 32 rounds left, 1 spent, 64 spare"),
        (await game.clear_jam(), "Clear jam", "31 of 32 rounds left, 64 spare"),
        (await game.reload(), "Reload", "32 of 32 rounds left, 63 spare"),
        (await game.fire("ila", mode="autofire"), "Autofire", "40 of 60 shots left, 20 spent"),
        (await game.fire("mortar", mode="double_tap"), "Double Tap", "rounds left, 2 spent"),
    ]
    for event, mode, ammunition in cards:
        for form, card in (await game.card(event, *FORMATS))["players"].items():
            assert mode in card, form
            assert ammunition in card, form


async def test_a_card_says_when_dice_were_entered_by_hand(game):
    assert "Dice entered by hand" in (await game.fire(dice=MISS))["outcome"]["card"]["html"]
    assert "by hand" not in (await game.fire())["outcome"]["card"]["html"]
