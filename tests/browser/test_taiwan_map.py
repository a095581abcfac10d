"""The table of Next War: Taiwan: the island, the naval display, and ships with their cargo."""

from itertools import combinations

from playwright.sync_api import expect

import wartable
from tests.browser.positions import position
from tests.browser.table import Table
from tests.browser.test_map import COLOUR_AT, rest
from tests.browser.test_map_table import middle, on_screen

RECTANGLES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def within(point, box):
    return 0 < point[0] - box["x"] < box["width"] and 0 < point[1] - box["y"] < box["height"]


def area(page, name):
    return page.locator(f'[data-box="{name}"]')


def test_the_first_view_shows_ships_troops_and_beaches_together(page, server):
    table = Table(page, server, server.import_game(wartable.new_game("taiwan", "kaohsiung", 1)))
    rest(table)
    window = page.locator(".map").bounding_box()
    for name in ("PRC Box", "Taiwan Strait Inshore"):
        assert within(middle(area(page, name)), window)
    assert all(within(on_screen(table, hex), window) for hex in ("2107", "1511", "1513", "1614"))

    faces = page.locator('[data-at="PRC Box"] .piece-cut').evaluate_all(RECTANGLES)
    assert len(faces) == 23  # 18.2-c: ten battalions, three brigades, three regiments, six ships and a helicopter
    assert min(face["width"] for face in faces) > 38
    box = area(page, "PRC Box").bounding_box()
    assert all(within((face["right"], face["bottom"]), box) for face in faces)
    assert all(max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) > a["width"] for a, b in combinations(faces, 2))

    def blueness(hex):
        red, _, blue = page.evaluate(COLOUR_AT, on_screen(table, hex))
        return blue - red

    assert blueness("1805") > 50 > blueness("2505") > 0 > blueness("2010")  # sea, sea out of play, land


def test_areas_show_their_control_and_cargo_can_be_reached_wherever_its_ship_is(page, server, bare_ground):
    table = Table(page, server, server.import_game(position("taiwan-table")))
    for name, control in (("Taiwan Strait", "PRC"), ("Ryukyu Islands", "Allies"), ("Marianas", "Contested")):
        expect(area(page, name).locator(".map-berth-control")).to_have_text(control)
    assert sorted(page.locator('[data-chit="clearing"]').all_text_contents()) == ["5", "?"]
    assert page.locator('[data-chit="mines"]').all_text_contents() == ["2"] * 4
    assert {"beachhead", "control"} < {*table.marked("[data-marker]", "marker")}
    expect(table.counter("PRC-AMPH-2").locator(".piece-damage")).to_have_count(1)

    table.counter("PRC-MAR1-2").hover()
    expect(table.inspector).to_contain_text("Aboard PRC AMPH 1")
    with table.acting():
        table.counter("PRC-AMPH-1").click()
    expect(page.locator('[data-echo="Taiwan Strait"][data-style]')).to_be_attached()
    expect(area(page, "Marianas")).not_to_have_attribute("data-style", "reach")
    with table.acting():
        page.keyboard.press("Escape")

    tray = page.locator(".map-tray")
    table.button("Show the whole play area").click()
    table.counter("PRC-AMPH-2").click(button="right")
    expect(tray).to_contain_text("Aboard PRC AMPH 2")
    assert table.marked(".map-tray [data-counter]", "counter") == ["PRC-AMPH-2", "PRC-MAR164-1", "PRC-MAR164-2"]
    page.keyboard.press("Escape")

    table.button("Western Pacific").click()
    page.locator('[data-stack="Ryukyu Islands"]').click()
    expect(tray.locator("[data-counter]")).to_have_count(5)  # the cargo, and not the ships beside it
    tray.locator('[data-counter="USMC-III-LAR"]').hover()
    expect(table.inspector).to_contain_text("Aboard US AMPH 1")


def test_every_area_has_one_home_and_every_sea_link_a_lane():
    rules = wartable.new_game("taiwan", "red-dragon", 1).rules
    board, kit = rules.board(), rules.kit
    homes = [berth.box for display in board.displays for berth in display.berths if not berth.echo]
    assert sorted(homes) == sorted(box.name for box in board.boxes)
    lanes = {frozenset((a.a, a.b or "Taiwan")) for display in board.displays for a in display.lanes if a.kind == "sea"}
    assert lanes == {frozenset(map(kit.label, (link.a, link.b))) for link in kit.display.links if link.kind == "sea"}
