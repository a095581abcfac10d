"""The open table's picture: what is drawn where, how it is moved, and what a click on it means."""

import math
import re
from statistics import median

import pytest
from playwright.sync_api import expect

from tests.browser.open_table import OpenTable, battle, sit_at
from tests.browser.positions import position
from tests.browser.test_map import COLOUR_AT, rest
from tests.ww3.positions import group, stand

IS_SHADED = "(outline, [east, north]) => outline.isPointInFill(new DOMPoint(east, -north))"


def laid(page, server):
    table = OpenTable(page, server, server.import_game(position("painted-table")))
    table.button(re.compile("^Show the whole")).click()
    rest(table)
    return table


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixels_to_a_metre(table):
    rest(table)
    return float(table.page.locator(".tabletop").get_attribute("data-view").split()[2])


def colour(table, east, north, across=400):
    """The median over a square, which no single tree or roof can sway."""
    x, y = table.spot((east, north))
    step = across / 4 * pixels_to_a_metre(table)
    spots = [[x + column * step, y + row * step] for column in range(-2, 3) for row in range(-2, 3)]
    return [
        median(channel) for channel in zip(*table.page.evaluate(f"all => all.map({COLOUR_AT})", spots), strict=True)
    ]


def test_the_ground_and_the_stands_are_drawn_where_they_lie(page, server):
    table = laid(page, server)
    grass, forest, town = (colour(table, *at) for at in [(3300, 2200), (1500, 1000), (4200, 4800)])
    river = colour(table, 2000, 3600, 150)
    assert grass[1] > max(grass[0], grass[2])
    assert sum(forest) < 0.7 * sum(grass)
    assert river[2] > river[1] > river[0]
    assert town[0] > town[1]
    # The forest's eastern side is at 2,100 m.
    assert sum(colour(table, 2020, 600, 100)) < 0.8 * sum(colour(table, 2220, 600, 100))

    assert middle(page.locator('[data-edge="south"]'))[1] > table.spot((3000, 0))[1]
    expect(page.locator('[data-edge="south"]')).to_contain_text("Blue")
    expect(page.locator('[data-edge="north"]')).to_contain_text("Red")

    stand = 250 * pixels_to_a_metre(table)
    base = table.counter("TANK").locator(".stand-base")
    assert math.dist(middle(base), table.spot((4200, 700))) < 1.5
    assert base.bounding_box()["width"] == pytest.approx(stand, rel=0.1)
    nose = middle(table.counter("TANK").locator(".stand-nose"))
    assert math.dist(nose, table.spot((4200 + 125, 700))) < 2
    assert math.dist(middle(page.locator('[data-mark="smoke"] .mark-edge')), table.spot((4400, 2800))) < 1.5

    drawn = table.marked(".tabletop [data-counter]", "counter")
    assert set(drawn) == {"TANK", "CAR", "APC", "SEEN", "HIDDEN"}
    expect(page.locator('[data-wreck="WRECK"]')).to_have_attribute("data-at", "3000,5000")
    badges = "stand => [...stand.querySelectorAll('[class^=badge-]')].map(badge => badge.classList[0].slice(6))"
    assert {id: set(table.counter(id).evaluate(badges)) - {"staff"} for id in drawn} == {
        "TANK": {"hq"},
        "CAR": set(),
        "APC": {"passenger"},
        "SEEN": {"hq", "suppression", "pinned"},
        "HIDDEN": {"dug-in"},
    }
    for id in drawn:
        expect(table.counter(id).locator(".stand-grade")).to_have_text(table.stance(id)["grade"])
    expect(table.counter("SEEN").locator(".badge-suppression")).to_have_text("2")
    expect(table.counter("SEEN")).to_have_attribute("aria-label", re.compile("^Red .*suppression 2, pinned"))


@pytest.mark.usefixtures("bare_ground")
def test_reach_is_shaded_to_the_allowance_and_stops_at_barred_ground(page, server):
    """A wheeled stand moves 1,000 m, and cannot enter a large forest."""
    table = laid(page, server)
    table.select("CAR")
    half, full = (page.locator(f'[data-reach="{level}"] .tabletop-reach') for level in (0, 1))
    for outline, metres in ((half, 500), (full, 1000)):
        for east, north in ((1, 0), (0, 1), (0, -1), (0.707, 0.707)):
            shaded = [
                outline.evaluate(IS_SHADED, [2700 + east * far, 1500 + north * far])
                for far in (metres - 90, metres + 70)
            ]
            assert shaded == [True, False], (metres, east, north)
    hatched = page.locator(".tabletop-barred")
    for place, barred in (([2250, 1500], False), ([1950, 1500], True)):
        assert (hatched.evaluate(IS_SHADED, place), full.evaluate(IS_SHADED, place)) == (barred, not barred)

    table.point((2900, 1900))
    ghost = page.locator('[data-ghost="CAR"] .stand-base')
    assert math.dist(middle(ghost), table.spot((2900, 1900))) < 2
    expect(page.locator(".tabletop-tag.length")).to_have_text(re.compile(r"^4[45]\d m"))
    expect(page.locator('.tabletop [data-sight="SEEN"]:not([data-blocked])')).to_have_count(1)


@pytest.mark.usefixtures("bare_ground")
def test_a_pinned_stand_is_shaded_only_away_from_the_enemy_and_keeps_its_view(page, server):
    blue = group(stand("TANK", "m1a1", (3000, 2000), "pinned"), stand("MATE", "m1", (500, 500)), grade="A")
    table = sit_at(page, server, battle([blue], [group(stand("FOE", "t72", (3000, 3500)))]))
    table.select("TANK")
    full = page.locator('[data-reach="1"] .tabletop-reach')
    assert [full.evaluate(IS_SHADED, [3000, north]) for north in (1500, 2500)] == [True, False]
    table.point((3000, 2500))
    expect(table.tip).to_contain_text("cannot go nearer")
    expect(table.enemy("FOE")).to_contain_text("1,250")


@pytest.mark.usefixtures("bare_ground")
def test_a_replay_shows_who_engaged_whom_though_neither_fired(page, server):
    def unseen(seed):
        blue, red = group(stand("TANK", "m1", (3000, 2000))), group(stand("FOE", "t72", (3000, 3700)))
        game = battle([blue], [red], seed=seed)
        for answer in ("unit:TANK", "fire:FOE:B"):
            game.apply(answer)
        return game if not any(line.tracers for line in game.log("Blue")) else None

    table = sit_at(page, server, next(filter(None, map(unseen, range(100)))), "human,human")
    table.uncover()
    table.hold_replays()
    table.uncover()
    page.get_by_role("tab", name="Log").click()
    table.press("Replay game")
    page.keyboard.press("n")
    expect(page.locator('[data-engaged="TANK,FOE"]')).to_have_count(1)


@pytest.mark.usefixtures("bare_ground")
def test_the_table_pans_and_zooms_by_mouse_fingers_and_keys_without_a_click(new_page, server):
    page = new_page(has_touch=True)
    table = laid(page, server)
    revision, whole = table.data["revision"], pixels_to_a_metre(table)

    x, y = table.spot("CAR")
    page.mouse.move(x, y)
    page.mouse.down(button="right")
    page.mouse.move(x + 60, y - 40, steps=2)
    page.mouse.up(button="right")
    assert table.spot("CAR") == pytest.approx((x + 60, y - 40), abs=1)

    page.mouse.wheel(0, -500)
    expect(table.counter("CAR").locator(".stand-label")).to_contain_text("CAR")
    close = pixels_to_a_metre(table)
    assert close > 1.5 * whole
    assert table.spot("CAR") == pytest.approx((x + 60, y - 40), abs=2)
    metres = int(re.sub(r"\D", "", page.locator(".tabletop-scale span").first.inner_text()))
    assert page.locator(".tabletop-bar").bounding_box()["width"] == pytest.approx(metres * close, abs=1)

    x, y = table.spot("CAR")
    fingers = page.context.new_cdp_session(page)
    for kind, gaps in (("Start", [0]), ("Start", [0, 200]), ("Move", [0, 150]), ("Move", [0, 100]), ("End", [])):
        points = [{"x": x + gap, "y": y, "id": id} for id, gap in enumerate(gaps)]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(table.counter("CAR").locator(".stand-label")).to_have_count(0)
    assert pixels_to_a_metre(table) == pytest.approx(close / 2, rel=0.05)
    assert (table.data["revision"], table.stands("selected")) == (revision, [])

    cursor = page.locator("[data-cursor]")
    page.locator(".tabletop").focus()
    page.keyboard.press("0")
    assert pixels_to_a_metre(table) == pytest.approx(whole)
    visited = set()
    for _ in range(3):
        page.keyboard.press("]")
        visited.add(cursor.get_attribute("data-cursor"))
    assert visited == {"4200,700", "2700,1500", "4700,700"}
    east, north = map(int, cursor.get_attribute("data-cursor").split(","))
    page.keyboard.press("Alt+ArrowUp")
    moved = tuple(map(int, cursor.get_attribute("data-cursor").split(",")))
    assert moved[0] == east
    assert 0 < moved[1] - north < 25
    with table.acting():
        page.keyboard.press("Enter")
    assert [table.at(id) for id in table.stands("selected")] == [(east, north)]
