"""Each lesson from its button in the lobby to the offer of a real game, through visible controls."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible, small_targets
from tests.browser.hands import TABLET
from tests.browser.learner import Learner
from wartable.lessons import script

pytestmark = pytest.mark.usefixtures("bare_ground")


@pytest.fixture
def expected_errors():
    return [r"status of 422 .*/lessons/"]


@pytest.mark.parametrize("id", script.ids())
def test_a_lesson_is_played_to_a_win_with_all_that_it_points_at_in_sight(page, server, id):
    lesson, title = script.lesson(id), script.setup(id).title.title
    games = server.call("GET", "/api/games")
    page.add_init_script(f"localStorage['wartable.lobby-game'] ??= '\"{lesson.game}\"'")
    page.goto(server.url)
    page.get_by_role("link", name=lesson.button, exact=True).click()
    learner = Learner(page, id)
    expect(page.get_by_role("note", name="Hint")).to_have_count(0)
    while not learner.course.finished:
        assert not learner.hidden(), learner.course.step.title
        learner.go_on()
    expect(learner.bar).to_contain_text(lesson.steps[-1].title)
    expect(page.locator(".prompt")).to_contain_text(re.compile(f"{lesson.side} wins?"))
    learner.bar.get_by_role("button", name="Play a real game").click()
    expect(page.get_by_role("region", name=title, exact=True)).to_be_visible()
    page.wait_for_function(f"localStorage['wartable.lesson.{id}'] === ''")
    assert len(server.call("GET", "/api/games")) == len(games)


def test_each_wrong_thing_is_explained_by_touch_on_a_hosted_server(new_page, host):
    page = new_page(**TABLET)
    page.goto(f"{host.url}/#/learn/showdown")
    learner = Learner(page, "showdown", touch=True)

    def tap(name):
        page.get_by_role("button", name=name, exact=True).last.tap()

    learner.click(counter="IN-INF1")
    expect(learner.refusal).to_contain_text("press Next")
    learner.go_on()
    learner.go_on()
    assert not small_targets(page)
    assert_accessible(page, ".lesson")
    learner.click(counter="IN-ARM1")
    expect(learner.refusal).to_contain_text("That unit's time will come. Select the infantry")
    learner.click(counter="PA-INF10")
    expect(learner.refusal.locator(".rule-link")).to_be_visible()
    tap("Finish this phase for me")
    tap("Finish it")
    expect(learner.refusal).to_contain_text("Do it for me")
    tap("Menu")
    tap("Resign…")
    page.get_by_role("dialog").locator(".primary").tap()
    expect(learner.refusal).to_contain_text("no need to resign")

    learner.go_on()
    learner.go_on()
    expect(learner.bar).to_contain_text("Step 4 of")
    tap("Undo")
    learner.settle(learner.revision)
    expect(learner.bar).to_contain_text(re.compile("Step 3 of.*taken back"))
    page.reload()
    learner.arrive()
    expect(learner.bar).to_contain_text(re.compile("Step 3 of.*where you left off"))
    learner.press("Reset")
    assert learner.course.wanted == "unit:IN-INF1"

    for _ in range(4):
        learner.press("Do it for me")
    victim = page.locator('.map [data-counter="PA-INF11"]')
    expect(victim).to_have_count(0)
    learner.press("Back")
    expect(victim).to_have_count(1)
    learner.go_on()
    learner.go_on()
    expect(victim).to_have_count(0)
    learner.press("Do it for me")
    learner.press("Back")
    expect(page.get_by_role("region", name="The dice")).to_contain_text("12 against 3")


def test_the_keyboard_is_lent_to_next_and_given_back(page, server):
    page.goto(f"{server.url}/#/learn/showdown")
    learner = Learner(page, "showdown")

    def act(*keys):
        for key in keys:
            page.keyboard.press(key)
        learner.settle(learner.revision)

    def choose(hex):
        for _ in range(40):
            page.keyboard.press("]")
            if page.locator(".map").get_attribute("data-keyed") == hex:
                return act("Enter")
        raise AssertionError(f"{hex} is not on offer")

    act("Enter")
    act("Enter")
    choose("3121")
    choose("3119")
    expect(learner.bar).to_contain_text("Step 4 of")
