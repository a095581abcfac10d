"""Handing a branch to the staff from a question, and switching it in the side panel."""

import sys

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser import serving
from tests.browser.positions import SCENARIOS, position
from tests.browser.table import Table
from tests.server import branched

pytestmark = pytest.mark.usefixtures("bare_ground")


@pytest.fixture(autouse=True)
def _with_branches(monkeypatch):
    monkeypatch.setattr(serving, "SEEDED", [sys.executable, "-P", branched.__file__])


def test_a_branch_is_handed_over_undone_and_taken_back(page, own_server):
    table = Table(page, own_server, own_server.import_game(position("march")))
    start = table.where()
    table.select("IN-ARM1")
    table.press("Armour: hand to staff")
    expect(page.locator(".log-line").last).to_contain_text("Staff")
    assert table.where()["IN-ARM1"] != start["IN-ARM1"]

    table.press("Undo")
    assert table.where() == start
    table.press("Staff, carry on")
    assert table.where() != start

    table.reload()
    page.get_by_role("tab", name="Staff").click()
    armour = page.get_by_role("switch", name="Armour")
    expect(armour).to_be_checked()
    with table.acting():
        armour.click()
    expect(armour).not_to_be_checked()
    table.press("Undo")
    expect(table.button("Armour: hand to staff")).to_be_visible()


@pytest.mark.soak
def test_against_the_computer_the_staffs_moves_are_replayed(page, own_server, tmp_path):
    two_tanks = tmp_path / "tanks.toml"
    two_tanks.write_text((SCENARIOS / "march.toml").read_text().replace("IN-INF2", "IN-ARM2"))
    game = wartable.new_game("showdown", two_tanks, seed=1)
    table = Table(page, own_server, own_server.import_game(game, "human,random"))
    table.hold_replays()
    page.get_by_role("tab", name="Staff").click()
    page.get_by_role("switch", name="Armour").click()
    table.wait("replay")
    table.press("Skip replay")
    expect(table.prompt).to_contain_text("India: Choose a unit to move")
