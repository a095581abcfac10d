"""Moving, marching and firing on the open table, by mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.open_table import battle, near, sit_at
from tests.ww3.positions import feature, group, stand

pytestmark = pytest.mark.usefixtures("bare_ground")

FAR_OFF = [group(stand("FOE", "t72", (5500, 5800)))]


def duel(**file):
    """A halted grade B M1A1 and a grade C T72 that has moved, front to front at 1,200 m."""
    blue = group(stand("TANK", "m1a1", (3000, 2000)), stand("MATE", "m1a1", (1000, 500)), grade="B")
    red = group(stand("FOE", "t72", (3000, 3450), "moved"), stand("HID", "t72", (4600, 3600)))
    return battle([blue], [red], features=[feature("wood", (3900, 2900), 500, 500)], **file)


def test_a_stand_is_moved_by_click_drag_waypoint_and_facing(page, server):
    tanks = [stand(id, "m1", (x, 1000)) for id, x in (("A", 1000), ("B", 2500), ("C", 4000), ("D", 5000))]
    t = sit_at(page, server, battle([group(*tanks)], FAR_OFF))
    expect(page.locator(".roster")).to_contain_text("4 can still act")

    t.select("A")
    t.point((1000, 3000))
    expect(t.tip).to_contain_text(re.compile("Move 1,250 m.*Option A: 1 CP, 2 TP.*beyond its move"))
    t.choose((1000, 3000))
    assert near(t.at("A"), (1000, 2250))

    t.carry("B", (2500, 1800))
    assert near(t.at("B"), (2500, 1800))

    t.select("D")
    t.select("C")
    t.click((4000, 1600), holding="Shift")
    t.tool("Facing")
    t.click((3500, 1600))
    expect(t.tip).to_contain_text("Click where it is to face")
    t.choose((2900, 1600))
    assert near(t.at("C"), (3500, 1600))
    assert abs(t.facing("C") - 270) <= 2
    assert re.search(r"M1 C .*moves 1,(09|10|11)\d m", t.log())  # 600 north and 500 west, not the diagonal

    t.select("D")
    t.tool("Facing")
    with t.acting():
        t.drag("D", (5600, 1000))
    assert t.at("D") == (5000, 1000)
    assert abs(t.facing("D") - 90) <= 2
    t.press("Undo all")
    assert [t.at(id) for id in "ABCD"] == [tank["at"] for tank in tanks]


def test_the_chances_are_shown_before_a_shot_and_its_option_is_chosen(page, server):
    t = sit_at(page, server, duel())
    t.select("TANK")
    expect(t.enemy("HID")).to_contain_text("Blocked: the wood")
    t.point("FOE")
    # 535 in 1944 and 5 in 216, worked by hand from the rulebook's tables.
    expect(t.chances.get_by_role("row", name="Destroys").get_by_role("cell")).to_have_text(["27.5%", "2.3%"])
    page.keyboard.press("d")
    expect(t.card.locator(".working").first).to_contain_text(re.compile("Score needed 3.*effect-a"))

    t.click("HID")
    expect(t.refusal).to_contain_text("The range is 2,013 m")
    t.point("FOE")
    expect(t.tip.locator(".cost")).to_have_text(["Option B: 1 CP, 2 TP"])
    t.tool("Fire, then move")
    t.point("FOE")
    expect(t.tip.locator(".cost")).to_have_text(["Option D: 1 CP, 3 TP"])
    t.choose("FOE")
    t.asks("move")
    expect(t.dice).to_contain_text("Initiative")
    t.choose((2000, 2000))
    assert near(t.at("TANK"), (2500, 2000))  # half of 1,000 m

    page.get_by_role("tab", name="Log").click()
    page.locator(".log-line.combat .log-text").click()
    expect(t.inspector).to_contain_text("M1A1/2 TANK")
    page.locator(".log-line.combat").get_by_role("button", name="tactical-i").click()
    expect(t.dialog).to_contain_text("tactical-i")


def test_a_shot_that_must_wait_is_told_from_one_that_can_be_made(page, server):
    """With 3 TP a stand can fire after half a move, but not after more."""
    blue = group(stand("TANK", "m1", (3000, 1300)), stand("MATE", "m1", (500, 500)), grade="B")
    t = sit_at(page, server, battle([blue], [group(stand("FOE", "t72", (3000, 3450), "moved"))]))
    t.select("TANK")
    expect(t.enemy("FOE")).to_contain_text("Out of range")
    t.point((3000, 1850))
    expect(t.tip).to_contain_text("makes it option C")
    expect(page.locator(".tabletop-tag.good")).to_have_text(re.compile(r"^[\d.]+%$"))
    expect(t.enemies).not_to_contain_text("No shot from here now")
    t.point((3000, 2300))
    expect(t.enemies).to_contain_text("No shot from here now")
    expect(page.locator(".tabletop-tag.bad")).to_have_text(re.compile("% later$"))


@pytest.mark.soak
def test_a_move_becomes_option_c_or_is_left_by_clicking_the_next_stand(page, server):
    t = sit_at(page, server, duel())
    t.carry("TANK", (2700, 2300))
    t.asks("shot")
    t.select("MATE")
    assert t.view()["prompt"]["counter"] == "MATE"

    t.press("Undo all")
    t.carry("TANK", (2700, 2300))
    t.point("FOE")
    expect(t.tip).to_contain_text("Option C")
    t.choose("FOE")
    assert "option C" in t.log()


def test_a_click_waits_for_the_preview_of_its_own_point(page, server):
    t = sit_at(page, server, battle([group(stand("A", "m1", (3000, 2000)), stand("B", "m1", (500, 500)))], FAR_OFF))
    t.select("A")
    t.point((3800, 2000))
    waiting = []
    page.route("**/preview*", lambda route: waiting.append(route))
    with t.acting():
        page.mouse.move(*t.spot((3000, 2800)), steps=6)
        t.click((2200, 2000))
        page.wait_for_timeout(200)
        assert len(waiting) == 1
        assert t.at("A") == (3000, 2000)
        page.unroute("**/preview*")
    assert near(t.at("A"), (2200, 2000))


@pytest.mark.soak
def test_a_group_marches_with_one_drag_and_its_link_can_be_changed(page, server):
    tanks = [stand(id, "m1", (x, 500)) for id, x in (("A", 1000), ("B", 1400), ("C", 1800))]
    t = sit_at(page, server, battle([group(*tanks), group(stand("D", "m1", (4000, 500)))], FAR_OFF, phase="march"))
    t.carry("A", (1000, 3500))
    assert near(t.at("A"), (1000, 3500))
    assert near(t.at("B"), (1000, 3100), 200)
    assert near(t.at("C"), (1000, 2700), 350)

    t.press("Undo all")
    t.select("A")
    t.tool("In formation")
    t.tool("Box")
    t.drag((700, 900), (1200, 200))
    expect(t.card).to_contain_text("It marches alone")
    t.click("B")
    t.choose((1000, 2500))
    assert near(t.at("B"), (1400, 2500))
    assert t.at("C") == (1800, 500)
    expect(page.locator('[data-group="B1"] .points')).to_have_text("9 CP")


@pytest.mark.soak
def test_foot_ride_guns_fire_from_the_zone_and_unspent_points_are_asked_about(page, server):
    carriers = [stand("APC", "m113", (1000, 1000)), stand("FOOT", "rg", (1250, 1000))]
    carriers += [stand("MICV", "m2", (3000, 1000)), stand("RIDER", "rg", carrier="MICV")]
    guns = group(stand("EYE", "m1", (4500, 3000)), stand("GUN", "m_bar"), stand("SMOKE", "m_bar"))
    red = [group(stand("FOE", "t72", (4500, 5000), "moved"), stand("REAR", "t72", (500, 5800)))]
    t = sit_at(page, server, battle([group(*carriers), guns], red, optional=["smoke"]))

    t.select("APC")
    t.click("FOOT")
    expect(t.offers).to_contain_text("Select Rifle group FOOT instead")
    t.answer("load:FOOT")
    assert t.stance("APC")["passenger"] == "FOOT"
    t.select("MICV")
    t.tool("Unload")
    t.choose((3000, 1600))
    assert near(t.at("RIDER"), (3000, 1250))

    t.click("GUN")
    expect(t.dialog).to_contain_text("10 command points")
    with t.acting():
        t.confirm_if_asked()
    assert t.view()["prompt"]["counter"] == "GUN"
    expect(page.get_by_role("table", name="Targets").get_by_role("rowheader")).to_have_text(["T64/T72 FOE"])
    t.choose("FOE")
    assert re.search("GUN .*FOE", t.log())
    t.select("SMOKE")
    t.tool("Smoke")
    t.choose((4000, 3600))
    (smoke,) = t.view()["position"]["field"]["marks"]
    assert near(smoke["centre"], (4000, 3600))

    page.keyboard.press("e")
    expect(t.dialog).to_contain_text("10 command points could still be spent")


def test_the_ruler_the_look_and_standing_orders_leave_the_selection_alone(page, server):
    t = sit_at(page, server, duel())
    t.select("TANK")
    t.tool("Ruler")
    t.card.get_by_role("combobox").select_option(label="15 mm models")
    t.drag("TANK", "FOE")
    # Three inches to 250 m.
    expect(t.card.get_by_role("status")).to_have_text("1,450 m · 17.4 inRange, base to base: 1,200 m · 14.4 in")

    t.tool("Look")
    t.click("HID")
    expect(t.enemy("TANK")).to_contain_text("Blocked: the wood")
    t.point((4700, 2000))
    expect(t.enemy("TANK")).to_have_class("good")
    page.keyboard.press("Escape")

    t.point("FOE")
    page.keyboard.press(" ")
    expect(t.offers).to_be_visible()
    page.keyboard.press("Escape")
    t.page.mouse.move(*t.spot("TANK"))
    t.inspector.get_by_label("Orders for").select_option("The army")
    with t.acting():
        t.inspector.get_by_label("When fired on").select_option("Hold fire")
    assert [t.stance(id)["orders"] for id in ("TANK", "MATE")] == [["hold", "auto"]] * 2
    assert t.view()["prompt"]["counter"] == "TANK"
