"""Standing orders, corrections and take-backs in each game, at one screen, where nobody's consent is needed."""

import json
import re

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.open_table import OpenTable, battle, near
from tests.browser.positions import played_until, position
from tests.browser.table import Table
from tests.browser.theatre import Theatre
from tests.ww3.positions import group, stand
from wartable.engine.orders import topic_of

pytestmark = pytest.mark.usefixtures("bare_ground")

TOO_SMALL = """root => [...root.querySelectorAll(".button, select, .options label, .tick")]
    .filter(each => each.offsetParent && each.offsetHeight < 44).map(each => each.outerHTML)"""


def roll_off():
    game = wartable.new_game("ww3", "pick-up", 1)
    tanks = {"name": "Tanks", "grade": "C", "hq": "m1", "stands": [["m1", 3], ["m113", 3], ["rg", 6]]}
    for zone in ("cold", "desert"):
        game.apply("army:" + json.dumps({"name": zone, "zone": zone, "groups": [tanks]}))
    return game


OUT_OF_TURN = {
    "showdown": lambda: played_until("assault", lambda game: topic_of(game) and topic_of(game).id == "support"),
    "ipw": lambda: played_until("ipw-battle", topic_of),
    "taiwan": lambda: played_until("taiwan-melee", topic_of),
    "ww3": roll_off,
}


@pytest.mark.parametrize("name", OUT_OF_TURN)
def test_an_order_is_given_from_its_question_and_answers_it(name, new_page, server):
    game = OUT_OF_TURN[name]()
    side, topic = game.decision.side, topic_of(game)
    page = new_page(has_touch=True)
    table = Table(page, server, server.import_game(game))
    table.uncover()
    before = server.snapshot(table.id, side)["view"]["revision"]
    table.button("Next time…").tap()
    expect(table.dialog.get_by_role("radio", name="Ask me")).to_be_checked()
    table.dialog.get_by_text("Let the staff decide").tap()
    assert table.dialog.evaluate(TOO_SMALL) == []
    assert server.snapshot(table.id, side)["view"]["revision"] == before
    with table.acting():
        table.button("Save and answer").tap()
    after = server.snapshot(table.id, side)
    assert {entry["topic"]: entry["chosen"] for entry in after["orders"] if entry["chosen"] != "ask"} == {
        topic.id: "staff"
    }
    assert after["view"]["revision"] > before
    assert not any(entry["asked"] for entry in after["orders"] if entry["topic"] == topic.id)


@pytest.mark.parametrize(
    ("scenario", "unit", "goal"),
    [("assault", "IN-MEC1", "2426"), ("ipw-battle", "I2", "DEPOT"), ("taiwan-melee", "PRC-1AM-1", "PRC-1AM-3")],
)
@pytest.mark.soak
def test_a_correction_is_filled_in_by_clicks_that_play_nothing(scenario, unit, goal, page, server):
    table = Theatre(page, server, server.import_game(position(scenario)))
    table.uncover()
    where, before = table.where(), table.data["revision"]
    goal = where.get(goal, goal)
    table.menu("Correct the position…")
    card = page.get_by_role("region", name="Correction")
    expect(card).to_contain_text("Click the counter")
    Table.click(table, where[unit])
    if table.tray.count():
        table.tray.locator(f'[data-counter="{unit}"]').click()
    expect(card.get_by_label("Counter")).to_have_value(unit)
    Table.click(table, goal)
    expect(card.get_by_role("textbox")).to_have_value(goal)
    assert table.data["revision"] == before

    card.get_by_role("textbox").fill("nowhere")
    table.button("Make the correction").click()
    expect(card.get_by_role("alert")).to_contain_text("nowhere")
    card.get_by_role("textbox").fill(goal)
    table.press("Make the correction")
    expect(card).to_have_count(0)
    expect(table.counter(unit)).to_have_attribute("data-at", goal)


def test_a_stand_is_put_right_and_a_shot_is_taken_back_against_the_computer(page, server):
    game = battle([group(stand("TANK", "m1a1", (3000, 2000)))], [group(stand("FOE", "t72", (5500, 5800)))])
    table = OpenTable(page, server, server.import_game(game, "human,random"))
    facing = table.facing("FOE")
    table.menu("Correct the position…")
    expect(page.get_by_role("region", name="Correction")).to_contain_text("Click the counter")
    table.click("FOE")
    table.click((3000, 3000))
    table.press("Make the correction")
    assert near(table.at("FOE"), (3000, 3000))
    assert table.facing("FOE") == facing

    table.select("TANK")
    table.point("FOE")
    table.choose("FOE")
    expect(table.button("Undo")).to_be_disabled()
    table.button("Take back").click()
    table.dialog.get_by_role("radio").last.check()
    with table.acting():
        table.dialog.get_by_role("button", name="Take back").click()
    assert re.search("Play goes back .* struck out", table.log())
