"""Setting the armies up."""

import json
from itertools import combinations
from math import dist

import pytest

import wartable
from tests.ww3.grounds import army, points, tabletop, undeployed
from tests.ww3.positions import Table, feature, scenario

MIXED = ("m1", "m113", "rg", "vulcan", "m109", "mlrs", "heli1", "cas", "mortars", "hawk")
TANK, BUS, FOOT, AAA, GUNS, ROCKETS, HELICOPTER, FLIGHT, MORTARS, SAM = (f"B1-{n:02d}" for n in range(1, 11))


@pytest.mark.rule("ww3", "deploy-a")
@pytest.mark.parametrize(
    ("south", "blue", "red"), [("Blue", (2000, 2001), (4000, 3999)), ("Red", (4000, 3999), (2000, 2001))]
)
def test_stands_deploy_within_2000_metres_of_their_own_edge(south, blue, red):
    t = undeployed(south=south)
    for id, other, (inside, outside) in (("B1-01", "R1-01", blue), ("R1-01", "B1-01", red)):
        assert t.refusal(f"place:500,{outside}+{id}") == t.refusal(f"place:500,{inside}+{other}") == "deploy-a"
        assert (t.do(f"place:500,{inside}@45+{id}").at(id), t.stance(id)["facing"]) == ((500, inside), 45)
        assert f"{id} at (500, {inside})" in t.says("deploy-a")
        t.do("end")
    assert t.when == (1, "Blue", "Command")


@pytest.mark.rule("ww3", "deploy-a", "house-c")
def test_stands_that_are_placed_together_keep_their_places_and_each_must_be_legal():
    t = undeployed(army("m1", "m1", "saxon"), features=[feature("wood", (500, 500), 600, 600)])
    t.do("place:5000,500+B1-01", "place:5000,900+B1-02")
    assert t.refusal("place:1000,1601+B1-01+B1-02") == "deploy-a"
    assert (t.refusal("place:5000,1149+B1-03"), t.refusal("place:500,500+B1-03")) == ("house-c", "terrain-m")
    assert t.do("place:5000,900+B1-01+B1-02").at("B1-02") == (5000, 1300)


@pytest.mark.rule("ww3", "deploy-b", "deploy-c")
def test_aircraft_helicopters_and_artillery_begin_in_the_zone_behind_the_edge():
    t = undeployed(army(*MIXED))
    for id in (GUNS, ROCKETS, HELICOPTER, FLIGHT):
        assert (t.at(id), t.refusal(f"place:500,500+{id}")) == ("Off table", "deploy-b")
    assert all(t.refusal(f"reserve:{id}") == "deploy-b" for id in (TANK, FOOT, MORTARS))
    assert t.do(f"reserve:{AAA}", f"reserve:{SAM}").at(SAM) == "Off table"
    assert t.do(f"place:500,500+{AAA}").at(AAA) == (500, 500)
    said = [line.text for line in t.do("end").lines("deploy-a")]
    assert "Blue has deployed, with 5 off the table (deploy-b), up to 30,000 m to the rear (deploy-c)." in said


@pytest.mark.rule("ww3", "deploy-b")
def test_a_helicopter_may_come_on_by_a_tactical_move():
    t = undeployed(army("m1", "heli1")).pass_to("Blue", "Tactical moves").do("unit:B1-02")
    assert (t.refusal("move:500,500"), t.refusal("move:500,0;500,4001")) == ("deploy-b", "move-c")
    assert (t.do("move:500,0;500,4000").at("B1-02"), points(t)) == ((500, 4000), 1)


@pytest.mark.rule("ww3", "vehicles-b")
def test_foot_deploy_in_a_carrier_or_out_of_it():
    t = undeployed(army(*MIXED))
    assert (t.at(FOOT), t.stance(BUS)["passenger"]) == ("Carried", FOOT)
    assert t.refusal(f"board:{MORTARS}:{BUS}") == t.refusal(f"board:{MORTARS}:{TANK}") == "vehicles-b"
    t.do(f"place:500,500+{FOOT}", f"board:{MORTARS}:{BUS}")
    assert (t.at(FOOT), "carrier" in t.stance(FOOT), t.stance(BUS)["passenger"]) == ((500, 500), False, MORTARS)


@pytest.mark.rule("ww3", "deploy-a", "house-c")
@pytest.mark.parametrize("zone", ["tropical", "temperate"])
def test_the_first_line_up_is_one_that_a_player_could_have_made(zone):
    sides = {"blue": {"stock": {"su_air_defence": 1, "uk_mech": 1}}, "red": {"stock": {"eg_infantry": 2}}}
    t = scenario({"zone": zone, "terrain_seed": 3, "optional": ["jungle", "river"], **sides})
    for side in ("Blue", "Red"):
        placed = {c["id"]: c["stance"]["at"] for c in t.seen()["counters"] if c["side"] == side and not c["box"]}
        assert len(placed) >= 16 and all(t.offers(f"place:{x},{y}+{id}") for id, (x, y) in placed.items())
        assert min(round(dist(a, b)) for a, b in combinations(placed.values(), 2)) >= 250
        t.do("end")


@pytest.mark.rule("ww3", "area-a")
def test_groups_of_mortars_have_their_share_of_the_table():
    t = Table(wartable.new_game("ww3", "pick-up", 1, {"points": 500}, dice="manual"))
    groups = [{"name": "", "grade": "D", "hq": type, "stands": [[type, 12]]} for type in ("rg", *["mortars"] * 3)]
    t.do(f"army:{json.dumps({'groups': groups})}", f"army:{json.dumps({'groups': groups[:1]})}")
    assert tabletop(t).width == 12_000


def test_a_stand_with_no_room_in_its_zone_is_put_just_in_front_of_it():
    t = undeployed(army("m1", "rg"), width=3000, features=[feature("SFH", (1500, 1100), 3000, 2200)])
    assert 2200 < t.at("B1-01")[1] < 2300 and t.at("B1-02")[1] <= 2000


@pytest.mark.rule("ww3", "army-c")
@pytest.mark.parametrize(("hq", "answer"), [("vulcan", "reserve:B1-01"), ("mortars", "board:B1-01:B1-02")])
def test_the_hq_of_a_group_on_the_ground_deploys_there(hq, answer):
    assert undeployed(army(hq, "heli_transport")).refusal(answer) == "army-c"


@pytest.mark.rule("ww3", "deploy-b")
def test_a_helicopter_of_the_northern_side_comes_on_from_the_north():
    t = undeployed(army("m1", "heli1"), south="Red").pass_to("Blue", "Tactical moves").do("unit:B1-02")
    assert t.refusal("move:500,0;500,900") == "deploy-b"
    assert t.do("move:500,6000;500,5000").at("B1-02") == (500, 5000)


@pytest.mark.rule("ww3", "house-c")
def test_a_deployment_names_stands_and_a_point_of_the_table():
    t = undeployed(army(*MIXED))
    nonsense = ("place:500,500", "place:500,500+nobody", "dig:", f"board:{FOOT}", f"dig:{TANK}:{BUS}", "wait")
    assert {t.refusal(answer) for answer in nonsense} == {"deploy-a"}
    assert {t.refusal(f"place:{at}+{TANK}") for at in ("here", "6001,500", "500,-1", "500,500;900,500")} == {"house-c"}
    t.do(f"place:500,500@90+{TANK}", f"reserve:{AAA}")
    assert t.refusal(f"place:900,500+{TANK}+{AAA}") == "deploy-a"
    assert t.do(f"place:900,500+{TANK}").stance(TANK)["facing"] == 90
    assert t.do(f"place:1500,500+{SAM}").reason(f"place:1500,500+{TANK}").endswith("B1-10 is standing there.")
    assert t.do(f"place:1000,600+{TANK}+{SAM}").at(SAM) == (1600, 600)


@pytest.mark.rule("ww3", "deploy-b", "army-c", "vehicles-b")
def test_foot_begin_off_the_table_only_in_a_helicopter_and_the_hq_never():
    flak = {"name": "Flak", "price_class": "APC", "weapons": ["AAA"], "mobility": "fast", "features": ["carries"]}
    t = undeployed(army("rg", "rg", "heli_transport", "Flak", designs=[flak]))
    hq, foot, helicopter, bus = (f"B1-0{n}" for n in (1, 2, 3, 4))
    assert t.do(f"place:500,500+{foot}").refusal(f"board:{hq}:{helicopter}") == "army-c"
    assert t.do(f"board:{hq}:{bus}").refusal(f"reserve:{bus}") == "deploy-b"
    t.do(f"place:900,500+{hq}", f"reserve:{bus}")
    assert t.refusal(f"reserve:{bus}") == t.refusal(f"board:{foot}:{bus}") == "deploy-b"
    t.do(f"place:1300,500+{bus}", f"board:{foot}:{bus}", f"board:{foot}:{helicopter}")
    assert [each.passenger for each in t.game.state.stands[2:4]] == [1, None]
    assert t.says("vehicles-b").endswith(f"{foot} in {helicopter}.")
