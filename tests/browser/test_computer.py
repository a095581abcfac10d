"""The levels of the computer, a game between two of them, its aids, and the chart of a finished game."""

import re

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.positions import position
from tests.browser.table import Table
from tests.server.harness import skirmish
from tests.server.people import melee

pytestmark = pytest.mark.usefixtures("bare_ground")


def advised(table):
    table.button("Advise me").click()
    expect(table.button("Play it")).to_be_visible()
    return table.page.get_by_role("region", name="Advice")


def test_advice_is_drawn_and_played_with_one_click_and_a_phase_is_finished(sit, page):
    table = sit(position("march"), "human,general")
    start = table.where()
    expect(advised(table).locator(".reason")).not_to_be_empty()
    expect(page.locator(".map-arrow")).to_have_count(1)
    ringed = table.marked(".map [data-advised]", "advised")
    table.press("Play it")
    [(id, hex)] = table.where().items() - start.items()
    assert ringed == sorted([start[id], hex])
    expect(page.locator("[data-advised], .advice")).to_have_count(0)

    phase, moved = table.view()["position"]["phase"], table.where()
    table.button("Finish this phase for me").click()
    table.press("Finish it")
    table.wait("asking")
    assert table.view()["position"]["phase"] != phase
    table.press("Undo")
    assert (table.view()["position"]["phase"], table.where()) == (phase, moved)


def test_advice_on_an_open_table_waits_until_the_other_player_has_looked_away(sit, page):
    game = melee("ww3")
    game.apply("end")
    table = sit(game, "human,human")
    table.uncover()
    with page.expect_response(re.compile("/advice$")):
        table.button("Advise me").click()
    expect(table.cover).to_be_visible()
    expect(page.locator("[data-advised], .advice")).to_have_count(0)
    table.button(re.compile("^I am")).click()
    expect(page.locator("[data-advised]").first).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.locator("[data-advised], .advice")).to_have_count(0)


@pytest.mark.soak
def test_a_game_between_two_computers_is_shown_move_by_move_from_where_it_was_left(page, server, expected_errors):
    page.goto(server.url)
    form = page.get_by_role("form", name="Start Showdown")
    expect(form.get_by_label("Opponent").locator("option")).to_contain_text(["Gentle", "Normal", "Strong"])
    form.get_by_role("radio", name="Watch").check()
    form.get_by_label("India's player").select_option("gentle")
    page.evaluate("localStorage.setItem('wartable.replay-speed', 0.001)")
    form.get_by_role("button", name="Start game").click()
    table = Table(page, server)
    assert server.snapshot(table.id)["summary"]["seats"] == {"India": "gentle", "Pakistan": "staff"}
    expect(table.prompt).to_contain_text("Watching")
    for _ in range(3):
        table.button("Step on").click()
    reached = table.where()
    expected_errors.append("ERR_FAILED .*/replay")
    page.route(re.compile("/replay"), lambda route: route.abort())
    page.reload()
    expect(table.refusal).to_contain_text("The replay could not be fetched")
    page.unroute_all()
    table.reload()
    assert table.data["state"] == "replay" and len(table.where().items() ^ reached.items()) <= 2
    table.button("Skip ahead").click()
    expect(table.dialog).to_contain_text("The verdict")


def test_a_click_on_the_chart_opens_that_moment(sit):
    game, staff = skirmish(), wartable.bot("staff", 1)
    while not game.over:
        game.apply(staff.choose(game))
    table = sit(game, "human,staff")
    moment = table.dialog.get_by_role("button", name=re.compile("^Turn 2, India to play"))
    moment.hover()
    expect(table.dialog.locator("figcaption")).to_contain_text("Turn 2, India to play")
    table.press(re.compile("^Turn 2, India to play"))
    expect(table.prompt).to_contain_text("Turn 2 · India")
    expect(table.button("Play")).to_be_visible()
