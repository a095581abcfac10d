"""12.2 to 12.4: airfields, air stacking and the holding boxes."""

import pytest

from tests.ipw.skies import BOTH_MAPS, FRONT, modern, several, sky

INDIAN_FIELDS = {"1205", "1208", "1210", "1215", "1306", "1315", "1413", "1414", "1415"}
PAKISTANI_FIELDS = {"0508", "0510", "0515"}
FLEET = "U0 us_task_force 0214"


@pytest.mark.rule("ipw", "12.2-a")
def test_the_bases_are_airfields_two_boxes_and_the_task_force():
    t = sky("S1 su_bomber 0808 from:ussr", "landing").do("unit:S1")
    assert t.bases == {*INDIAN_FIELDS, "central_india", "ussr"}
    assert (t.refusal("base:1209"), t.refusal("box:eliminated")) == ("12.2-a", "12.2-a")
    t = sky(f"{FLEET}, U1 us_naval_attack 0808 from:0508", "landing").do("unit:U1")
    assert t.bases == {*PAKISTANI_FIELDS, "5th_fleet"}


@pytest.mark.rule("ipw", "12.2-b")
def test_airfields_and_boxes_take_every_kind_of_aircraft():
    units = f"{FLEET}, U1 us_naval_attack 5th_fleet, U2 us_b52 far_east, U3 us_f4 far_east"
    t = sky(units, phasing="Pakistan").transfer("U1", "0508").transfer("U2", "0508").transfer("U3", "0510")
    assert [t.at(unit) for unit in ("U1", "U2", "U3")] == ["0508", "0508", "0510"]
    t = modern("R1 ru_bomber_90 1208, I1 mirage2000 1208, I2 jaguar 1210")
    assert all("central_india" in t.with_unit(unit).bases for unit in ("R1", "I1", "I2"))


@pytest.mark.rule("ipw", "12.2-c", "12.2-f")
def test_from_a_foreign_airfield_that_no_friend_holds_an_aircraft_can_only_get_away():
    t = sky("I1 hunter 0510, I2 inf_bde 0510")
    assert "0808" in t.with_unit("I1").hexes
    t.move("I2", "0610").do("unit:I1")
    assert (t.hexes, t.refusal("hex:0808")) == (set(), "12.2-c")
    assert t.do("base:1210").at("I1") == "1210"


@pytest.mark.rule("ipw", "12.2-c")
def test_an_interception_needs_a_working_base():
    t = sky(f"{FRONT}, P1 sabre 1205, P2 sabre 0508, P3 sabre 0510", "reaction", interdicted=["0510"])
    assert (t.refusal("unit:P1"), t.refusal("unit:P3"), t.offers("unit:P2")) == ("12.2-f", "12.2-k", True)


@pytest.mark.rule("ipw", "12.2-d")
def test_an_aircraft_over_an_airfield_neither_fills_it_nor_is_caught_on_it():
    t = sky(f"{FRONT}, {several('I1 I2', 'gnat 1208')}, I3 gnat 1210").move("I3", "1208").do("end", 1, 1)
    assert (t.health("I1", "I2", "I3"), t.flies("I3")) == ("effective effective effective", True)
    t = sky("I1 inf_div 0608, P1 sabre 0508 from:0508, P2 sabre 0508").move("I1", "0508")
    assert t.health("P1", "P2") == "effective eliminated"
    t = sky("I1 jaguar 0508 from:1208, P1 sabre 0508 from:0508, P2 sabre 0508", "strike").hit("0508", "strike", 6)
    assert t.health("P1", "P2") == "effective broken"


@pytest.mark.rule("ipw", "12.2-e")
def test_a_home_airfield_works_beside_the_enemy_but_not_under_him():
    t = sky("I1 hunter 1215, P1 inf_div 1210, P2 inf_div 1207").do("unit:I1")
    assert (t.refusal("base:1210"), "1208" in t.bases) == ("12.2-e", True)


@pytest.mark.rule("ipw", "12.2-f")
def test_a_foreign_airfield_works_while_any_friendly_land_unit_holds_it():
    t = sky("I1 hunter 1208, M1 guerrilla 0510 broken").do("unit:I1")
    assert (t.bases & PAKISTANI_FIELDS, t.refusal("base:0508")) == ({"0510"}, "12.2-f")


@pytest.mark.rule("ipw", "12.2-g", "12.2-m")
@pytest.mark.parametrize(
    ("marker", "rule"), [("interdicted", "12.2-k"), ("destroyed", "12.2-g"), ("contaminated", "12.2-g")]
)
def test_a_marked_airfield_takes_no_aircraft_but_is_flown_over_as_usual(marker, rule):
    t = sky("I1 hunter 1215", **{marker: ["1210"]})
    assert (t.with_unit("I1").refusal("base:1210"), marker in t.with_unit("I1").reason("base:1210")) == (rule, True)
    assert (t.cost("I1", "1210"), t.cost("I1", "1209")) == (5, 6)


@pytest.mark.rule("ipw", "12.2-h")
def test_a_third_aircraft_on_an_airfield_breaks_them_all_as_the_segment_ends():
    t = sky(f"{FRONT}, I1 gnat 1208 broken, I2 gnat 1210, I3 gnat 1210").transfer("I2", "1208")
    assert t.copy().do("end").health("I1", "I2") == "broken effective"
    assert t.transfer("I3", "1208").health("I2", "I3") == "effective effective"
    assert t.do("end").health("I1", "I2", "I3") == "broken broken broken"
    assert any("3 aircraft parked at 1208, and the limit is 2" in line.text for line in t.lines("12.2-h"))


@pytest.mark.rule("ipw", "12.2-i")
@pytest.mark.parametrize(
    ("ids", "rest"),
    [
        ("I1 I2 I3 I4 I5", "gnat central_india"),
        ("S1 S2 S3 S4 S5", "su_fighter ussr"),
        ("U1 U2 U3 U4 U5", "us_naval_attack 5th_fleet"),
    ],
)
def test_boxes_and_the_task_force_hold_any_number(ids, rest):
    t = sky(f"{FRONT}, {FLEET}, {several(ids, rest)}").move("I9", "0907").do("end")
    assert t.health(*ids.split()).split() == ["effective"] * 5


@pytest.mark.rule("ipw", "12.2-j")
@pytest.mark.parametrize(("make", "goal"), [("arm_div", "0508"), ("arm_div", "0506"), ("heli_lift", "0506")])
def test_a_land_unit_that_enters_or_passes_through_destroys_parked_aircraft(make, goal):
    t = sky(f"I1 {make} 0509, P1 sabre 0508, P2 sabre 0508 broken, P3 sabre 0510").move("I1", goal)
    assert (t.health("P1", "P2", "P3"), t.scores) == ("eliminated eliminated effective", (4, 0))
    assert "overrun on the ground" in t.says("12.2-j")


@pytest.mark.rule("ipw", "12.2-j")
def test_an_advance_and_a_retreat_overrun_aircraft_too():
    t = sky("I1 arm_div 0608, P9 inf_bde_weak 0508, P1 sabre 0508", "combat").attack("0508", die=5)
    assert (t.health("P9", "P1"), t.do("advance").health("P1")) == ("eliminated effective", "eliminated")
    t = sky("I9 arm_div 1206, P9 inf_bde_weak 1207, I1 gnat 1208", "combat").attack("1207", die=2)
    assert t.do("hex:1208").health("I1") == "eliminated"


@pytest.mark.rule("ipw", "12.2-k")
def test_interdiction_stops_take_off_and_landing_until_it_is_lifted():
    t = sky("I1 gnat 1208, I2 gnat 1210", interdicted=["1208"])
    assert t.refusal("unit:I1") == "12.2-k"
    t.move("I2", "0908").do("end", 1, 1)
    assert t.with_unit("I2").refusal("base:1208") == "12.2-k"
    assert t.pass_to("India", "Logistics").do("default").pass_to("India", "Movement").offers("unit:I1")


@pytest.mark.rule("ipw", "12.2-l")
@pytest.mark.parametrize(("die", "fate"), [(5, "broken"), (6, "eliminated")])
def test_target_destroyed_eliminates_the_aircraft_parked_there(die, fate):
    t = sky(f"{several('I1 I2', 'canberra 0508 from:1208')}, P1 sabre 0508, P2 sabre 0508 from:0508", "strike")
    assert t.hit("0508", "strike", die).health("P1", "P2") == f"{fate} effective"
    assert die == 5 or "ruined airfield" in t.says("12.2-l")


@pytest.mark.rule("ipw", "12.2-l")
def test_contamination_alone_eliminates_the_aircraft_parked_there():
    files = {"standoff.csv": "roll,from_1,special\n1,-,C"}
    t = modern("I1 mirage2000 0508 from:1208, P1 f16 0508", "strike", files=files).hit("0508", "special:I1", 1)
    assert (t.health("P1"), t.markers("target_destroyed")) == ("eliminated", [])


@pytest.mark.rule("ipw", "12.2-n")
def test_parked_aircraft_add_nothing_to_either_side_of_a_battle():
    t = sky("I9 inf_div 0509, P9 inf_bde 0508, P1 b57 0508", "combat")
    assert t.attack("0508").totals == (4, 2)
    t = sky("I9 inf_div 1208, I1 canberra 1208, P9 inf_bde 1207", "combat").do("hex:1207")
    assert (t.refusal("unit:I1"), t.do("attack", 1).totals) == ("12.2-n", (4, 2))


@pytest.mark.rule("ipw", "12.2-o")
def test_parked_aircraft_survive_a_strike_on_their_maintenance_level():
    t = sky("I1 canberra 0508 from:1208, P1 sabre 0508, P2 sabre 0508 broken", "strike").hit("0508", "strike", 5)
    assert "maintenance as their survival: P1 and P2" in t.says("12.2-o")
    assert t.copy().do(3, 4).health("P1", "P2") == "effective eliminated"
    assert t.do(4, 3).health("P1", "P2") == "broken broken"


@pytest.mark.rule("ipw", "12.2-o")
def test_stand_off_fire_hits_an_airfield_and_its_aircraft():
    t = modern("I1 mirage2000 0808 from:1208, P1 f16 0508", "strike").hit("0508", "standoff:I1", 6)
    assert (t.health("P1"), t.markers("interdiction")) == ("broken", ["0508"])


@pytest.mark.rule("ipw", "12.2-p", "12.4-b")
def test_a_box_is_never_a_target():
    units = f"{FRONT}, U1 us_b52_90 1508 from:far_east, I1 jaguar central_india"
    t = modern(units, "strike", phasing="Pakistan")
    assert (t.refusal("box:central_india"), t.refusal("unit:I1")) == ("12.2-p", "12.2-p")
    assert t.do("end").refusal("box:central_india") == "12.2-p"


@pytest.mark.rule("ipw", "12.3-a", "12.3-b")
def test_ten_aircraft_and_a_garrison_can_share_an_airfield_hex():
    ours, theirs = several("I1 I2 I3 I4", "gnat 0508 from:1208"), several("P1 P2 P3", "sabre 0508 from:0510")
    t = sky(f"{ours}, {theirs}, P4 sabre 0510, {several('P5 P6', 'sabre 0508')}, P9 inf_div 0508", "reaction")
    t.move("P4", "0508").do("end")
    there = [counter for counter in t.seen()["counters"] if counter["hex"] == "0508"]
    assert (len(there), any(counter["reduced"] for counter in there), t.asks) == (11, False, ("chance", "14.1-b"))


@pytest.mark.rule("ipw", "12.3-b", "12.3-c", "12.3-d")
def test_a_fifth_aircraft_breaks_all_five_and_its_owner_sends_one_home():
    over = f"{several('I1 I2 I3', 'hunter 0808 from:1205')}, I4 hunter 0808 from:1205 broken"
    t = sky(f"{over}, I5 hunter 1208, I6 hunter 0807 from:1208").move("I5", "0808").do("end")
    assert t.health("I1", "I2", "I3", "I4", "I5", "I6").split() == ["broken"] * 5 + ["effective"]
    assert "5 aircraft over 0808, and the limit is 4" in t.lines("12.3-c")[0].text
    assert (t.asks, t.refusal("unit:I6")) == (("India", "excess"), "12.3-d")
    t.do("unit:I2", "base:1210")
    assert (t.at("I2"), t.flies("I2"), t.flies("I5"), t.asks) == ("1210", False, True, ("chance", "14.2-f"))


@pytest.mark.rule("ipw", "12.3-c", "12.3-d")
def test_excess_interceptors_go_home_too_and_break_a_base_that_they_overfill():
    over = several("P1 P2 P3 P4", "sabre 0808 from:0515")
    t = sky(f"{FRONT}, {over}, P5 sabre 0508, {several('P6 P7', 'sabre 0510')}", "reaction")
    t.move("P5", "0808").do("end", "unit:P1", "base:0510")
    assert t.health("P1", "P5", "P6", "P7") == "broken broken broken broken"


@pytest.mark.rule("ipw", "12.3-d")
def test_excess_with_no_base_in_reach_is_lost():
    t = sky(f"{several('I1 I2 I3 I4 I5 I6', 'gnat 0108 from:1208')}, I7 gnat 1208").do("end", "unit:I1")
    assert (t.health("I1", "I2"), t.asks) == ("eliminated broken", ("India", "excess"))


@pytest.mark.rule("ipw", "12.3-e")
def test_enemy_aircraft_overhead_pin_a_bases_interceptors_to_its_hex():
    t = sky(f"{FRONT}, I1 hunter 0508 from:1208, P1 sabre 0508, P2 sabre 0510", "reaction")
    assert (t.with_unit("P1").hexes, t.with_unit("P2").hexes) == ({"0508"}, {"0508", "0808"})
    assert t.with_unit("P1").refusal("hex:0808") == "12.3-e"
    assert t.move("P1", "0508").flies("P1")


@pytest.mark.rule("ipw", "12.3-e")
def test_a_friend_overhead_pins_nobody():
    assert sky(f"{FRONT}, P1 sabre 0508, P2 sabre 0508 from:0510", "reaction").with_unit("P1").hexes == {"0808"}


@pytest.mark.rule("ipw", "12.4-a")
def test_only_unlimited_range_flies_a_mission_from_the_far_east_and_back():
    t = sky("U1 us_b52 far_east, U2 us_f4 far_east, U3 us_f4 0508", phasing="Pakistan")
    assert (t.with_unit("U2").hexes, t.with_unit("U2").refusal("hex:0908")) == (set(), "12.4-a")
    t.move("U1", "0908").move("U3", "0908").do("end", 1, 1)
    assert t.with_unit("U3").refusal("box:far_east") == "12.4-a"
    assert t.do("default").at("U1") == "Far East"


@pytest.mark.rule("ipw", "12.4-a")
def test_from_the_other_boxes_unlimited_range_reaches_everywhere_and_the_rest_need_the_radius():
    t = sky("S1 su_bomber ussr, S2 su_bomber central_india, I1 gnat central_india")
    assert [len(t.with_unit(unit).hexes) for unit in ("S1", "S2", "I1")] == [224, 224, 15]


@pytest.mark.rule("ipw", "12.4-b")
def test_no_aircraft_enters_an_enemy_box():
    t = sky(f"{FLEET}, P1 b57 0508, U1 us_b52 0508", phasing="Pakistan")
    refusals = [t.with_unit(unit).refusal(f"box:{box}") for unit in ("P1", "U1") for box in ("central_india", "ussr")]
    t = sky(f"{FLEET}, S1 su_bomber 1208").do("unit:S1")
    assert [*refusals, t.refusal("box:far_east"), t.refusal("box:5th_fleet")] == ["12.4-b"] * 6


@pytest.mark.rule("ipw", "12.4-c")
def test_central_india_bases_indian_and_soviet_aircraft_whatever_holds_the_edge():
    t = sky("I1 hunter 1208, S1 su_fighter 1208, I2 hunter central_india, P1 inf_div 1508")
    t.transfer("I1", "central_india").transfer("S1", "central_india").move("I2", "1508")
    assert [t.at(unit) for unit in ("I1", "S1", "I2")] == ["Central India", "Central India", "1508"]


@pytest.mark.rule("ipw", "12.4-d")
def test_central_india_is_ten_points_from_either_linking_edge():
    t = sky("I1 mystere central_india, I2 mystere 1306, I3 mystere 1208, I4 mystere 5204", maps=BOTH_MAPS)
    assert {hex[:2] for hex in t.with_unit("I1").hexes} == {"13", "14", "15", "51", "52", "53"}
    assert ["central_india" in t.with_unit(unit).bases for unit in ("I2", "I3", "I4")] == [True, False, True]
    assert "13 radius points away, and I3 has 12" in t.with_unit("I3").reason("box:central_india")
    assert "10 radius points from its map edge (12.4-d)" in t.move("I1", "1508").says("12.0-a")


@pytest.mark.rule("ipw", "12.4-e")
def test_only_unlimited_range_flies_straight_between_the_maps():
    t = sky("S1 su_bomber 1208, I1 canberra 1306, I2 canberra 5204", maps=BOTH_MAPS)
    assert (t.with_unit("I1").refusal("hex:5104"), t.with_unit("I2").refusal("base:1306")) == ("12.4-e", "12.4-e")
    assert (t.copy().transfer("S1", "5204").at("S1"), t.move("S1", "5604").at("S1")) == ("5204", "5604")


@pytest.mark.rule("ipw", "12.4-f")
def test_the_ussr_box_is_for_soviet_and_russian_aircraft_alone():
    t = sky("I1 canberra 1205, I2 canberra central_india, S1 su_fighter 1205")
    assert [t.with_unit(unit).refusal("box:ussr") for unit in ("I1", "I2")] == ["12.4-f"] * 2
    assert t.transfer("S1", "ussr").at("S1") == modern("R1 ru_su27 1205").transfer("R1", "ussr").at("R1") == "USSR"


@pytest.mark.rule("ipw", "12.4-g")
def test_a_flight_between_the_ussr_and_central_india_needs_no_radius_and_goes_no_further():
    t = sky("S1 su_fighter ussr, S2 su_fighter central_india")
    assert "1515" not in t.with_unit("S1").hexes
    t.transfer("S1", "central_india").transfer("S2", "ussr")
    assert (t.at("S1"), t.at("S2"), t.refusal("unit:S1")) == ("Central India", "USSR", "5.0-c")
    assert t.says("12.4-g") == "S2 flies from Central India and lands in USSR."


@pytest.mark.rule("ipw", "12.4-h")
def test_the_ussr_is_ten_points_from_the_west_maps_north_edge():
    t = sky("S1 su_fighter ussr, S2 su_fighter 1205, S3 su_fighter 1306")
    assert {hex for hex in t.with_unit("S1").hexes if hex[:2] == "12"} == {"1201", "1202", "1203", "1204", "1205"}
    assert ["ussr" in t.with_unit(unit).bases for unit in ("S2", "S3")] == [True, False]
    assert "10 radius points from its map edge (12.4-h)" in t.transfer("S2", "ussr").says("12.0-c")


@pytest.mark.rule("ipw", "12.4-h")
def test_the_east_map_is_linked_with_the_ussr_only_by_a_mission_of_unlimited_range():
    t = modern("R1 ru_su27 ussr, R2 ru_su27 5204, R3 ru_bomber_90 5204, R4 ru_bomber_90 ussr", maps=BOTH_MAPS)
    assert t.with_unit("R1").refusal("hex:5201") == "12.4-h"
    assert [t.with_unit(unit).refusal("box:ussr") for unit in ("R2", "R3")] == ["12.4-h"] * 2
    assert t.move("R4", "5604").pass_to("India", "Landing").do("default").at("R4") == "USSR"


@pytest.mark.rule("ipw", "12.4-i")
def test_from_the_far_east_aircraft_deploy_to_any_working_base_and_naval_ones_to_the_task_force():
    units = f"{FLEET}, U1 us_f4 far_east, U2 us_naval_fighter far_east, P9 inf_div 1215, P1 sabre 0508"
    t = sky(units, phasing="Pakistan", maps=BOTH_MAPS, interdicted=["0510"])
    assert t.with_unit("U1").bases == {"0508", "0515", "1215", "5604"}
    assert t.with_unit("U2").bases == {"0508", "0515", "1215", "5604", "5th_fleet"}
    assert t.with_unit("P1").refusal("box:far_east") == "12.4-i"
    assert t.transfer("U1", "5604").says("12.4-i") == "U1 flies from Far East and lands at 5604."


@pytest.mark.rule("ipw", "12.4-i")
def test_with_no_working_base_an_aircraft_stays_in_the_far_east():
    t = sky("U1 us_f4 far_east, P9 inf_div 0808", phasing="Pakistan", destroyed=sorted(PAKISTANI_FIELDS))
    assert t.refusal("unit:U1") == "12.4-i"


@pytest.mark.rule("ipw", "12.2-h", "12.3-b")
def test_each_side_and_each_hex_is_counted_apart_and_a_full_one_breaks_nothing():
    parked = f"{several('I1 I2', 'gnat 1208')}, {several('I3 I4', 'gnat 1210')}, P1 sabre 1210"
    flying = f"{several('I5 I6 I7 I8', 'hunter 0808 from:1205')}, {several('M1 M2', 'inf_bde 1002')}"
    t = sky(f"{parked}, {flying}, {several('I10 I11', 'hunter 0807 from:1215')}").do("end")
    assert not any(counter["reduced"] for counter in t.seen()["counters"])


@pytest.mark.rule("ipw", "12.2-h", "12.3-c", "12.3-d")
def test_overstacking_breaks_only_its_own_hex_and_is_told_once():
    t = sky(f"{several('I1 I2 I3', 'gnat 1208')}, I4 gnat 1210, {FRONT}").move("I9", "0907").do("end", "end")
    assert (t.health("I1", "I4"), [line.text[:9] for line in t.lines("12.2-h")].count("There are")) == (
        "broken effective",
        1,
    )
    t = sky(several("I1 I2 I3 I4 I5", "hunter 0808 from:1205"))
    assert t.unexplained({"unit:ID": "12.3-d 1309 not one of those", "hex:0808": "12.3-d answer"}) == {}
    assert "I2 is excess, and must land" in t.do("unit:I2").says("12.3-d")


@pytest.mark.rule("ipw", "12.2-g", "12.2-k", "12.2-a", "12.2-e", "12.2-f")
def test_a_refused_base_is_pointed_at_with_its_own_reason():
    marks = {"interdicted": ["1205"], "destroyed": ["1210"], "contaminated": ["1306"]}
    t = sky("I1 canberra 1208, P1 inf_div 1215", **marks).do("unit:I1")
    said = {
        "base:1205": "12.2-k 1205 interdicted",
        "base:1210": "12.2-g 1210 destroyed",
        "base:1306": "12.2-g 1306 contaminated",
        "base:1215": "12.2-e 1215 enemy land unit",
        "base:0508": "12.2-f 0508 abroad",
        "base:1209": "12.2-a 1209 no airfield",
        "base:1208": "12.0-c 1208 already based",
        "hex:0101": "12.1-f 0101 neutral",
        "hex:5204": "1.3-a not on a map",
        "base:0001": "1.3-a not on a map",
        "box:far_east": "12.4-b the enemy's",
        "box:ussr": "12.4-f Soviet or Russian",
    }
    assert t.unexplained(said) == {}


@pytest.mark.rule("ipw", "12.2-c", "12.2-g")
@pytest.mark.parametrize(
    ("marker", "rule"), [("destroyed", "12.2-g"), ("contaminated", "12.2-g"), ("interdicted", "12.2-k")]
)
def test_no_aircraft_gets_away_from_a_marked_airfield_at_home_or_abroad(marker, rule):
    t = sky(f"I1 hunter 1208, I2 hunter 0510, {FRONT}", **{marker: ["1208", "0510"]})
    assert (t.options, t.blame("unit:I1")) == (["unit:I9", "end"], f"{rule} 1208")


@pytest.mark.rule("ipw", "12.4-d", "12.1-a", "4.0-b")
def test_from_central_india_an_aircraft_needs_the_radius_and_a_map_that_its_level_opens():
    head = "class,type,air_superiority,strike,countermeasures,radius,standoff,broken_air_superiority,broken_strike"
    files = {"air_counters.csv": f"{head}\nshort,tactical,1,1,1,9,no,0,0"}
    t = sky(f"I1 short central_india, {FRONT}", files=files)
    assert t.unexplained({"unit:I1": "12.1-a nowhere with its 9 radius points"}) == {}
    t = sky("I1 canberra central_india", maps=BOTH_MAPS, impulse=2).do("unit:I1")
    assert ({hex[0] for hex in t.hexes}, t.bases) == ({"5"}, {"5204"})
    assert [t.blame(answer) for answer in ("hex:1508", "base:1306")] == ["4.0-b 1508", "4.0-b 1306"]


@pytest.mark.rule("ipw", "12.4-i", "16.2-g", "12.0-c")
def test_each_kind_of_transfer_is_logged_under_its_own_rule_and_only_a_counted_one_with_radius_points():
    def logged(unit, base, **more):
        line = sky(unit, **more).transfer(unit[:2], base).game.log()[-1]
        return line.rule, bool(line.detail), line.text.split()[3]

    americans = {"phasing": "Pakistan"}
    assert logged("U1 us_f4 0508", "far_east", **americans) == ("16.2-g", False, "0508")
    assert logged("U1 us_f4 far_east", "0508", **americans) == ("12.4-i", False, "Far")
    assert logged("S1 su_fighter ussr", "central_india") == ("12.4-g", False, "USSR")
    assert logged("S1 su_fighter 1306", "central_india") == ("12.0-c", True, "1306")
    assert sky("I1 hunter central_india").do("unit:I1").bases == {*INDIAN_FIELDS}
