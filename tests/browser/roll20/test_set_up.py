"""A table's tokens set up from their character sheets."""

import re

from playwright.sync_api import expect

from tests.browser.roll20.scene import BLUE, GREEN, put_on_sheet, token
from tests.browser.roll20.test_play import pick, save


def row(section, row_id, **fields):
    return {f"repeating_{section}_{row_id}_{name}": value for name, value in fields.items()}


def linked(character, bar, name, value, most=""):
    return {f"bar{bar}_link": f"{character}-{name}", f"bar{bar}_value": value, f"bar{bar}_max": most}


def add_character(game, name, player="", **attributes):
    game["characters"].append({"id": f"-{name}-sheet", "name": name.title(), "controlledby": player})
    put_on_sheet(game, f"-{name}-sheet", **attributes)


def import_sheet(panel):
    panel.get_by_role("button", name="Import from the character sheet").click()


def test_six_tokens_are_set_up_with_no_figure_retyped(roll20):
    game = roll20.game
    tommy = {"weaponname": "Thompson", "weaponskill": "@{otherskill1}", "weapondamage": "1d10+2"}
    tommy = row("weapons", "-Ma1", **tommy, weaponammo=20, weaponmalf=96, weaponattacks="1 or full auto")
    knife = {"weapon1_name": "Knife", "weapon1_damage": "1d4"}
    add_character(game, "nell", BLUE, hp=11, san=(55, 99), luck=40, otherskill1=65, **tommy, **knife)
    pistol = {"weapon1_skill": "@{firearms_handgun}", "weapon1_damage": "1d10", "weapon1_ammo": 6}
    add_character(game, "otto", GREEN, hp=(9, 12), san=(40, 99), mp=(8, 8), weapon1_name="Webley", **pistol)
    add_character(game, "cultist", siz=60, weapon1_name="Revolver", **pistol)
    nell = linked("-nell-sheet", 1, "hp", "11") | linked("-nell-sheet", 2, "san", "55", "99")
    otto = linked("-otto-sheet", 1, "san", "40", "99") | linked("-otto-sheet", 2, "mp", "8", "8")
    otto |= linked("-otto-sheet", 3, "hp", "9", "12")
    game["tokens"] = [
        token("-nell", "Nell", represents="-nell-sheet", **nell),
        token("-otto", "Otto", represents="-otto-sheet", **otto),
        *(
            token(f"-c{n}", "Cultist", represents="-cultist-sheet", left=70 * n - 35, bar1_value=7 + n)
            for n in (1, 2, 3, 4)
        ),
    ]
    gm, blue = roll20.start()
    sheets, panel = roll20.attributes(), roll20.panel()
    assert roll20.worker.evaluate("chrome.sidePanel.getPanelBehavior()") == {"openPanelOnActionClick": True}
    tokens = panel.get_by_label("Token", exact=True)

    for name, read in [("nell", "Loaded 20 · Skill 65"), ("otto", "Skill 20"), ("c3", "Damage 1d10")]:
        gm.say(f"/w gm enfilade menu -{name}")
        expect(tokens).to_have_value(f"-{name}")
        import_sheet(panel)
        expect(panel.get_by_text(re.compile(read.replace(" ", ".*")))).to_be_visible()
        expect(panel.get_by_label("Damage", exact=True)).to_have_count(0)
        save(panel)
    expect(panel.get_by_role("heading", name="Cultist (column 3, row 1)")).to_be_visible()
    expect(tokens).to_contain_text("Cultist (column 4, row 1) — not set up")
    panel.get_by_role("button", name="Copy the set-up").click()
    expect(panel.get_by_text("Copied to 3 tokens.")).to_be_visible()
    expect(tokens.get_by_role("option", name="✓")).to_have_count(6)
    roll20.shows("-c4", bar1_value=11, bar2_value=6)
    roll20.shows("-c1", bar1_value=8, bar2_value=6)
    roll20.shows("-otto", **otto, bar4_value=6)

    blue.menu("-nell")
    expect(blue.whispers.last).not_to_contain_text("Knife")
    blue.press("Single shot", targets=["-c2"])
    expect(blue.cards.last).to_contain_text(re.compile("Nell: Thompson.*Cultist", re.S))
    assert blue.page.evaluate("prompted") == []
    jammed = roll20.events()[0]["outcome"]["jammed"]
    expect(blue.button("Full auto")).to_be_attached()
    assert jammed or roll20.token("-nell")["bar4_value"] == "19"
    assert roll20.attributes() == sheets


def test_an_unknown_sheet_is_said_to_be_so_and_is_picked_out_once(roll20):
    for name, gun in [("ada", "Luger"), ("rival", "Mauser")]:
        rows = row("arms", "-Ma1", title=gun, pct="@{shoot}", harm="1d10", mag=8)
        add_character(roll20.game, name, shoot=45, **rows)
        roll20.planned(f"-{name}")["represents"] = f"-{name}-sheet"
    roll20.planned("-vex")["gmnotes"] = ""
    roll20.start()
    panel = roll20.panel()
    pick(panel, "Ada")
    import_sheet(panel)
    expect(panel.get_by_text("does not know this sheet's layout")).to_be_visible()
    for field, attribute in {"name": "title", "skill": "pct", "damage": "harm", "loaded": "mag"}.items():
        panel.locator(f"[data-field={field}] select").select_option(attribute)
    panel.get_by_role("button", name="Use these fields").click()
    save(panel)

    pick(panel, "Rival")
    import_sheet(panel)
    panel.get_by_role("group", name="Mauser").locator("[data-field=capacity] input").fill("10")
    save(panel)
    expect(panel.locator("[data-field=skill] input")).to_have_value("45")
    roll20.shows("-rival", bar2_value=8, bar2_max=10)
