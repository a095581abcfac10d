"""The advanced game of Next War: Taiwan: the air display, air combat and the overlays."""

import re

from playwright.sync_api import expect

import wartable
from tests.browser.positions import passing_until, position


def tab(table, name):
    return table.page.get_by_role("navigation", name="Map or air display").get_by_role("button", name=re.compile(name))


def test_sorties_are_chosen_and_fought_on_the_air_display(sit, page, bare_ground):
    table = sit(position("taiwan-skies"), "human,human")
    table.uncover()
    display = page.get_by_role("region", name="Air display")
    expect(display.locator('[data-shelf="Aborted"] [data-counter]')).to_have_attribute("data-counter", "PRC-H6-1")
    second = display.locator('[data-counter="PRC-J11-2"]')
    expect(second).to_have_attribute("data-picked", "true")
    with table.acting():
        second.click()
    expect(second).not_to_have_attribute("data-picked", "true")
    expect(second).to_have_attribute("title", re.compile("Air combat 5"))
    table.press("Send up 1 air unit")

    table.uncover()
    expect(display.locator("[data-aloft] [data-counter]")).to_have_count(0)  # the PRC's choice is secret
    table.press("Send up 1 air unit")
    expect(tab(table, "Air combat")).to_have_attribute("aria-pressed", "true")
    fight = display.get_by_role("listitem", name="Engagement 1")
    assert table.marked(".air-fight [data-counter]", "counter") == ["PRC-J11-1", "ROC-MIRAGE-1"]
    dice = [f"Die: {shot['die']}" for shot in table.view()["position"]["air"]["fights"][0]["shots"]]
    assert dice and fight.locator(".die").evaluate_all("all => all.map(each => each.ariaLabel)") == dice


def test_a_track_is_struck_from_the_air_display_and_the_map_has_its_overlays(sit, page, server, bare_ground):
    game = passing_until(position("taiwan-skies"), lambda game: game.decision.kind == "missile")
    table = sit(game, "human,human")
    expect(tab(table, "Map")).to_have_attribute("aria-pressed", "true")
    expect(page.locator('.map [data-marker="damage"]')).to_contain_text("2")
    expect(page.locator('.map [data-at="1711"] [data-chit="detected"]')).to_have_count(1)

    table.button("HQ range").click()
    expect(page.get_by_role("region", name="Key to the overlay")).to_contain_text("An HQ can support its own units")
    [zone] = game.rules.overlay(game.state, "command", "PRC").zones
    expect(page.locator("[data-zone]")).to_have_attribute("data-hexes", str(len(zone.hexes)))
    table.button("For Allies").click()
    expect(page.get_by_role("region", name="Key to the overlay")).to_contain_text("No Allied HQ is on the map")
    expect(page.locator("[data-zone]")).to_have_count(0)
    for lens, side in (("radar", "PRC"), ("supply", "ROC")):
        assert server.http.get(f"/api/games/{table.id}/overlays/{lens}", params={"side": side}).status_code == 404

    tab(table, "Air display").click()
    with table.acting():
        page.locator('button[data-spot="Allied SAM"]').click()
    expect(page.get_by_role("region", name="Declared")).to_contain_text("the Allied SAM track")
    expect(page.locator('[data-spot="Allied SAM"] [data-marker="missiles"]')).to_be_visible()


def test_res_nullius_is_played_without_a_map(sit, page, bare_ground):
    game = wartable.new_game("taiwan", "res-nullius", 1)
    table = sit(passing_until(game, lambda game: game.decision.kind == "move"), "human,human")
    assert {"ROC-MAR66", "ROC-MAR99"} <= {id for id, at in table.where().items() if at == "Taiwan"}
    tab(table, "Air display").click()
    expect(page.locator('[data-spot="Taiwan airbase"]')).to_be_visible()
    page.keyboard.press("d")
    expect(tab(table, "Air display")).to_have_attribute("aria-pressed", "false")
