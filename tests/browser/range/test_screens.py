"""The smallest screens that the range is made for, with eight a side."""

from playwright.sync_api import expect

from tests.browser.range.kept_table import TITLES
from tests.browser.range.range_page import PHONE

# What is cut short, or is not wholly inside the window's width, or its height too.
CUT_OFF = """([selector, heightToo]) => [...document.querySelectorAll(selector)].filter((part) => {
    const { left, right, top, bottom, width } = part.getBoundingClientRect();
    const front = document.elementFromPoint((left + right) / 2, bottom - 2);
    const covered = heightToo && !(part.closest(".token") ?? part).contains(front);
    const spills = part.scrollWidth > part.clientWidth + 1
        || (part.matches(".name") && part.scrollHeight > part.clientHeight + 1);
    return width > 0 && (left < 0 || right > innerWidth || covered || spills);
}).map((part) => part.textContent)"""
TOO_SMALL = """() => [...document.querySelectorAll("button, input")].filter((control) => {
    const { width, height } = (control.matches(".stand") ? control.parentElement : control).getBoundingClientRect();
    return width > 0 && Math.min(width, height) < 36;
}).map((control) => control.ariaLabel ?? control.textContent)"""
READ = ".name, .bar, .trigger, .action, .record"


def test_eight_a_side_are_in_sight_on_a_laptop_and_in_reach_on_a_phone(kept, profile):
    laptop = profile(viewport={"width": 1280, "height": 800}).open(kept.url)
    phone = profile(**PHONE).open(kept.url)
    for ruleset, title in TITLES.items():
        kept.set_scene(ruleset)
        kept.crowd(8)
        for tab in (laptop, phone):
            expect(tab.button(title)).to_have_attribute("aria-current", "true")
            expect(tab.page.locator(".token")).to_have_count(16)
        if ruleset == "battletech":
            phone.attack("Single Shot")
        else:
            # Or a quick change of scene makes this tap the second half of a double one.
            phone.page.keyboard.press("Shift")
            phone.posting(phone.page.locator(".trigger").first.tap)

        assert laptop.page.evaluate(CUT_OFF, [READ, True]) == []
        assert phone.page.evaluate(CUT_OFF, [f"{READ}, .post, .masthead, .scroller", False]) == []
        assert phone.page.evaluate(TOO_SMALL) == []

    move, more = (phone.button(f"{verb} Culverin CVN-4").bounding_box() for verb in ("Move:", "More for"))
    assert move["x"] + move["width"] <= more["x"] or move["y"] >= more["y"] + more["height"]

    # A tap that closes a token's menu does nothing else.
    phone.token("Saker SKR-2").evaluate("token => token.scrollIntoView()")
    phone.button("More for Saker SKR-2").tap()
    phone.button("Fire as Saker SKR-2 6").tap()
    expect(phone.button("Edit Saker SKR-2")).to_be_hidden()
    expect(phone.button("Fire as Culverin CVN-4")).to_have_attribute("aria-pressed", "true")

    phone.tool("Fire as", "Portcullis PCL-7")
    phone.click("Full Bore")
    expect(phone.notice).to_be_in_viewport(ratio=1)
    expect(phone.notice).not_to_be_empty()
    scene = phone.page.locator(".scroller").bounding_box()
    assert phone.notice.bounding_box()["y"] >= scene["y"] + scene["height"] - 1
