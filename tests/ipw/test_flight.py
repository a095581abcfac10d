"""12.0 and 12.1: flight, radius and landing."""

import pytest

from tests.ipw.skies import FRONT, ROUGH_FIELDS, SEA, modern, several, sky

# The only way from 1215 runs up line 12 and then west, so that 0901 is 16 hexes off and 0701 is 18.
# 1301 touches it at 1202 alone.
LANE = [f"12{row:02d}" for row in range(15, 1, -1)] + ["1101", "1001", "0901", "0801", "0701", "0601"]


def lane(units, segment="movement", **ground):
    closed = {f"{line:02d}{row:02d}": "neutral" for line in range(1, 16) for row in range(1, 16)}
    open_ = dict.fromkeys([*LANE, "1301", "0310"], "clear") | {"1215": "clear airfield"}
    terrain = {hex: name for name, hex in ground.items()}
    return sky(units, segment, depots="ID depot 1214", ground=closed | open_ | terrain, sides={})


@pytest.mark.rule("ipw", "12.0-a", "12.2-d")
def test_an_aircraft_takes_off_in_movement_and_stays_over_its_target():
    t = sky(f"{FRONT}, I1 hunter 1208, I2 hunter 1208").move("I1", "0808")
    assert (t.at("I1"), t.flies("I1"), t.flies("I2")) == ("0808", True, False)
    assert t.says("12.0-a") == "I1 flies from 1208 to 0808.\n4 of 18 radius points (12.1-a)."
    assert (t.refusal("unit:I1"), "In the air, from 1208" in t.counter("I1")["detail"]) == ("5.0-c", True)


@pytest.mark.rule("ipw", "12.0-a")
def test_aircraft_of_one_base_fly_together_only_where_each_could_go():
    t = sky("I1 hunter 1208, I2 gnat 1208").do("unit:I1")
    assert t.refusal("hex:0108+I2") == "12.1-a"
    t.do("hex:0208+I2")
    assert [(t.at(unit), t.flies(unit)) for unit in ("I1", "I2")] == [("0208", True)] * 2


@pytest.mark.rule("ipw", "12.0-b")
def test_both_sides_must_land_and_the_phasing_side_lands_first():
    t = sky("I1 hunter 0808 from:1210, P1 sabre 0908 from:0510", "landing")
    assert (t.asks, t.refusal("end"), t.refusal("unit:P1")) == (("India", "landing"), "12.0-b", "12.0-b")
    assert (t.do("default").asks, t.flies("P1")) == (("Pakistan", "landing"), True)
    t.do("default")
    assert [(t.at(unit), t.flies(unit)) for unit in ("I1", "P1")] == [("1210", False), ("0510", False)]
    assert "P1 flies from 0908 and lands at 0510" in t.says("12.0-b")


@pytest.mark.rule("ipw", "12.0-b")
def test_aircraft_land_in_every_impulse_and_may_fly_again():
    t = sky("I1 hunter 1208", doctrine={"India": 2}).move("I1", "0808").do("end", 1, 1, "default")
    assert (t.seen()["stage"], t.at("I1")) == ("Impulse 2", "1208")
    assert t.move("I1", "0708").flies("I1")


@pytest.mark.rule("ipw", "12.0-c")
def test_a_transfer_lands_at_once_rolls_nothing_and_is_the_whole_move():
    t = sky("I1 gnat 1215")
    assert t.with_unit("I1").refusal("base:1215") == "12.0-c"
    t.transfer("I1", "1205")
    assert (t.at("I1"), t.flies("I1"), t.refusal("unit:I1")) == ("1205", False, "5.0-c")
    assert t.says("12.0-c") == "I1 flies from 1215 and lands at 1205.\n10 of 10 radius points (12.1-a)."
    assert t.do("end").game.decision.side != "chance"


@pytest.mark.rule("ipw", "12.0-d")
def test_an_aircraft_may_land_at_another_base():
    t = sky("I1 gnat 0808 from:1208, I2 gnat 0808 from:1208", "landing").do("unit:I1", "base:1210", "default")
    assert (t.at("I1"), t.at("I2")) == ("1210", "1208")
    assert "lands at 1210" in t.says("12.0-d")


@pytest.mark.rule("ipw", "12.0-d")
def test_by_default_an_aircraft_whose_base_is_full_takes_the_nearest_with_room():
    t = sky(f"I1 gnat 1209 from:1208, {several('I2 I3', 'gnat 1208')}", "landing")
    assert t.prompt["choices"][0]["note"] == "I1 goes to 1210."
    assert (t.do("default").at("I1"), t.health("I1", "I2")) == ("1210", "effective effective")


@pytest.mark.rule("ipw", "12.0-d")
def test_by_default_an_aircraft_gives_way_to_one_that_has_no_other_base():
    units = "I1 gnat 1208, I2 hunter 1108 from:1208, I3 gnat 0208 from:1210"
    t = sky(units, "landing", interdicted=["1205", "1210"]).do("default")
    assert (t.at("I2"), t.at("I3"), t.health("I1", "I2", "I3")) == ("1306", "1208", "effective effective effective")


@pytest.mark.rule("ipw", "12.1-a")
def test_a_radius_of_18_is_18_hexes_out_and_18_back():
    t = lane("I1 hunter 1215").do("unit:I1")
    assert t.refusal("hex:0601") == "12.1-a"
    assert t.reason("hex:0601") == "0601 is 19 radius points away, and I1 has 18"
    t.do("hex:0701", "end", 1, 1)
    assert (t.at("I1"), t.health("I1")) == ("1215", "effective")
    assert "18 of 18 radius points" in t.says("12.0-b")


@pytest.mark.rule("ipw", "12.1-a", "12.1-d", "12.1-e")
def test_a_mountain_and_a_hex_beside_air_defence_cut_a_radius_of_18_to_16_hexes():
    t = lane("I1 hunter 1215, P1 ad_1 1301", mountain="1210").do("unit:I1")
    assert t.hexes & {*LANE} == {*LANE[:17]}
    assert t.do("hex:0901").says("12.0-a").splitlines()[1:] == [
        "18 of 18 radius points (12.1-a).",
        "Extra is paid for 1 hex of mountain or glacier (12.1-d).",
        "Extra is paid for 1 hex at or beside enemy air defence (12.1-e).",
    ]


@pytest.mark.rule("ipw", "12.1-a")
def test_radius_limits_transfers_and_the_flight_home():
    assert sky("I1 gnat 1205").do("unit:I1").refusal("base:1415") == "12.1-a"
    t = sky("I1 gnat 0209 from:1208", "landing").do("unit:I1")
    assert (t.bases, t.refusal("base:1306")) == ({"1205", "1208", "1210"}, "12.1-a")


@pytest.mark.rule("ipw", "12.1-b")
def test_an_aircraft_with_no_working_base_in_reach_is_lost():
    t = lane("I1 hunter 0601 from:1215, I2 hunter 0701 from:1215", "landing")
    assert (t.health("I1", "I2"), t.scores) == ("eliminated effective", (0, 2))
    assert "can reach no working base" in t.says("12.1-b")
    assert lane("I1 hunter 1213 from:1215, P1 inf_bde 1215", "landing").health("I1") == "eliminated"


@pytest.mark.rule("ipw", "12.1-c")
def test_unlimited_range_counts_nothing_out_or_back():
    t = lane("S1 su_bomber 1215, P1 ad_1 1301", mountain="1210").move("S1", "0601")
    assert t.says("12.0-a") == "S1 flies from 1215 to 0601.\nIts range is unlimited (12.1-c)."
    assert t.do("end", 1, 1, "default").at("S1") == "1215"


@pytest.mark.rule("ipw", "12.1-d")
def test_only_mountain_and_glacier_cost_two():
    t = sky("I1 hunter 1205, I2 hunter 1215, I3 hunter 1414")
    costs = [t.cost("I1", hex) for hex in ("1005", "1004", "1006", "0706")] + [t.cost("I2", "1315")]
    assert costs == [2, 3, 3, 5, 1]
    assert t.cost("I3", "1413") == 1


@pytest.mark.rule("ipw", "12.1-e")
@pytest.mark.parametrize("state", ["", "broken"])
def test_the_hex_of_enemy_air_defence_and_those_beside_it_cost_two(state):
    t = sky(f"I1 hunter 1215, P1 ad_1 1210 {state}")
    assert [t.cost("I1", hex) for hex in ("1212", "1211", "1210")] == [3, 5, 7]


@pytest.mark.rule("ipw", "12.1-e")
def test_air_defence_just_beyond_the_radius_still_shortens_it():
    assert sky("I1 gnat 1215, P1 ad_1 1204").do("unit:I1").refusal("hex:1205") == "12.1-a"


@pytest.mark.rule("ipw", "12.1-e")
def test_friendly_air_defence_costs_nothing_and_a_guarded_mountain_is_still_two():
    assert sky("I1 hunter 1215, I2 ad_1 1210").cost("I1", "1210") == 5
    assert sky("I1 hunter 1205, P1 ad_1 0903").cost("I1", "1004") == 3


@pytest.mark.rule("ipw", "12.1-f")
def test_a_neutral_country_is_neither_entered_nor_crossed():
    t = lane("I1 canberra 1215, S1 su_bomber 1215")
    assert (t.cost("I1", "0701"), t.with_unit("I1").hexes) == (18, {*LANE, "1301"})
    assert [t.with_unit("I1").refusal(f"hex:{hex}") for hex in ("1115", "0310")] == ["12.1-f"] * 2
    assert [t.with_unit("S1").refusal(f"hex:{hex}") for hex in ("1115", "0310")] == ["12.1-f"] * 2


@pytest.mark.rule("ipw", "12.1-g")
def test_other_enemy_units_and_their_zones_cost_nothing():
    t = lane("I1 hunter 1215, P1 arm_div 1210, P2 heli_lift 1207, P3 inf_div 1301")
    assert (t.cost("I1", "1210"), t.cost("I1", "0701")) == (5, 18)


@pytest.mark.rule("ipw", "SCN-a")
def test_while_the_war_is_confined_aircraft_and_missiles_keep_out_of_the_enemys_country():
    units = "I1 mirage2000 1208, I2 missile_90 0908, P8 inf_div 0808, P9 inf_div 1002"
    t = modern(units, kashmir_only_until=1)
    assert (t.with_unit("I1").refusal("hex:0808"), min(t.with_unit("I1").hexes)) == ("SCN-a", "0901")
    assert t.do("end").refusal("hex:0808") == "SCN-a"
    assert "0808" in modern(units, "strike", kashmir_only_until=1, turn=2).hexes


def test_the_land_game_has_no_aircraft_and_no_air_segments():
    t = sky(f"{FRONT}, I1 hunter 1208, P1 sabre 0508", options={"air": False})
    assert {counter["id"] for counter in t.seen()["counters"]} == {"I9", "P9", "ID", "PD"}
    assert t.seen()["phases"] == ["Reinforcement", "Movement", "Reaction", "Land Combat", "Logistics"]


@pytest.mark.rule("ipw", "12.0-b", "12.0-d")
def test_only_an_aircraft_with_a_choice_of_bases_is_offered_one_the_nearest_with_room_first():
    units = f"I1 gnat 0208 from:1208, I2 gnat 1209 from:1208, I3 hunter 1301 from:1205, {several('I4 I5', 'gnat 1210')}"
    t = sky(units, "landing", interdicted=["1205", "1306", "1215"], destroyed=["1210", *ROUGH_FIELDS.values()])
    assert t.options == ["default", "unit:I3"]  # it alone reaches Central India too
    said = {"unit:I1": "12.0-b 0208 only one base", "unit:I4": "12.0-b 1210 not one of", "hex:1301": "12.0-b answer"}
    assert t.unexplained(said) == {}
    t = sky(f"I1 gnat 1209 from:1208, {several('I4 I5', 'gnat 1210')}, I6 gnat 1208", "landing").do("unit:I1")
    assert (t.options[:2], t.options[-1]) == (["base:1208", "base:1306"], "base:1210")


@pytest.mark.rule("ipw", "12.0-b", "12.0-d", "12.2-h")
@pytest.mark.parametrize(
    ("units", "closed", "bases"),
    [
        ("I1 gnat 1209 from:1215, I2 gnat 1209 from:1215", [], ["1215", "1215"]),
        ("I1 gnat 1206 from:1210, I2 gnat 1206 from:1210, I3 gnat 1210", [], ["1210", "1205"]),
        ("I1 gnat 1206 from:1210, I2 gnat 1211 from:1210", ["1210"], ["1205", "1208"]),
        ("I1 gnat 1202 from:1215, I2 hunter 1202 from:1215", [], ["1205", "1215"]),
        ("I1 hunter 1408 from:central_india, I2 gnat 1407 from:central_india", [], ["Central India", "1306"]),
        (f"{several('I1 I2', 'gnat 0208 from:1208')}, I3 gnat 1208", ["1205", "1210"], ["1208", "1208"]),
    ],
)
def test_by_default_each_goes_home_if_it_can_or_to_the_nearest_room_and_overstacks_only_if_it_must(
    units, closed, bases
):
    t = sky(units, "landing", interdicted=closed)
    while t.flies("I1"):
        t.do("default")
    assert [t.at("I1"), t.at("I2")] == bases


@pytest.mark.rule("ipw", "12.1-a", "12.1-d", "12.1-e", "12.4-d")
def test_a_flight_that_is_too_far_is_told_what_makes_it_dear():
    t = lane("I1 hunter 1215, P1 ad_1 1301", mountain="1210").do("unit:I1")
    assert t.blame("hex:0801") == "12.1-a 0801"
    assert t.reason("hex:0801").split(". ") == [
        "0801 is 19 radius points away, and I1 has 18",
        "Extra is paid for 1 hex of mountain or glacier (12.1-d)",
        "Extra is paid for 1 hex at or beside enemy air defence (12.1-e)",
    ]
    t = sky("I1 hunter central_india, P1 ad_1 1310").move("I1", "1310")
    assert t.says("12.0-a").splitlines()[1:] == [
        "14 of 18 radius points (12.1-a).",
        "Extra is paid for 2 hexes at or beside enemy air defence (12.1-e).",
        "The Central India box is 10 radius points from its map edge (12.4-d).",
    ]


@pytest.mark.rule("ipw", "12.1-e", "12.1-d")
def test_a_detour_costs_no_extra_and_air_defence_that_is_off_the_map_none():
    assert len(lane("I1 hunter 1215").move("I1", "0701").says("12.0-a").splitlines()) == 2
    t = sky("I1 hunter 1205, P1 ad_1 eliminated").move("I1", "1004")
    assert t.says("12.0-a").splitlines()[2:] == ["Extra is paid for 1 hex of mountain or glacier (12.1-d)."]


@pytest.mark.rule("ipw", "12.0-a", "5.0-c")
def test_only_free_aircraft_of_the_same_base_go_along_and_each_once():
    t = sky("I1 hunter 1208, I2 gnat 1208, I3 gnat 1210, I4 inf_div 1208, I5 gnat 1208 complete").do("unit:I1")
    for along in ("I3", "I4", "I5", "I1", "NOBODY", "I2+I3"):
        assert t.unexplained({f"hex:1008+{along}": "12.0-a cannot go along"}) == {}
    assert (t.refusal("hex:1008+I2+I2"), t.refusal("hex:0101+I3")) == ("12.0-a", "12.1-f")
    assert (t.do("base:1205+I2").at("I2"), t.refusal("unit:I2")) == ("1205", "5.0-c")


@pytest.mark.rule("ipw", "12.0-a", "12.0-b")
def test_a_flight_is_never_made_unasked_and_an_aircraft_that_has_landed_may_be_sent_back_where_it_was():
    t = sky(f"{FRONT}, P1 sabre 0508", "reaction").do("unit:P1")
    assert (t.options, t.flies("P1")) == (["hex:0808"], False)
    t = sky("I1 gnat 1208 from:1210", "landing").do("unit:I1")
    assert (t.blame("base:0508"), t.do("base:1208").flies("I1")) == ("12.2-f 0508", False)


@pytest.mark.rule("ipw", "SCN-a")
def test_unlimited_range_keeps_out_of_the_enemys_country_too():
    t = sky("S1 su_bomber 1208", kashmir_only_until=1).do("unit:S1")
    assert ({hex for hex in t.hexes if hex < "09"} <= {*SEA}, t.blame("hex:0808")) == (True, "SCN-a 0808")
