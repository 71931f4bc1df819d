"""The labs by keyboard alone, and by finger on a tablet."""

import re

import pytest
from playwright.sync_api import expect

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True}


def tab_to(visitor, target):
    for _ in range(80):
        visitor.page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("The Tab key never gets there.")


def swipe(visitor, start, end):
    touch = visitor.page.context.new_cdp_session(visitor.page)
    for step in range(11):
        x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.settle()


def test_a_cell_of_the_lattice_is_chosen_by_keyboard(server, visit):
    visitor = visit(server, "tagging")
    keys, last = visitor.page.keyboard, visitor.step
    tab_to(visitor, visitor.plot)
    expect(visitor.page.locator(".cursor")).to_be_in_viewport()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown", "Enter"):
        keys.press(key)
    expect(visitor.panel).to_contain_text("HMM: “expected” as")
    assert visitor.settle().step == last
    expect(visitor.plot).to_be_focused()
    keys.press("Escape")
    keys.press("ArrowLeft")
    assert visitor.step == last - 1


def test_the_arrows_still_step_after_a_click_in_the_picture(server, visit):
    visitor = visit(server, "topics").click_mark("topic", 3)
    last = visitor.step
    visitor.page.keyboard.press("ArrowLeft")
    assert visitor.step == last - 1
    expect(visitor.page.locator(".cursor")).to_be_hidden()


def test_a_button_in_the_panel_keeps_the_focus_when_it_is_pressed(server, visit):
    visitor = visit(server, "rand-index")
    button = visitor.panel.get_by_role("button", name="FP 20")
    tab_to(visitor, button)
    visitor.page.keyboard.press("Enter")
    expect(button).to_have_attribute("aria-pressed", "true")
    expect(button).to_be_focused()


def test_a_finger_drags_an_item_and_scrolls_from_anywhere_else(server, visit):
    visitor = visit(server, "rand-index", **TABLET)
    swipe(visitor, visitor.mark("item", 1), visitor.mark("to", "3"))
    expect(visitor.page).to_have_url(re.compile("clusters=311111"))
    x, y = visitor.mark("to", "3")
    swipe(visitor, (x, y), (x, y - 200))
    assert visitor.mark("to", "3")[1] < y - 50


def test_a_tap_chooses_a_mark_and_explains_a_symbol(server, visit):
    visitor = visit(server, "topics", **TABLET)
    visitor.page.touchscreen.tap(*visitor.mark("topic", 3))
    expect(visitor.panel).to_contain_text("A document behind topic 3")
    symbol = visitor.settle().panel.locator(".symbol").first
    symbol.tap()
    assert "relevance" in symbol.evaluate("symbol => getComputedStyle(symbol, '::after').content")


@pytest.mark.parametrize("address", ["annealing", "tagging-judge", "topics-explore", "classifier"])
def test_nothing_is_cut_off_at_the_side_of_a_tablet(server, visit, address):
    parts = visit(server, address, **TABLET).page.locator(
        "[data-testid=stMain], .st-key-controls :is(p, [role=radiogroup]), .stage .panel"
    )
    too_wide = "parts => parts.filter(p => p.scrollWidth > p.clientWidth + 1).map(p => p.innerText)"
    assert parts.count() > 4
    assert parts.evaluate_all(too_wide) == []
