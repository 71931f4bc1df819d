import re

import pytest
from playwright.sync_api import expect

from ui.routes import LABS


def test_the_player_steps_plays_and_pauses(server, visit):
    visitor = visit(server, "annealing")
    last, finished = visitor.step, visitor.traces()
    painted = visitor.plot.screenshot()
    visitor.page.keyboard.press("ArrowLeft")
    visitor.page.get_by_label("Step back").click()
    assert visitor.step == last - 2
    visitor.page.keyboard.press("ArrowRight")
    assert visitor.step == last - 1
    visitor.page.get_by_label("Step", exact=True).fill("5")
    assert visitor.plot.screenshot() != painted
    visitor.page.get_by_label("Play", exact=True).click()
    expect(visitor.page.locator(".stage")).to_have_attribute("data-step", re.compile(r"\d\d"))
    visitor.page.get_by_label("Pause").click()
    paused = visitor.step
    visitor.settle()
    assert 5 < visitor.step == paused < last
    visitor.page.get_by_label("Speed").select_option("4")
    visitor.page.get_by_label("Play", exact=True).click()
    expect(visitor.page.locator(".stage")).to_have_attribute("data-step", str(last))
    assert visitor.traces() == finished


def test_a_link_opens_the_same_picture_at_the_same_step(server, visit):
    sender = visit(server, "annealing").choose("Data set", "Ring").type("Clusters k", "7")
    sender.page.get_by_label("Step", exact=True).fill("40")
    expect(sender.page).to_have_url(re.compile("step=40"))
    receiver = visit(server, sender.page.url)
    assert receiver.step == 40
    assert receiver.traces() == sender.traces()
    assert receiver.panel.inner_text() == sender.panel.inner_text()
    assert "step=40" in receiver.page.url
    assert receiver.type("Clusters k", "8").step > 40
    assert "step" not in receiver.page.url


def test_a_link_to_a_run_that_is_not_computed_yet_still_opens_at_its_step(server, visit):
    visitor = visit(server, "topics?k=4&sweeps=150&step=19")
    assert visitor.step == 19
    assert "step=19" in visitor.page.url


def test_values_out_of_range_fall_back_to_their_defaults(server, visit):
    plain = visit(server, "annealing")
    odd = visit(server, "annealing?k=1e9&n_moves=999999999&rate=nan&seed=-1&step=x&data=../x&zz=1")
    assert odd.traces() == plain.traces()
    assert odd.page.url == plain.page.url


def test_settings_survive_another_page_and_the_back_button(server, visit):
    visitor = visit(server, "tagging").type("Sentence", "Time flies")
    visitor.go_to("Rand index")
    assert "sentence" not in visitor.page.url
    visitor.go_to("Tagging")
    expect(visitor.field("Sentence")).to_have_value("Time flies")
    visitor.type("Sentence", "Fruit flies")
    visitor.page.go_back()
    visitor.settle()
    expect(visitor.field("Sentence")).to_have_value("Time flies")


def test_stop_keeps_the_picture_and_does_not_stop_another_visitor(server, visit):
    first, second = visit(server, "topics"), visit(server, "topics")
    for visitor in (first, second):
        visitor.page.goto(f"{server.address}topics?sweeps=600&k=5")
        expect(visitor.page.locator("[data-testid=stProgress]")).to_contain_text("Sampling topics")
    expect(first.page.locator(".label")).to_contain_text("of 600")
    first.press("Stop")
    stopped_at = first.page.locator(".label").inner_text()
    assert stopped_at != "Sweep 600 of 600"
    expect(second.settle().page.locator(".label")).to_have_text("Sweep 600 of 600")
    expect(first.page.locator(".label")).to_have_text(stopped_at)
    expect(first.press("Continue").page.locator(".label")).to_have_text("Sweep 600 of 600")


def test_a_long_lattice_scrolls_with_the_player(server, visit):
    visitor = visit(server, "tagging?sentence=" + "+".join(["the dog runs"] * 7) + "+home&step=21")
    word = visitor.plot.locator("text").filter(has_text="home")
    expect(word).to_be_in_viewport()
    expect(visitor.page.locator(".gutter").get_by_text("NOUN")).to_be_in_viewport()
    visitor.page.get_by_label("Step", exact=True).fill("0")
    expect(word).not_to_be_in_viewport()


def test_figures_take_the_dark_palette(server, visit):
    light, dark = (visit(server, "rand-index", color_scheme=form) for form in ("light", "dark"))
    inks = [visitor.plot.evaluate("plot => plot.layout.font.color") for visitor in (light, dark)]
    assert inks == ["rgb(27, 34, 48)", "rgb(233, 237, 243)"]


@pytest.mark.parametrize("address", [lab.address_of(view) for lab in LABS for view in lab.views])
def test_each_view_fits_the_first_screen_and_its_suggestions_work(server, visit, address):
    visitor = visit(server, address)
    player = visitor.page.locator(".player").bounding_box()
    assert player["y"] + player["height"] <= 768
    buttons = visitor.page.locator('.st-key-tries [data-testid="stBaseButton-secondary"]')
    assert 2 <= buttons.count() <= 3
    pictures = [(visitor.traces(), visitor.page.locator(".stage").inner_text())]
    for button in buttons.all():
        button.click()
        pictures.append((visitor.settle().traces(), visitor.page.locator(".stage").inner_text()))
        assert pictures[-1] not in pictures[:-1]
        assert visitor.page.locator(".notice.error").count() == 0
