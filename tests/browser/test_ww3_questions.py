"""The open table's other questions: those before play, those of the air, and those in the enemy's turn."""

import json
import re

import pytest
from playwright.sync_api import expect

import wartable
from tests.browser.open_table import battle, near, sit_at
from tests.ww3.positions import group, stand

pytestmark = pytest.mark.usefixtures("bare_ground")


def first_that_asks(kind, make, *answers):
    """The position under the first seed whose dice bring this question."""
    for seed in range(100):
        game = make(seed)
        for answer in answers:
            game.apply(answer)
        if game.decision.kind == kind:
            return game
    raise AssertionError(f"No seed leads to {kind}")


def patches(t):
    return t.server.call("GET", f"/api/games/{t.id}/board")["tabletop"]["patches"]


def test_the_climate_the_edges_and_the_first_move_are_chosen(page, server):
    game = wartable.new_game("ww3", "pick-up", 1)
    tanks = {"name": "Tanks", "grade": "C", "hq": "m1", "stands": [["m1", 3], ["m113", 3], ["rg", 6]]}
    for zone in ("cold", "desert"):
        game.apply("army:" + json.dumps({"name": f"Army of the {zone}", "zone": zone, "groups": [tanks]}))
    t = sit_at(page, server, game, "human,human")
    for answer in ("zone:cold", "accept", "edge:north", "first:Red"):
        t.uncover()
        chooser = t.data["seat"]
        t.answer(answer)
    t.uncover()
    t.asks("deploy")
    assert t.data["seat"] == "Red"
    assert "in the cold zone" in t.log()
    expect(page.locator('[data-edge="north"]')).to_contain_text(chooser)
    expect(page.get_by_role("region", name="Red", exact=True)).to_contain_text("Army of the desert")


def test_the_terrain_is_rerolled_and_edited(page, server):
    game = wartable.new_game("ww3", "crossroads", 1, {"terrain": "Blue"})
    while game.state.layout.features:
        game.apply("remove:0")
    t, place = sit_at(page, server, game), (1500, 1500)
    t.tool("Wood")
    t.choose(place)
    (wood,) = patches(t)
    assert near(wood["centre"], place)

    expect(page.locator(".battlefield")).to_have_attribute("data-outdated", "false")
    t.click(place)
    with t.acting():
        t.card.get_by_label("Width").fill("300")
        t.card.get_by_label("Width").blur()
    expect(t.card.get_by_label("Width")).to_have_value("300")
    expect(page.locator(".battlefield")).to_have_attribute("data-outdated", "false")
    with t.acting():
        t.drag(place, (place[0] + 80, place[1]))
    (moved,) = patches(t)
    assert moved["width"] == 300
    assert near(moved["centre"], (place[0] + 80, place[1]))
    t.press("Remove it")
    assert not patches(t)
    t.answer("reroll")
    assert patches(t)
    expect(t.dice).to_contain_text("terrain-d")
    t.answer("accept")
    assert t.data.get("prompt") != "terrain"


def test_an_army_deploys_by_dragging_and_lays_its_works(page, server):
    stands = [stand("A", "m1"), stand("B", "m1"), stand("APC", "m113"), stand("FOOT", "rg"), stand("AA", "vulcan")]
    works = {"dug_in": 1, "obstacles": 1}
    game = battle([{"stands": stands}], [{"stands": [stand("FOE", "t72")]}], works=works, phase=None, defender="Blue")
    t = sit_at(page, server, game)
    t.carry("A", (600, 600))
    t.click("B")
    t.choose((1200, 600))
    t.click("A")
    t.click("B", holding="Shift")
    t.carry("A", (600, 1200))
    assert near(t.at("B"), (1200, 1200), 40)
    page.keyboard.press("Escape")
    t.drag("A", (600, 3500))
    expect(t.refusal).to_contain_text("within 2,000 m")

    t.carry("FOOT", "APC")
    assert t.stance("APC")["passenger"] == "FOOT"
    t.click("APC")
    t.press(re.compile("^Dismount"))
    assert near(t.at("FOOT"), t.at("APC"), 400)
    t.click("AA")
    t.press("Keep off the table")
    expect(page.get_by_role("region", name="Blue's off-table zone").get_by_role("button")).to_have_count(1)

    def obstacle():
        return t.view()["position"]["field"]["marks"][0]

    page.keyboard.press("Escape")
    laid = obstacle()
    with t.acting():
        t.drag(laid["centre"], (5000, 2600))
    t.click((5000, 2600))
    t.press(re.compile("^Make it"))
    assert near(obstacle()["centre"], (5000, 2600))
    assert obstacle()["kind"] != laid["kind"]

    page.locator("[data-ends-phase]").click()
    expect(t.dialog).to_contain_text("paid to dig in 1 more stand")
    t.button("Go back").click()
    t.click("A")
    t.answer("dig:A")
    assert t.stance("A")["dug_in"]


def test_flights_go_on_station_fight_and_raid_from_a_chosen_point(page, server):
    blue = group(stand("HQ", "m1", (3000, 1500)), stand("JET", "as"), stand("CAS", "cas"))
    red = group(stand("FOE", "t72", (3000, 4500), "moved"), stand("MIG", "ewac", None, "station"))
    t = sit_at(page, server, battle([blue], [red], phase="air"))
    t.select("JET")
    t.answer("station")
    if t.data["prompt"] == "air":
        t.select("JET")
    t.point("MIG")
    expect(t.chances).to_contain_text("MIG")
    t.choose("MIG")
    assert re.search("JET .*MIG", t.log())
    if t.data["prompt"] == "air":
        t.end_phase()

    t.asks("raid")
    t.select("CAS")
    t.click("FOE")
    t.click((3000, 5500))
    expect(t.refusal).to_be_visible()
    t.choose((3400, 3500))
    east, north = map(int, re.search(r"CAS .*\((\d+), (\d+)\)", t.log()).groups())
    assert near((east, north), (3400, 3500))


def test_a_new_hq_is_named_and_a_broken_stand_is_halted(page, server):
    headless = group(
        stand("HQ", "m1", (500, 500), "destroyed"), stand("A", "m1", (1500, 4000)), stand("B", "m1", (2000, 4000))
    )
    broken = group(stand("RUN", "m1", (4000, 3900)), broken=True)
    blue = [headless, broken, group(stand("C", "m1", (3000, 4000)))]
    t = sit_at(page, server, battle(blue, [group(stand("FOE", "t72", (3000, 5800)))], phase="command"))
    t.asks("hq")
    t.select("B")
    assert t.stance("B")["hq"]
    if t.data["prompt"] == "march":
        t.end_phase()
    expect(page.locator('[data-group="B2"]')).to_contain_text("broken")
    t.select("RUN")
    t.answer("halt")
    assert re.search("RUN .*halt", t.log())


def under_fire(seed):
    blue = group(stand("MICV", "m2", (3000, 2000), "moved"), stand("FAR", "m1", (500, 500)))
    red = group(stand("FOE", "bmp2", (3000, 3000), "moved"), stand("REAR", "t72", (5500, 5800)))
    return battle([blue], [red], {"orders": "ask"}, seed, phasing="Red")


def test_a_stand_that_is_told_to_ask_asks_whether_to_fire_and_where_to_fall_back(page, server):
    def to_the_retreat(seed):
        game = under_fire(seed)
        for answer in ("unit:FOE", "fire:MICV:B"):
            game.apply(answer)
        asked, trial = [], game.clone()
        while trial.decision.kind in ("shoot", "reply"):
            asked.append(trial.decision.kind)
            trial.apply(trial.decision.options[0].id)
        return (
            game
            if asked == ["shoot", "reply"] and (trial.decision.kind, trial.decision.side) == ("retreat", "Blue")
            else None
        )

    t = sit_at(page, server, next(filter(None, map(to_the_retreat, range(200)))), "human,human")
    for kind in ("shoot", "reply"):
        t.uncover()
        t.asks(kind)
        expect(t.chances).to_be_visible()
        t.answer("shoot:")
    t.uncover()
    t.asks("retreat")
    t.choose((2000, 1000))
    assert near(t.at("MICV"), (2646, 1646))  # 500 m to the south-west


def test_the_defenders_of_a_raid_are_picked_on_the_table(page, server):
    def raided(seed):
        blue = group(
            stand("HQ", "m1", (3000, 2000), "moved"),
            stand("AA", "vulcan", (2500, 2200)),
            stand("BB", "vulcan", (3500, 2200)),
        )
        red = group(stand("FOE", "t72", (3000, 5500)), stand("CAS", "cas"))
        return battle([blue], [red], {"orders": "ask"}, seed, phasing="Red", phase="raid")

    t = sit_at(page, server, first_that_asks("defend", raided, "unit:CAS", "raid:HQ"))
    t.point("BB")
    expect(t.chances).to_contain_text("Vulcan BB")
    t.select("BB")
    assert "Vulcan BB" in t.log()
    assert "Vulcan AA" not in t.log()
