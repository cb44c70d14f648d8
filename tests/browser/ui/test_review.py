import pytest
from playwright.sync_api import expect

from enfilade_rules import d6
from tests.browser.ui.bench import TRAP, Bench

CARD = {
    "journal": "j",
    "card": 7,
    "status": "resolved",
    "action": "attack",
    "shooter": {"id": "rebel", "name": "Rebel"},
    "weapon": {"id": "rifle", "name": "Rifle"},
    "options": {"mode": "burst", "shots": 6},
    "targets": [
        {"id": "a", "name": TRAP, "harmed": True, "applied": False},
        {"id": "b", "name": "Bex", "harmed": True, "applied": False},
        {"id": "c", "name": "Done", "harmed": True, "applied": True},
        {"id": "d", "name": "Missed", "harmed": False, "applied": False},
    ],
    "dice": [{"queue": "attack", "faces": [2, 3, 4]}, {"queue": "defence", "faces": [5, 1]}],
}


def mount(bench, **changes):
    bench.mount_asking("review", "reviewBar", card=CARD | changes, ruleset=d6.RULESET.description)
    return bench.page.get_by_role("dialog")


def wish(intent):
    assert (intent["journal"], intent["card"]) == ("j", 7)
    return {name: value for name, value in intent.items() if name not in ("id", "journal", "card")}


@pytest.mark.parametrize(
    ("card", "buttons"),
    [
        ({}, ["Apply damage", "Amend", "Undo", f"Apply to {TRAP}", "Apply to Bex"]),
        ({"targets": CARD["targets"][1:]}, ["Apply damage", "Amend", "Undo", "Apply to Bex"]),
        ({"action": "reload", "targets": []}, ["Undo"]),
        ({"status": "waiting"}, ["Approve", "Change", "Decline"]),
        ({"status": "undone"}, []),
        ({"status": "declined"}, []),
    ],
)
def test_a_card_offers_what_can_be_done_to_it(bench, card, buttons):
    mount(bench, **card)
    expect(bench.page.get_by_role("button")).to_have_text(buttons)


def test_a_double_click_asks_once_and_a_refusal_shows_in_place(bench):
    mount(bench)
    bench.button("Apply to Bex").dblclick()
    assert wish(bench.refuse("conflict", "Bex is gone.")) == {"do": "apply", "targets": ["b"]}
    expect(bench.page.get_by_role("alert")).to_have_text("Bex is gone.")
    assert len(bench.asked()) == 1


def test_a_click_that_may_yet_land_is_repeated_under_the_same_id(bench):
    mount(bench)
    ids = []
    for code in ("late", "conflict", "conflict"):
        bench.page.keyboard.press("Shift")
        bench.button("Undo").click()
        ids.append(bench.refuse(code, code)["id"])
        expect(bench.page.get_by_role("alert")).to_have_text(code)
    assert ids[0] == ids[1] != ids[2]


def test_an_amendment_comes_filled_in_and_sends_only_what_changed(bench):
    dialog = mount(bench)
    bench.button("Amend").click()
    expect(dialog.locator('[data-field="shots"] input')).to_have_value("6")
    dialog.get_by_role("button", name="Amend").click()
    expect(dialog.get_by_role("alert")).to_have_text("Change an option or a face first.")

    dialog.locator('[data-field="mode"] select').select_option("single")
    faces = dialog.locator('[data-field="attack"] input')
    expect(faces).to_have_value("2 3 4")
    faces.fill("2 3 5")
    faces.press("Enter")
    assert wish(bench.answer({})) == {
        "do": "amend",
        "options": {"mode": "single", "shots": None},
        "dice": {"attack": [2, 3, 5]},
    }
    expect(dialog).to_have_count(0)


def test_a_dialog_waits_for_its_answer_and_stays_open_when_refused(bench):
    dialog = mount(bench, status="waiting")
    bench.button("Decline").click()
    bench.page.keyboard.type("You are prone")
    for key in ("Enter", "Enter", "Escape"):
        bench.page.keyboard.press(key)
    assert wish(bench.refuse("unavailable", "No host.")) == {"do": "decline", "reason": "You are prone"}
    expect(dialog.get_by_role("alert")).to_have_text("No host.")
    dialog.get_by_role("button", name="Cancel").click()
    expect(bench.button("Decline")).to_be_focused()
    assert len(bench.asked()) == 1


def mount_copy(bench):
    bench.page.evaluate(
        """async () => bench.mount((await bench.kit("copy")).copyButtons(async (format) => `in ${format}`))"""
    )
    bench.button("Copy as BBCode").click()


def test_a_card_is_copied_to_the_clipboard(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    mount_copy(Bench(page, "https://bench.invalid"))
    expect(page.get_by_role("status")).to_have_text("Copied as BBCode.")
    assert page.evaluate("() => navigator.clipboard.readText()") == "in bbcode"


def test_a_plain_http_page_offers_the_text_to_copy_by_hand(bench):
    mount_copy(bench)
    expect(bench.label("BBCode")).to_have_value("in bbcode")
    expect(bench.label("BBCode")).to_be_focused()
