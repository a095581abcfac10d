"""A game from another package, on a real server that has it installed."""

import pytest
from playwright.sync_api import expect

from tests.browser.serving import Server
from tests.browser.table import Table
from tests.toolkit.installing import install


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path)
    running.settings["PYTHONPATH"] = install(tmp_path)["PYTHONPATH"]
    running.start()
    yield running
    running.stop()


def test_it_is_in_the_lobby_and_is_played_on_the_board(page, server):
    page.goto(server.url)
    page.get_by_role("button", name="Millford", exact=True).click()
    page.get_by_role("radio", name="Play Amber").click()
    page.get_by_role("button", name="Start game", exact=True).click()
    table = Table(page, server)
    table.move("A-3", "0504")
    assert table.where()["A-3"] == "0504"
    table.end_phase()
    table.select("A-3")
    table.choose("0604")
    expect(page.get_by_text("Amber Armour attacks Slate Guard").first).to_be_visible()
    for name, words in ("Charts", "Cancels the river's cost."), ("Rules", "Each unit may move once"):
        table.button(name).click()
        expect(page.get_by_text(words).last).to_be_visible()
        page.keyboard.press("Escape")

    page.goto("about:blank")
    page.goto(f"{server.url}/#/replay/{table.id}")
    expect(table.root).to_have_attribute("data-state", "replay")
    assert page.url == f"{server.url}/#/game/{table.id}"
