"""From nothing to a connected table, and what each fault on the way says."""

import json
import posixpath
import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.foundry import worlds
from tests.browser.foundry.worlds import TWO_HITS


def test_every_file_that_the_module_names_is_in_the_zip(module):
    manifest = json.loads(module["module.json"])
    named = {
        *manifest["esmodules"],
        *manifest["styles"],
        *(language["path"] for language in manifest["languages"]),
    }
    for path in [path for path in module if path.endswith((".js", ".css"))]:
        imports = re.findall(r'^(?:import .*from |@import url\()"(.+?)"', module[path].decode(), re.MULTILINE)
        named |= {posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) for name in imports}

    assert {"foundry/main.js", "core/host.js", "lang/foundry.en.json"} <= named
    assert named - set(module) == set()
    assert manifest["compatibility"] == {"minimum": "13"}


def test_the_command_writes_the_same_module(shared_bridge, module, tmp_path):
    shared_bridge.run("foundry-zip", str(tmp_path / "enfilade.zip"))

    with ZipFile(tmp_path / "enfilade.zip") as archive:
        assert sorted(archive.namelist()) == sorted(module)
        assert archive.read("foundry/main.js") == module["foundry/main.js"]


def test_a_player_is_told_at_once_why_nobody_can_answer(open_table, bridge):
    table = open_table(worlds.call_of_cthulhu())
    sam = table.join("sam")
    assert "No GM is online" in sam.refusal(mode="single")["message"]
    expect(sam.light).to_have_count(0)

    gm = table.join("gm")
    assert "not paired" in sam.refusal(mode="single")["message"]
    assert "not paired" in gm.refusal(token="Nell", mode="single")["message"]

    # Pairing in one tab connects the browser's other tabs too.
    tabs = [gm, table.pair_gm(light="Enfilade: ")]

    def both_lights_say(words):
        for tab in tabs:
            expect(tab.light).to_contain_text(re.compile(words))

    both_lights_say("connected|standing by")
    bridge.stop()
    both_lights_say("bridge is down")
    assert "cannot reach the Enfilade bridge" in sam.refusal(mode="single")["message"]
    assert "enfilade serve" in gm.refusal(token="Nell", mode="single")["message"]
    assert table.system("nell", "tommy")["ammo"] == 50

    bridge.start()
    both_lights_say("connected|standing by")
    sam.fire(mode="single")
    assert table.system("nell", "tommy")["ammo"] == 49


def test_a_pairing_code_works_once(open_table, bridge):
    table = open_table(worlds.call_of_cthulhu())
    code = bridge.pair_code()
    gm, aide = table.join("gm"), table.join("aide")
    for tab in (gm, aide):
        tab.menu("Bridge connection")
        tab.field("address").fill(f" {bridge.url}/foundry/module.json ")
        tab.field("code").fill(code)
    gm.submit()

    aide.confirm()

    expect(aide.dialog.get_by_role("alert")).to_contain_text("code")
    expect(aide.light).to_contain_text("click to pair")
    expect(gm.light).to_contain_text("connected")


def test_the_test_button_tells_the_faults_apart(open_table, bridge):
    table = open_table(worlds.call_of_cthulhu())
    gm = table.pair_gm()
    verdict = gm.dialog.locator(".enfilade-verdict")

    def check(state, cure):
        gm.light.click()
        gm.dialog.get_by_role("button", name="Test the connection").click()
        expect(verdict).to_have_attribute("data-state", state)
        expect(verdict).to_contain_text(cure)
        gm.dialog.get_by_label("Close Window").click()

    def meddle(script):
        """Changes what this page's next sockets do, as another release or a strict browser would."""
        gm.load()
        gm.page.evaluate(f"() => {{ {script} }}")

    check("ok", "Connected to Enfilade")
    hello = """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
            const frame = JSON.parse(data);
            send.call(this, JSON.stringify(frame.type === "hello" ? { ...frame, %s } : frame));
        };"""
    meddle(hello % 'token: "wrong"')
    check("token", "Pair again")
    meddle(hello % "protocol: 0")
    gm.page.evaluate("""() => {
        const parse = JSON.parse;
        JSON.parse = (text) => parse(text, (key, value) => (key === "protocol" && value === 1 ? 2 : value));
    }""")
    check("version", "Update the module")
    meddle('window.WebSocket = function () { throw new DOMException("Blocked", "SecurityError"); };')
    check("blocked", "local network")
    gm.load()
    bridge.stop()
    check("down", "enfilade serve")


def test_two_worlds_of_one_name_get_a_table_each(open_table):
    tables = [open_table(worlds.call_of_cthulhu()) for _ in range(2)]

    cards = [table.pair_gm().fire(token="Nell", **TWO_HITS)["card"] for table in tables]

    assert cards == [1, 1]
    assert tables[0].name != tables[1].name
    assert all(table.name.startswith("my-world-") for table in tables)


def test_a_copy_of_a_world_does_not_share_its_table(open_table):
    world = worlds.call_of_cthulhu()
    world.records["Setting.enfilade-table"] = {
        "value": json.dumps(worlds.stored(world="original", name="original-1"))
    }
    table = open_table(world)

    table.pair_gm()

    assert table.name.startswith("my-world-")


def test_cards_get_their_buttons_back_when_the_bridge_returns(open_table, bridge):
    table = open_table(worlds.call_of_cthulhu())
    gm = table.pair_gm()
    gm.fire(token="Nell", **TWO_HITS)
    bridge.stop()
    gm.load()
    expect(gm.cards).to_contain_text(["connected to the bridge"])

    bridge.start()

    gm.review("undo")
    expect(gm.badge("nell")).to_have_text("50/50")
