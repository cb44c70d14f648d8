"""A newcomer's first minutes: the ready scene, the macros, and what a click says when it cannot fire."""

from playwright.sync_api import expect

from tests.browser.range.seat import Seat, is_marked

VERA = "Vera Holloway"
CULTIST = "Hooded cultist"
# 27 and 57 hit for 6 and 3; 87 fails, and costs ten more rounds.
TWO_HITS = {"tens": "20 50 80", "ones": "7", "damage": "4 1"}


def test_the_first_click_on_full_auto_posts_a_card_and_lowers_the_bar(bridge, seat):
    seat.reads(VERA, "ammunition", 50)

    card = seat.macro("Full auto")

    [event] = bridge.events(seat.table)
    left = event["outcome"]["ammo"]["left"]
    assert left <= 40
    seat.reads(VERA, "ammunition", left)
    expect(seat.count("Loaded")).to_have_value(str(left))
    expect(seat.page.locator(".belt i[data-spent]")).to_have_count(50 - left)
    expect(card).to_contain_text("Full auto")
    expect(card).to_contain_text(CULTIST)


def test_damage_waits_for_the_gm_and_a_reload_draws_on_the_spare_rounds(seat):
    card = seat.attack("Full auto", TWO_HITS)
    seat.reads(VERA, "ammunition", 30)
    seat.reads(CULTIST, "hit points", 11)

    seat.click("Apply damage", card)
    seat.reads(CULTIST, "hit points", 2)
    expect(seat.token(CULTIST)).to_contain_text("Major wound")

    seat.macro("Reload")
    seat.reads(VERA, "ammunition", 50)
    expect(seat.count("Spare")).to_have_value("130")


def test_targets_are_shot_in_the_order_picked(seat):
    seat.aim_at("Lookout", CULTIST)
    card = seat.attack("Full auto", TWO_HITS)

    seat.click("Apply to Lookout", card)
    seat.reads("Lookout", "hit points", 6)
    seat.reads(CULTIST, "hit points", 11)
    seat.click("Apply damage", card)
    seat.reads(CULTIST, "hit points", 8)
    seat.reads("Lookout", "hit points", 6)


def test_a_jam_stops_the_gun_until_it_is_cleared(seat):
    seat.attack("Full auto", {"tens": "20 90 80", "ones": "7"})
    expect(seat.page.get_by_role("group", name="Weapons")).to_contain_text("Jammed")
    seat.click("Burst")
    expect(seat.notice).to_contain_text("jammed")

    seat.macro("Clear jam")
    seat.macro("Single shot")
    seat.reads(VERA, "ammunition", 39)


def test_the_macros_show_their_odds(seat):
    expect(seat.button("Single shot")).to_contain_text("60% to hit · 1 round")
    seat.take(".38 revolver")
    expect(seat.button("Single shot")).to_contain_text("50% to hit")
    expect(seat.button("Full auto")).to_contain_text("Not allowed")


def test_macros_carry_on_with_the_last_dialogs_options_until_they_are_cleared(seat):
    seat.attack("Single shot", {"tens": "70", "ones": "0"}, range="long")
    expect(seat.button("Single shot")).to_contain_text("30% to hit")
    seat.click("Clear Range")
    expect(seat.button("Single shot")).to_contain_text("60% to hit")


def test_two_clicks_together_spend_the_last_ten_rounds_once(bridge, seat):
    seat.type_count("Loaded", 10)
    seat.reads(VERA, "ammunition", 10)

    seat.page.evaluate(
        "() => [...document.querySelectorAll('.trigger')].reverse().slice(0, 2).forEach((b) => b.click())"
    )

    expect(seat.notice).to_contain_text("Thompson")
    expect(seat.cards).to_have_count(1)
    seat.reads(VERA, "ammunition", 0)
    assert [event["outcome"]["ammo"]["spent"] for event in bridge.events(seat.table)] == [10]


def test_a_count_typed_just_before_a_click_is_the_one_fired_from(seat):
    seat.count("Loaded").fill("7")
    seat.macro("Single shot")
    seat.reads(VERA, "ammunition", 6)


def test_an_empty_gun_is_refused_and_posts_nothing(bridge, seat):
    seat.type_count("Loaded", 0)
    seat.click("Burst")
    expect(seat.notice).to_contain_text("Thompson is empty")
    assert bridge.events(seat.table) == []


def test_a_bad_count_is_refused_and_the_old_one_kept(seat):
    for typed, shown in [("lots", '"lots"'), ("-3", "-3"), ("2.5", '"2.5"'), ("", "empty")]:
        seat.type_count("Loaded", typed)
        expect(seat.notice).to_contain_text(f"Loaded is {shown}, but it must be a whole number from 0")
        expect(seat.count("Loaded")).to_have_value("50")


def test_too_many_dice_are_refused_and_spend_nothing(seat):
    seat.tool("Edit", VERA)
    seat.fill(damage="1000000d6")
    seat.confirm("Save")

    seat.click("Full auto")

    expect(seat.notice).to_contain_text('damage is "1000000d6"')
    seat.reads(VERA, "ammunition", 50)
    seat.take(".38 revolver")
    seat.macro("Single shot")


def test_names_stay_text(seat):
    names = {CULTIST: "<img src=x onerror=alert(1)>", VERA: "[[1d6]]"}
    for old, new in names.items():
        seat.tool("Edit", old)
        seat.fill(name=new)
        seat.confirm("Save")

    card = seat.attack("Full auto", TWO_HITS)

    for name in names.values():
        expect(seat.token(name)).to_contain_text(name)
        expect(card).to_contain_text(name)
    expect(seat.page.locator("main img")).to_have_count(0)


def test_with_the_bridge_down_a_click_says_so_and_play_resumes_when_it_is_back(start_bridge, page):
    bridge = start_bridge()
    seat = Seat(page).open(bridge.url)
    first = seat.attack("Full auto", TWO_HITS)
    bridge.kill()
    expect(seat.light).to_have_text("Bridge down")

    seat.click("Burst")
    expect(seat.notice).to_contain_text("bridge")
    seat.reads(VERA, "ammunition", 30)

    bridge.start()
    expect(seat.light).to_have_text("Live", timeout=60_000)
    seat.macro("Single shot")
    seat.click("Undo", first)
    is_marked(first, "undone")
    seat.reads(VERA, "ammunition", 49)
    assert [event["kind"] for event in bridge.events(seat.table)] == ["resolved", "resolved", "undone"]


def test_the_keyboard_alone_can_target_fire_and_review(seat):
    keyboard = seat.page.keyboard

    def tab_to(control):
        for _ in range(60):
            keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        raise AssertionError(f"Tab never reached {control}")

    tab_to(seat.button(f"Target {CULTIST}"))
    keyboard.press("Space")
    tab_to(seat.button("Target Lookout"))
    keyboard.press("Enter")
    card = seat.posting(lambda: keyboard.press("1"))
    expect(card).to_contain_text("Lookout")
    expect(seat.button("Target Lookout")).to_be_focused()

    tab_to(seat.button("Undo", card))
    keyboard.press("Enter")
    is_marked(card, "undone")
    keyboard.press("a")
    expect(seat.dialog.get_by_role("heading")).to_have_text("Attack")


def test_a_tablet_plays_by_touch_with_nothing_off_its_side(bridge, browser):
    with browser.new_context(
        viewport={"width": 768, "height": 1024}, has_touch=True, is_mobile=True
    ) as tablet:
        seat = Seat(tablet.new_page()).open(bridge.url)
        for scene in ["BattleTech", "Star Wars D6", "Call of Cthulhu"]:
            seat.scene(scene)
            seat.posting(seat.page.locator(".trigger").first.tap)
            assert seat.page.evaluate("document.documentElement.scrollWidth") == 768
        expect(seat.token(CULTIST).locator(".token-tools")).to_have_css("opacity", "1")
