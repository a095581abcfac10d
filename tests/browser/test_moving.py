"""Selecting, moving, being refused and taking it back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.positions import position

pytestmark = pytest.mark.usefixtures("bare_ground")


def selected(table):
    return table.marked(".map [data-selected]", "counter")


def test_a_move_is_two_clicks_and_shown_first(sit, page):
    game = position("march")
    table = sit(game)
    expect(table.prompt).to_contain_text(re.compile(r"Turn 1.*Movement.*India: Choose a unit to move 5\.1-a"))
    assert page.title().startswith("Your move")

    table.select("IN-INF1")
    game.apply("unit:IN-INF1")
    assert [f"hex:{hex}" for hex in table.highlighted()] == sorted(option.id for option in game.decision.options)
    choice = next(choice for choice in table.view()["prompt"]["choices"] if choice["hex"] == "2525")
    table.point("2525")
    expect(page.locator(".map-path-cost")).to_have_text(choice["cost"])
    table.choose("2525")
    assert table.where()["IN-INF1"] == "2525"
    expect(page.locator(".log-line").last).to_contain_text(f"for {choice['cost']} MP")


def test_a_refusal_gives_its_reason_and_rule_and_keeps_the_selection(sit, page):
    table = sit(position("march", "unit:IN-INF1"))
    table.click("2526")
    expect(table.refusal).to_contain_text(re.compile(r"2526 is .*movement points away.* 5\.2-d"))
    assert selected(table) == ["IN-INF1"]
    table.button("Show 2526").click()
    expect(page.locator('.map-pulse[data-at="2526"]')).to_be_attached()
    table.refusal.get_by_role("button", name="5.2-d").click()
    expect(table.dialog.get_by_text("5.2-d", exact=True).first).to_be_in_viewport()
    table.button("Close").click()
    expect(table.refusal).to_be_visible()
    table.button("Dismiss").click()
    expect(table.refusal).to_have_count(0)


def test_a_selection_is_changed_or_dropped_silently(sit, page):
    table = sit(position("march"))
    table.move("IN-ARM1", "2723")
    table.select("IN-INF1")
    table.select("IN-INF2")
    assert selected(table) == ["IN-INF2"]
    table.click("2723")
    expect(table.refusal).to_contain_text("IN-ARM1")
    assert selected(table) == ["IN-INF2"]
    table.wait()
    for drop in (lambda: table.click("2524"), lambda: page.keyboard.press("Escape"), table.button("Cancel").click):
        if not selected(table):
            table.select("IN-INF2")
        with table.acting():
            drop()
        assert selected(table) == []
    assert table.where()["IN-ARM1"] == "2723"


def test_a_waypoint_keeps_the_move_open(sit, page):
    table = sit(position("march", "unit:IN-ARM1"))
    page.keyboard.down("Shift")
    table.choose("2723")
    page.keyboard.up("Shift")
    table.button("Waypoint").click()
    table.choose("2623")
    assert (selected(table), table.where()["IN-ARM1"]) == (["IN-ARM1"], "2623")
    table.choose("2622")
    assert (selected(table), table.where()["IN-ARM1"]) == ([], "2622")


def test_three_moves_are_undone_one_by_one_or_all_at_once(sit):
    table = sit(position("march"))
    start = table.view()["position"], table.where()
    for unit, hex in (("IN-INF1", "2521"), ("IN-INF2", "2525"), ("IN-ARM1", "2723")):
        table.move(unit, hex)
    table.press("Undo")
    assert table.where() == {**start[1], "IN-INF1": "2521", "IN-INF2": "2525"}
    table.press("Undo all")
    assert (table.view()["position"], table.where()) == start
    expect(table.button("Undo")).to_be_disabled()


def test_units_that_can_act_are_counted_stepped_through_and_warned_of(sit, page):
    table = sit(position("march"))
    roster = page.locator(".roster")
    expect(roster).to_contain_text("3 can still act")
    visited = []
    for button in ("Next", "Next", "Previous", "Skip", "Next", "Next"):
        table.press(button)
        visited += selected(table)
    assert visited == ["IN-ARM1", "IN-INF1", "IN-ARM1", "IN-INF1", "IN-INF2", "IN-INF1"]
    expect(roster).to_contain_text("2 can still act, 1 skipped")
    table.choose("2521")
    with table.acting():
        page.keyboard.press("n")
    assert selected(table) == ["IN-INF2"]

    page.locator("[data-ends-phase]").click()
    expect(table.dialog).to_contain_text("1 leg unit can still move")
    table.button("Go back").click()
    assert table.view()["position"]["phase"] == "Movement"
    table.end_phase()
    assert table.view()["position"]["phase"] != "Movement"


def test_a_warning_can_be_waived_whatever_its_count_and_brought_back(sit, page):
    table = sit(position("march"))
    ending = page.locator("[data-ends-phase]")
    ending.click()
    expect(table.dialog).to_contain_text("2 leg units")
    table.dialog.get_by_label("Do not warn me").check()
    with table.acting():
        table.dialog.locator(".primary").click()
    table.press("Undo")
    table.move("IN-INF1", "2521")
    table.reload()
    with table.acting():
        ending.click()
    table.press("Undo")
    table.menu("Bring back the warnings")
    ending.click()
    expect(table.dialog).to_contain_text("1 leg unit")


def test_units_off_the_map_are_counted_and_placed_from_a_tray(sit, page):
    table = sit(position("muster"), "random,human")
    expect(page.locator(".roster")).to_contain_text("2 can still act")
    table.press("Next")
    expect(page.locator('[data-tray="PA-ARM1"]')).to_have_attribute("aria-pressed", "true")
    with table.acting():
        page.locator('[data-tray="PA-INF1"]').click()
    table.choose("3215")
    assert table.where()["PA-INF1"] == "3215"
    assert table.data["state"] == "asking", "the computer's set-up is not replayed"


def test_the_inspector_shows_a_hex_and_selects_from_it(sit, page):
    table = sit(position("march"))
    table.point("3215")
    expect(table.inspector).to_contain_text(re.compile("3215.*Faisalabad.*City.*Road"))
    page.keyboard.press("h")
    expect(page.locator(".map [data-counter]")).to_have_count(0)
    table.choose("2522")
    page.keyboard.press("h")
    table.press("Cancel")
    table.press(re.compile("^Select "))
    assert selected(table) == ["IN-INF1"]
