"""Whatever is reloaded, stopped or opened twice, a command makes one card and one deduction."""

import pytest
from playwright.sync_api import expect

from tests.browser.roll20.scene import BURST, GM

# Catches the next request as it passes through the worker, and lets nothing back.
TRAP = """(delivered) => {
    const send = WebSocket.prototype.send;
    self.trapped = false;
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).type !== "request") return send.call(this, text);
        WebSocket.prototype.send = send;
        self.trapped = true;
        this.onmessage = null;
        if (delivered) send.call(this, text);
    };
}"""


def catch_in_mid_shot(roll20, player, *, delivered=True):
    roll20.worker.evaluate(TRAP, delivered)
    player.say(BURST)
    roll20.until(lambda: roll20.worker.evaluate("self.trapped"), True)


def stop_worker(roll20):
    session = roll20.context.new_cdp_session(roll20.server)
    states = []
    session.on(
        "ServiceWorker.workerVersionUpdated",
        lambda update: states.extend(version["runningStatus"] for version in update["versions"]),
    )
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    roll20.until(lambda: "stopped" in states, True)
    session.detach()


def fired(roll20, player, shots):
    roll20.shows("-vex", bar2_value=30 - 3 * shots)
    expect(player.cards).to_have_count(shots)
    roll20.settle(player)
    roll20.shows("-vex", bar2_value=30 - 3 * shots)
    expect(player.cards).to_have_count(shots)
    assert roll20.kinds() == ["resolved"] * shots


def test_old_commands_in_the_log_fire_nothing(roll20):
    gm, blue = roll20.start()
    blue.say(BURST)
    fired(roll20, blue, 1)
    gm.page.close()
    blue.say(BURST)

    gm = roll20.join(GM, "&late_history")
    gm.listens()
    gm.page.evaluate("loadHistory()")
    expect(gm.messages.filter(has_text="enfilade attack -vex")).to_have_count(2)
    fired(roll20, blue, 1)

    blue.say(BURST)
    fired(roll20, blue, 2)
    gm.page.evaluate("redrawLog()")
    fired(roll20, blue, 2)
    gm.page.goto(gm.page.url.removesuffix("&late_history"))
    gm.listens()
    expect(gm.messages.filter(has_text="enfilade attack -vex")).to_have_count(3)
    fired(roll20, blue, 2)


@pytest.mark.parametrize("delivered", [True, False])
def test_the_worker_is_stopped_in_mid_shot(roll20, delivered):
    _, blue = roll20.start()
    catch_in_mid_shot(roll20, blue, delivered=delivered)
    stop_worker(roll20)
    fired(roll20, blue, 1)


@pytest.mark.parametrize("strict", [False, True], ids=["campaign keeps it", "browser keeps it"])
def test_the_page_is_reloaded_in_mid_shot(roll20, strict):
    roll20.game["strict"] = strict
    gm, blue = roll20.start()
    catch_in_mid_shot(roll20, blue)
    gm.page.reload()
    gm.listens()
    fired(roll20, blue, 1)


def test_another_browser_does_not_post_old_cards_again(roll20):
    gm, blue = roll20.start()
    stale = roll20.stored()
    blue.say(BURST)
    fired(roll20, blue, 1)
    gm.page.close()
    roll20.store(stale)
    roll20.join(GM).listens()
    fired(roll20, blue, 1)


@pytest.mark.parametrize("delivered", [True, False])
def test_a_second_tab_stands_by_and_takes_over_in_mid_shot(roll20, delivered):
    first, blue = roll20.start()
    second = roll20.join(GM)
    second.listens()
    blue.say(BURST)
    fired(roll20, blue, 1)
    expect(blue.whispers).to_have_count(1)

    catch_in_mid_shot(roll20, blue, delivered=delivered)
    first.page.close()
    fired(roll20, blue, 2)
    second.press("Undo")
    roll20.shows("-vex", bar2_value=27)


def test_with_the_bridge_down_a_click_says_so_and_is_not_fired_later(roll20):
    _, blue = roll20.start()
    panel = roll20.panel()
    roll20.bridge.kill()
    try:
        expect(panel.locator("#status")).to_have_attribute("data-state", "down")
        blue.say(BURST)
        blue.is_told("bridge")
    finally:
        roll20.bridge.start()
    expect(panel.locator("#status")).to_have_attribute("data-state", "host")
    blue.say(BURST)
    fired(roll20, blue, 1)
