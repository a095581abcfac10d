"""The board's picture: what is drawn where, how it is moved, and what a click on it means."""

import math
import re
from statistics import median

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.positions import played_until, position
from tests.browser.table import Table

PIXELS_TO_A_HEX = "() => document.querySelector('.map-pieces svg').getScreenCTM().a * 100"
TILE_UNDER = """([x, y]) => [...document.querySelectorAll(".map-level:last-child canvas")].find((tile) => {
    const box = tile.getBoundingClientRect();
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
})"""
COLOUR_AT = f"""([x, y]) => {{
    const tile = ({TILE_UNDER})([x, y]), box = tile.getBoundingClientRect(), density = tile.width / box.width;
    const pixel = tile.getContext("2d").getImageData((x - box.left) * density, (y - box.top) * density, 1, 1);
    return [...pixel.data.slice(0, 3)];
}}"""
DENSITY_AT = f"(at) => {{ const tile = ({TILE_UNDER})(at); return tile.width / tile.getBoundingClientRect().width; }}"
ON_SCREEN = """([x, y]) => {
    const at = new DOMPoint(x * 100, y * 100).matrixTransform(document.querySelector(".map-pieces svg").getScreenCTM());
    return [at.x, at.y];
}"""
COUNT_GLIDES = """() => {
    const animate = SVGElement.prototype.animate;
    window.glides = [];
    SVGElement.prototype.animate = function (frames, timing) {
        window.glides.push([this.dataset.counter, frames.length]);
        return animate.call(this, frames, timing);
    };
}"""


def rest(table):
    table.page.wait_for_selector(".map[data-sharp]:not([data-moving])")


def scale(table):
    rest(table)
    return table.page.evaluate(PIXELS_TO_A_HEX)


def on_screen(table, hex, across=0.0, down=0.0):
    cell = table.cells[hex]
    return table.page.evaluate(ON_SCREEN, [cell["x"] + across, cell["y"] + down])


def wheel(table, hex, notches):
    table.point(hex)
    before = scale(table)
    table.page.mouse.wheel(0, -100 * notches)
    table.page.wait_for_function(f"before => ({PIXELS_TO_A_HEX})() !== before", arg=before)
    rest(table)


def sheet_of(table):
    return table.server.call("GET", f"/api/games/{table.id}/board")["sheets"][0]


def test_the_view_opens_on_the_play_area(sit):
    table = sit(wartable.new_game("showdown", seed=1))
    rest(table)
    frame = table.page.locator(".map").bounding_box()
    in_play = [hex for hex, cell in table.cells.items() if cell["in_play"]]
    assert 0 < len(in_play) < len(table.cells)
    (left, bottom), (right, top) = on_screen(table, min(in_play)), on_screen(table, max(in_play))
    assert frame["x"] < left < right < frame["x"] + frame["width"]
    assert frame["y"] < top < bottom < frame["y"] + frame["height"]
    assert bottom - top > frame["height"] * 0.8


def test_rivers_terrain_and_the_veil_are_painted_where_the_sheet_puts_them(sit):
    table = sit(position("march"))
    rest(table)
    sheet = sheet_of(table)
    kinds = {}
    for side in sheet["hexsides"]:
        kinds.setdefault((side["a"], side["b"]), set()).add(side["kind"])
    rivers = [side for side, on in kinds.items() if on == {"river"} and all("30" < hex < "34" for hex in side)]
    assert len(rivers) > 20
    blue = [table.page.evaluate(COLOUR_AT, table.spot(*side)) for side in rivers]
    assert sum(b > r + 40 for r, _, b in blue) > len(rivers) * 0.8  # a name may lie over a few

    def redness(terrain):
        hexes = [hex for hex, cell in table.cells.items() if cell["terrain"] == terrain and "28" < hex < "34"]
        colours = [table.page.evaluate(COLOUR_AT, table.spot(hex)) for hex in hexes[:15]]
        return median(r - g for r, g, _ in colours)

    assert redness("clear") + 10 < redness("desert") < redness("mountain")

    def strength(line):
        hexes = [hex for hex, cell in table.cells.items() if hex.startswith(line) and cell["terrain"] == "clear"]
        colours = [table.page.evaluate(COLOUR_AT, on_screen(table, hex)) for hex in hexes]
        return median(max(colour) - min(colour) for colour in colours)

    wheel(table, "3015", -2)
    last = max(hex for hex, cell in table.cells.items() if not cell["in_play"])[:2]
    assert strength(last) < strength(str(int(last) + 1)) * 0.85


@pytest.mark.parametrize("density", [1, 1.5, 2])
@pytest.mark.soak
def test_the_picture_is_drawn_again_pixel_for_pixel_at_every_zoom(new_page, server, density):
    table = Table(new_page(device_scale_factor=density), server, server.import_game(position("march")))
    scales = []
    for notches in (3, 60, -120):
        wheel(table, "3015", notches)
        scales.append(scale(table))
        assert table.page.evaluate(DENSITY_AT, on_screen(table, "3015")) == pytest.approx(density, rel=1e-3)
    assert scales[2] < scales[0] < 200 < scales[1]


@pytest.mark.usefixtures("bare_ground")
def test_the_wheel_zooms_about_the_pointer(sit):
    table = sit(position("march"))
    before, size = table.spot("3117"), scale(table)
    wheel(table, "3117", 4)
    assert scale(table) > size * 1.5
    assert math.dist(on_screen(table, "3117"), before) < 3


def test_a_drag_pans_and_is_never_a_click(sit, page):
    table = sit(position("march"))
    revision = table.data["revision"]
    x, y = table.spot("2522")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 120, y - 90, steps=4)
    page.mouse.up()
    rest(table)
    assert math.dist(on_screen(table, "2522"), (x - 120, y - 90)) < 2
    page.mouse.down()
    page.mouse.move(x, y, steps=4)
    page.mouse.move(x - 120, y - 90, steps=4)
    page.mouse.up()
    rest(table)
    assert str(table.view()["revision"]) == revision

    with table.acting():  # an unsteady hand still clicks
        page.mouse.down()
        page.mouse.move(x - 118, y - 88)
        page.mouse.up()
    expect(table.counter("IN-INF1")).to_have_attribute("data-selected", "true")


@pytest.mark.usefixtures("bare_ground")
def test_a_pinch_zooms_and_only_a_tap_selects(new_page, server):
    page = new_page(has_touch=True)
    table = Table(page, server, server.import_game(position("march")))
    revision, size, (x, y) = table.data["revision"], scale(table), table.spot("2522")
    touch = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80)):
        fingers = [{"x": x, "y": y, "id": 0}, {"x": x - gap, "y": y, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert scale(table) == pytest.approx(size * 2, rel=0.05)
    assert str(table.view()["revision"]) == revision
    table.counter("IN-INF1").tap()
    expect(table.counter("IN-INF1")).to_have_attribute("data-selected", "true")


@pytest.mark.usefixtures("bare_ground")
def test_keys_and_buttons_pan_and_zoom(sit, page):
    table = sit(position("march"))
    opening = scale(table)
    page.keyboard.press("+")
    assert scale(table) == pytest.approx(opening * 1.5, rel=0.01)
    table.button("Zoom in").click()
    table.button("Zoom out").click()
    assert scale(table) == pytest.approx(opening * 1.5, rel=0.01)
    page.locator(".map").focus()
    x, _ = on_screen(table, "3015")
    page.keyboard.press("Shift+ArrowRight")
    assert on_screen(table, "3015")[0] < x - 100
    page.keyboard.press("0")
    assert scale(table) == pytest.approx(opening, rel=0.01)


@pytest.mark.usefixtures("bare_ground")
def test_a_unit_is_moved_by_keys_alone(sit, page):
    table = sit(position("march"))
    page.locator(".map").focus()
    cursor = page.locator(".map-cursor")
    page.keyboard.press("ArrowUp")
    expect(cursor).to_have_attribute("data-at", "2722")
    with table.acting():
        page.keyboard.press("Enter")
    for key, hex in (("ArrowUp", "282."), ("ArrowUp", "2922"), ("ArrowDown", "282."), ("ArrowDown", "2722")):
        page.keyboard.press(key)
        expect(cursor).to_have_attribute("data-at", re.compile(hex))
    page.keyboard.press("ArrowRight")
    with table.acting():
        page.keyboard.press("Enter")
    assert table.where()["IN-ARM1"] == "2723"


@pytest.mark.usefixtures("bare_ground")
def test_the_pointer_finds_a_bare_hex_right_up_to_its_corners(sit, page):
    table = sit(position("march"))
    wheel(table, "3315", 6)
    heading = table.inspector.get_by_role("heading")
    for across, down, hex in (
        (0, -0.55, "3315"),
        (0.53, 0, "3316"),
        (0.47, 0.26, "3315"),
        (0.45, 0.4, "3216"),
        (-0.47, -0.26, "3315"),
        (-0.1, -0.57, "3415"),
    ):
        page.mouse.move(*on_screen(table, "3315", across, down))
        expect(heading).to_contain_text(hex)


@pytest.mark.usefixtures("bare_ground")
def test_counters_show_their_print_and_stand_in_their_hexes(sit):
    table = sit(position("melee"))
    rest(table)
    counters = [counter for counter in table.view()["position"]["counters"] if counter["hex"]]
    assert any(counter["badge"] for counter in counters)
    for counter in counters:
        drawn = table.counter(counter["id"])
        size = {"division": "XX", "brigade": "X"}[counter["size"]]
        print_ = [size, counter["id"][3:], *map(str, counter["ratings"]), *filter(None, [counter["badge"]])]
        assert drawn.locator(".piece text").all_text_contents() == [*print_, counter["side"][0]]
        box = drawn.bounding_box()
        middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert math.dist(middle, on_screen(table, counter["hex"])) < scale(table) / 10
    expect(table.page.locator('[data-marker="bridge_demolished"]')).to_have_count(1)


@pytest.mark.usefixtures("bare_ground")
def test_a_highlighted_hex_and_the_counter_in_it_can_each_be_clicked(sit, page):
    table = sit(position("assault"))
    table.counter("PA-INF1").click(trial=True)
    with table.acting():
        page.locator('[data-hex="2523"]').click()
    expect(page.locator(".map-battle")).to_have_attribute("data-at", "2523")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", [["IN-INF1", 3]]), ("reduce", [])])
@pytest.mark.usefixtures("bare_ground")
def test_a_counter_glides_along_its_path_unless_motion_is_unwanted(sit, page, motion, glides):
    table = sit(position("march", "unit:IN-INF1"))
    page.emulate_media(reduced_motion=motion)
    page.evaluate(COUNT_GLIDES)
    table.point("2520")
    expect(page.locator('[data-arrow="path"]')).to_be_attached()
    table.choose("2520")
    assert page.evaluate("window.glides") == glides


@pytest.mark.usefixtures("bare_ground")
def test_two_counters_in_a_hex_are_an_offset_stack_with_a_count(sit, page):
    def sharing(game):
        counters = [counter for counter in game.view(None)["position"]["counters"] if counter["hex"]]
        return [one["id"] for one in counters if sum(one["hex"] == other["hex"] for other in counters) > 1]

    game = played_until("melee", sharing)  # a move interrupted while it passes through a friend
    table = sit(game, "human,human")
    table.uncover()
    rest(table)
    stack = [table.counter(id) for id in sharing(game)]
    one, other = (counter.evaluate("centre => centre.getScreenCTM().f") for counter in stack)
    assert 1 < abs(one - other) < stack[0].bounding_box()["height"]
    expect(page.locator(".map-count")).to_have_text("2")
    table.point(stack[0].get_attribute("data-at"))
    for id in sharing(game):
        expect(table.button(f"Select {id}")).to_be_attached()


@pytest.mark.usefixtures("bare_ground")
def test_every_city_is_named_over_the_counters_at_every_zoom(sit, page):
    table = sit(position("melee"))
    cities = {place["name"].upper() for place in sheet_of(table)["places"] if place["kind"] == "city"}
    for notches in (-20, 10, 20):
        wheel(table, "3015", notches)
        expect(page.locator(".map-counters ~ .map-names text")).to_have_count(len(cities))
        assert set(page.locator(".map-names text").all_text_contents()) == cities


def test_the_board_plays_without_its_relief(page, server, expected_errors):
    expected_errors.append("relief")
    page.route("**/pictures/**", lambda route: route.abort())
    table = Table(page, server, server.import_game(position("march")))
    table.move("IN-INF1", "2523")
    assert table.where()["IN-INF1"] == "2523"


@pytest.mark.usefixtures("bare_ground")
def test_the_charts_show_every_cell_and_sign_the_house_values(sit):
    table = sit(position("march"))
    board = table.server.call("GET", f"/api/games/{table.id}/board")
    table.button("Charts").click()
    house = 0
    for chart in board["charts"]:
        cells = [cell for row in chart["head"] + chart["rows"] for cell in row]
        shown = table.dialog.get_by_role("table", name=chart["title"], exact=True).locator("th, td")
        expect(shown).to_have_count(len(cells))
        for cell, text in zip(cells, shown.all_text_contents(), strict=True):
            assert text.rstrip("†°§‡") == cell["text"]
            assert text.endswith("†") == (cell["provenance"] == "house" and cell["text"] != "")
            house += text.endswith("†")
    assert house
    expect(table.dialog.get_by_role("list", name="Legend").first).to_contain_text("† House value")
    expect(table.dialog.locator(".terrain-key b")).to_have_text([entry["name"] for entry in board["terrain"]])
    swatches = table.dialog.locator(".swatch").evaluate_all(
        "all => all.map((s) => s.firstChild.toDataURL() + s.innerHTML)"
    )
    assert len(set(swatches)) == len(board["terrain"])
    for sentence in (*board["house"], *board["sheets"][0]["credits"]):
        expect(table.dialog).to_contain_text(sentence)
