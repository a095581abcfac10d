"""Dice typed in by hand, and a new game from a step of a replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.open_table import OpenTable
from tests.browser.positions import position
from tests.browser.table import Table
from tests.server.test_dice import attack, by_hand

pytestmark = pytest.mark.usefixtures("bare_ground")


def test_a_die_is_tapped_beside_its_odds_taken_back_and_typed_again(sit, page):
    table = sit(attack(), "human,human")
    expect(table.prompt).to_contain_text(re.compile(r"Roll one die, 1 to 6: The attack on .*8\.2\.1-h"))
    expect(table.card.locator(".chances")).to_be_visible()
    table.press("It is a 6")
    expect(table.dice).to_contain_text("Die 6")
    table.uncover()
    table.button("Take back").click()
    expect(table.dialog.get_by_role("radio").first).to_have_accessible_name(re.compile("before the 6 typed"))
    with table.acting():
        table.dialog.get_by_role("button", name="Take back", exact=True).click()
    table.wait("asking")
    with table.acting():
        page.keyboard.press("2")
    expect(table.dice).to_contain_text("Die 2")


def test_dice_are_typed_in_a_row_and_the_rest_left_to_the_program(page, server):
    table = OpenTable(page, server, server.import_game(by_hand("ww3"), "human,random"))
    page.get_by_label("Type the number").fill("3 5")
    page.keyboard.press("Enter")
    expect(table.dice.get_by_role("img", name="Die: 5")).to_be_visible()
    table.wait("asking")
    table.press("Until a question")
    expect(table.root).not_to_have_attribute("data-prompt", "roll")
    details = [text for line in server.snapshot(table.id)["log"] for text in line.get("detail", ())]
    assert "Typed in by hand: 3, 5." in details and any(text.startswith("Rolled by the program") for text in details)


def test_a_new_game_starts_from_a_step_of_the_replay_and_the_editor_opens_on_it(sit, page, server):
    game = position("march")
    for _ in range(2):
        game.apply(game.decision.options[0])
        game.apply(next(option for option in game.decision.options if option.id.startswith("hex:")))
    table = sit(game)
    live = table.where()
    table.hold_replays()
    table.button("Replay game").click()
    table.button("Step on").click()
    expect(page.locator(".replay-count")).to_contain_text("2 /")
    then = table.where()
    assert then != live
    table.button("Start here…").click()
    table.dialog.get_by_label("Hot-seat").check()
    table.button("Start game").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("What if")

    new = Table(page, server)
    assert new.id != table.id and new.where() == then
    expect(page.get_by_text("This game starts from a position in")).to_be_visible()
    assert set(server.snapshot(new.id)["summary"]["seats"].values()) == {"human"}
    assert server.snapshot(table.id, "India")["view"]["position"] == game.view("India")["position"]
    new.menu("Edit this position")
    expect(page).to_have_url(re.compile("#/editor/showdown/."))
    expect(page.locator(".map [data-counter]")).to_have_count(len(then))
