"""The line that explains a kind of question, the first time that a browser meets it."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.positions import position

pytestmark = pytest.mark.usefixtures("bare_ground")

MOVE, DESTINATION = "Pick a unit to see where it can go", "Each marked hex is within reach"


def test_a_hint_is_shown_once_moves_nothing_and_can_be_stopped_and_brought_back(sit, page):
    table, hint = sit(position("march")), page.get_by_role("note", name="Hint")
    expect(hint).to_contain_text(MOVE)
    expect(hint.get_by_role("button", name="5.1-a")).to_be_visible()
    assert_accessible(page, ".first-hint")

    def layout():
        return table.spot("2525"), *(page.locator(part).bounding_box() for part in (".prompt-controls", ".cards"))

    table.select("IN-INF1")
    expect(hint).to_contain_text(DESTINATION)
    before, panel, box = layout(), page.locator(".column").bounding_box(), hint.bounding_box()
    assert box["x"] >= panel["x"]
    table.button("Close the hint").click()
    expect(hint).to_be_hidden()
    assert layout() == before

    table.choose("2525")
    assert table.data["prompt"] == "move"
    expect(hint).to_be_hidden()
    table.reload()
    expect(hint).to_be_hidden()

    table.menu("Show the hints again")
    expect(hint).to_contain_text(MOVE)
    table.button("No more hints").click()
    table.select("IN-INF2")
    expect(hint).to_be_hidden()
    table.menu("Show the hints again")
    expect(hint).to_contain_text(DESTINATION)
