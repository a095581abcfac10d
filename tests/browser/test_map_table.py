"""A table of two sheets and a box: its picture, its stacks and its aircraft."""

import math

from playwright.sync_api import expect

from tests.browser.positions import position
from tests.browser.table import HEX_ON_SCREEN
from tests.browser.test_map import COLOUR_AT, rest
from tests.browser.theatre import Theatre


def crowded(page, server):
    table = Theatre(page, server, server.import_game(position("map-table")))
    rest(table)
    return table


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(table, hex):
    at = table.page.evaluate(HEX_ON_SCREEN, table.cells[hex])
    return at["x"], at["y"]


def tops(table, hex):
    return table.marked(f'.map [data-counter][data-at="{hex}"]:not([data-buried])', "counter")


def test_both_sheets_and_the_box_lie_on_one_table_with_their_seas_and_pieces(page, server):
    table = crowded(page, server)
    table.button("Show the whole play area").click()
    rest(table)
    places = table.places()
    box = page.locator('[data-box="Central India"]').bounding_box()
    west, east = ([hex for hex, cell in table.cells.items() if cell["sheet"] == sheet] for sheet in (0, 1))
    assert on_screen(table, max(west))[0] < box["x"] < box["x"] + box["width"] < on_screen(table, min(east))[0]
    x, y = middle(table.counter("REAR"))
    assert 0 < x - box["x"] < box["width"]
    assert 0 < y - box["y"] < box["height"]
    assert table.where() == {id: place for id, place in places.items() if id != "LATE"}
    for id in ("WEST", "EDGE"):
        assert math.dist(middle(table.counter(id)), on_screen(table, places[id])) < 3

    assert {"DACCA", "COMILLA", "LAHORE", "AMRITSAR"} <= set(page.locator(".map-names text").all_text_contents())

    def is_blue(hex):
        red, _, blue = page.evaluate(COLOUR_AT, on_screen(table, hex))
        return blue > red + 30

    for sheet in (west, east):
        sea = [hex for hex in sheet if table.cells[hex]["terrain"] == "sea"][::6]
        assert sum(map(is_blue, sea)) > len(sea) * 0.85  # a name may lie over a few
        corners = [sheet[0], next(hex for hex in reversed(sheet) if hex.endswith("01"))]
        assert not any(map(is_blue, corners))

    assert table.marked("[data-marker]", "marker") == ["contaminated", "interdiction", "target_destroyed"]
    expect(table.counter("LOST").locator(".piece-cut-off")).to_be_attached()
    expect(table.counter("EDGE").locator(".piece-cut-off")).to_have_count(0)
    expect(table.counter("ALOFT").locator(".map-wings")).to_be_attached()
    expect(table.counter("PARKED").locator(".map-wings")).to_have_count(0)
    expect(page.locator(f'[data-objective="{places["P2"]}"]')).to_have_count(0)  # under the aircraft
    objectives = [each for goal in table.view()["position"]["standing"]["goals"] for each in goal["objectives"]]
    (delhi,) = (each for each in objectives if each["hex"] == places["WEST"])
    expect(page.locator(f'[data-objective="{delhi["hex"]}"]')).to_have_text(str(delhi["points"]))
    assert tops(table, places["I1"]) == ["I2"]
    assert tops(table, places["DEPOT"]) == ["FRESH", "PARKED"]
    assert tops(table, places["P1"]) == ["ALOFT", "P2"]

    table.button("Charts").click()
    swatches = table.dialog.locator(".swatch canvas")
    expect(swatches.first).to_be_attached()
    pictures = swatches.evaluate_all("all => all.map((canvas) => canvas.toDataURL())")
    assert len(set(pictures)) == len(pictures) > 20


def test_a_stack_opens_selects_or_is_a_destination_as_the_question_needs(page, server):
    table = crowded(page, server)
    table.button("Eastern map").click()
    places = table.places()
    three, mixed = places["I1"], places["DEPOT"]
    count = page.locator(f'[data-stack="{three}"]')
    expect(count).to_have_text("3")

    table.click(three)  # several can act
    assert table.marked(".map-tray [data-counter]", "counter") == ["I1", "I2", "I3"]
    page.keyboard.press("Escape")
    expect(table.tray).to_have_count(0)

    table.choose(mixed)  # one land unit can act
    assert table.view()["prompt"]["counter"] == "FRESH"
    expect(table.tray).to_have_count(0)

    expect(page.locator(f'[data-hex="{three}"]')).to_be_attached()
    count.click()  # the count opens even a destination
    with table.acting():
        table.tray.locator('[data-counter="I1"]').click()
    assert table.view()["prompt"]["counter"] == "I1"
    assert tops(table, three) == ["I1"]
    expect(table.tray).to_have_count(0)

    table.choose(mixed)  # a destination
    assert table.places()["I1"] == mixed

    table.button("Supply lines").click()
    assert mixed in table.marked("[data-source]", "source")
    assert table.marked("[data-cut-off]", "cutOff") == [places["LOST"]]

    table.select("EDGE")
    page.locator(".map").focus()
    page.keyboard.press("ArrowLeft")  # from the hex under the mouse, over the edge of the sheet
    expect(page.locator("[data-cursor][data-style]")).to_have_attribute("data-box", "Central India")
    with table.acting():
        page.keyboard.press("Enter")
    assert table.where()["EDGE"] == "Central India"
