"""A whole turn on the open table by touch alone and by keys alone, a move on a phone, and the table without colour."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible, small_targets
from tests.browser.hands import PHONE, TABLET, Fingers, Keys
from tests.browser.open_table import ON_SCREEN, battle, near, sit_at
from tests.ww3.positions import group, stand

pytestmark = pytest.mark.usefixtures("bare_ground")

SHAPE = """stand => [...stand.querySelectorAll("*")].map((part) => {
    const { display, strokeDasharray, rx } = getComputedStyle(part);
    return display === "none" ? "" : `${part.getAttribute("d")} ${strokeDasharray} ${rx}`;
}).join()"""


def encounter(**file):
    """TANK has a shot at FOE. SCOUT and MATE are far enough from it to march, and GUN is off the table."""
    blue = [stand("TANK", "m1a1", (3000, 2200)), stand("SCOUT", "m1", (2000, 1000)), stand("MATE", "m1", (2400, 1000))]
    red = [stand("FOE", "t72", (3000, 3650), "moved"), stand("REAR", "t72", (5500, 5800))]
    return battle([group(*blue, stand("GUN", "m_bar"), grade="B")], [group(*red)], **file)


def undeployed():
    blue = [stand("A", "m1"), stand("APC", "m113"), stand("FOOT", "rg")]
    return battle([{"stands": blue}], [{"stands": [stand("FOE", "t72")]}], phase=None)


class TableFingers(Fingers):
    def spot(self, place):
        place = self.table.at(place) if isinstance(place, str) else place
        for _ in range(10):
            self.page.wait_for_selector(".tabletop:not([data-moving])")
            at = self.page.evaluate(ON_SCREEN, list(place))
            if at["clear"]:
                return at["x"], at["y"]
            stage = self.page.locator(".stage").bounding_box()
            middle = min(stage["width"], 672) / 2, stage["y"] + stage["height"] / 2
            self.drag(middle, [max(-150, min(150, to - at[axis])) for to, axis in zip(middle, "xy", strict=True)])
        raise AssertionError(f"Dragging did not bring {place} into view")

    def preview(self, place, words):
        revision = self.table.data["revision"]
        self.tap_hex(place)
        expect(self.table.offers).to_contain_text(words)
        assert self.table.data["revision"] == revision

    def choose(self, place):
        self.preview(place, "Tap again")
        with self.table.acting():
            self.tap_hex(place)


def ends_the_turn(t, hands):
    while t.data["seat"] == "Blue":
        hands.end_phase()
    assert t.view()["position"]["phasing"] == "Red"


def test_a_turn_is_played_by_touch_alone_on_a_tablet(new_page, server):
    page = new_page(**TABLET)
    t = sit_at(page, server, encounter(phase="march"), "human,human")
    fingers = TableFingers(t)
    fingers.select("SCOUT")
    fingers.choose((1200, 1000))
    assert near(t.at("SCOUT"), (1200, 1000))

    fingers.select("MATE")
    before, revision = t.at("MATE"), t.data["revision"]
    fingers.pinch(fingers.spot("MATE"), 0.9)
    fingers.drag(fingers.spot("MATE"), (0, -60))
    expect(t.offers).to_contain_text("Tap again")
    assert (t.at("MATE"), t.data["revision"]) == (before, revision)
    fingers.tap("Go back")

    goal = before[0], before[1] + 400
    fingers.tap("Facing")
    fingers.preview(goal, "Tap where it is to face")
    fingers.preview((goal[0] + 600, goal[1]), "Tap again")
    fingers.tap("Turn left")
    t.settle()
    assert not small_targets(page)
    fingers.press(t.offers.locator(".primary"))
    assert near(t.at("MATE"), goal)
    assert abs(t.facing("MATE") - 75) <= 2

    fingers.select("TANK")
    fingers.preview("FOE", "Option B")
    expect(t.chances).to_contain_text("27.5%")
    assert_accessible(page, ".table, .offers")
    fingers.select("FOE")
    assert "TANK takes option B" in t.log()
    ends_the_turn(t, fingers)


@pytest.mark.soak
def test_a_finger_deploys_and_moves_on_a_phone(new_page, server):
    page = new_page(**PHONE)
    t = sit_at(page, server, undeployed())
    fingers = TableFingers(t)
    fingers.tap_hex("A")
    goal = t.at("A")[0] + 700, t.at("A")[1]
    fingers.choose(goal)
    assert near(t.at("A"), goal)

    t = sit_at(page, server, encounter())
    fingers = TableFingers(t)
    fingers.select("TANK")
    fingers.preview("FOE", "kills 27.5%")
    table, menu = page.locator(".stage").bounding_box(), t.offers.bounding_box()
    assert table["height"] > 330 and menu["y"] >= table["y"] + table["height"] - 1
    assert not small_targets(page)
    fingers.press(t.offers.locator(".primary"))
    assert "TANK takes option B" in t.log()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_deployment_and_a_turn_are_played_by_keys_alone_and_spoken(page, server):
    t = sit_at(page, server, undeployed())
    keys, spoken = Keys(t), page.get_by_role("region", name="Under the cursor")
    east, north = t.at("A")
    keys.type("]")
    expect(spoken).to_contain_text(re.compile("Blue M1 A.*Select"))
    keys.type("Enter", *["ArrowRight"] * 5, ".")
    expect(spoken).to_contain_text(f"{east + 625} east, {north} north. Deploy here. Facing 15 degrees")
    keys.act("Enter")
    assert (t.at("A"), t.facing("A")) == ((east + 625, north), 15)
    keys.type("Escape")
    keys.act("Enter")
    assert t.data.get("prompt") != "deploy"

    t = sit_at(page, server, encounter(phase="march"), "human,human")
    keys = Keys(t)
    while t.stands("selected") != ["SCOUT"]:
        keys.act("n")
    keys.type(*["ArrowLeft"] * 4)
    keys.act("Enter")
    assert t.at("SCOUT") == (1500, 1000)

    keys.act("n")
    assert t.stands("selected") == ["TANK"]
    keys.type("2", "]")
    expect(spoken).to_contain_text(re.compile("Red T64/T72 FOE.*Option D.*kills [0-9]"))
    keys.act("Enter")
    expect(page.get_by_role("region", name="Latest events")).to_contain_text("TANK takes option D")
    t.asks("move")
    keys.answer("stay")

    keys.act("n")
    (turned,) = t.stands("selected")
    facing = t.facing(turned)
    keys.type(",", ",")
    keys.act("Enter")
    assert t.facing(turned) == (facing - 30) % 360
    ends_the_turn(t, keys)


def test_sides_states_and_highlights_differ_in_shape_and_nothing_glides_under_reduced_motion(page, server):
    blue = [stand(id, "m1", (x, 1000)) for id, x in (("HQ", 500), ("A", 2000), ("B", 2400), ("C", 2800))]
    red = [stand("BOSS", "m1", (500, 5800)), stand("FOE", "m1", (2400, 4800))]
    t = sit_at(page, server, battle([group(*blue)], [group(*red)], phase="march"), "human,human")

    def shapes(*ids):
        return [t.counter(id).evaluate(SHAPE) for id in ids]

    seen = shapes("FOE", "A")  # an enemy, and a stand that can act
    t.select("A")
    t.click("C")
    expect(t.counter("C")).not_to_have_attribute("data-linked", "true")
    seen += shapes("A", "B", "C")  # selected, linked, and free to be linked
    t.choose((2000, 1500))
    assert page.evaluate("document.getAnimations().length") == 0
    t.end_phase()
    t.select("A")
    t.answer("rest")
    seen += shapes("A")  # finished
    assert len(set(seen)) == len(seen)


def test_the_army_builder_is_worked_by_touch_on_a_phone(new_page, server):
    page = new_page(**PHONE)
    page.goto(f"{server.url}/#/army/ww3")
    page.get_by_role("button", name="Soviet tank").tap()
    page.get_by_role("button", name="One less T64/T72").tap()
    points = page.get_by_role("status", name="Points")
    expect(points).to_contain_text("1 to put right")
    expect(points).to_be_in_viewport()
    page.get_by_role("searchbox").fill("T-72")
    assert not small_targets(page)
    assert_accessible(page)
    page.get_by_role("button", name="Design your own…").tap()
    assert not small_targets(page)
    assert_accessible(page, "dialog")


@pytest.mark.soak
def test_a_second_tap_confirms_the_place_on_the_table_after_a_pan(new_page, server):
    t = sit_at(new_page(**TABLET), server, encounter(phase="march"), "human,human")
    fingers, goal = TableFingers(t), (1200, 1000)
    fingers.select("SCOUT")
    fingers.preview(goal, "Tap again")
    fingers.drag((400, 400), (70, 0))
    with t.acting():
        t.tap(goal)
    assert near(t.at("SCOUT"), goal)
