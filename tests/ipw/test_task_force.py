"""17.0: the Task Force. Its strength is 4, or 5 in the 1990s. From 0214 it touches the coast at 0313 and 0314."""

import pytest

from tests.ipw.skies import BOTH_MAPS, SEA, modern, sky

FLEET = "U0 us_task_force 0214"
FLEET_90 = "U0 us_task_force_90 0214"


def at_sea(units, segment="movement", **more):
    return sky(f"{FLEET}, {units}", segment, phasing="Pakistan", **more)


@pytest.mark.rule("ipw", "17.0-a", "17.0-b")
def test_the_task_force_goes_to_any_sea_hex_of_either_map_and_nowhere_else():
    t = at_sea("", maps=BOTH_MAPS).do("unit:U0")
    assert (t.hexes, t.bases) == ({*SEA} - {"0214"}, set())
    assert (t.refusal("hex:0314"), t.refusal("box:far_east")) == ("17.0-a", "17.0-a")
    assert (t.do("hex:5707").at("U0"), t.says("17.0-b")) == ("5707", "U0 sails from 0214 to 5707.")


@pytest.mark.rule("ipw", "17.0-b")
def test_it_moves_only_in_its_own_sides_movement():
    t = sky(f"{FLEET}, U1 us_f14 5th_fleet, I1 gnat 0808 from:1208", "reaction")
    assert (t.offers("unit:U1"), t.refusal("unit:U0")) == (True, "5.6-b")


@pytest.mark.rule("ipw", "17.0-c")
def test_it_has_no_zone_to_slow_a_unit_or_cut_its_supply():
    t = sky(f"{FLEET}, I1 inf_div 0312, I2 inf_div 0315, I3 depot 0313")
    assert [t.reach("I1")[hex] for hex in ("0313", "0314", "0315")] == ["1", "2", "3"]
    assert t.pass_to("Pakistan", "Movement").health("I2") == "effective"


@pytest.mark.rule("ipw", "17.0-d")
def test_nothing_attacks_it_or_the_aircraft_aboard():
    units = "U1 us_f14 5th_fleet, I1 mirage2000 0214 from:1215, I2 heli_90 0313, P9 inf_div 0312"
    t = modern(f"{FLEET_90}, {units}", "strike")
    assert (t.refusal("hex:0214"), t.refusal("unit:U1")) == ("17.0-d", "12.2-p")
    assert (t.do("end").hexes, t.refusal("hex:0214")) == ({"0312"}, "17.0-d")


@pytest.mark.rule("ipw", "17.0-e")
def test_it_takes_naval_aircraft_only():
    t = at_sea("U1 us_f4 0515, P1 sabre 0515, U2 us_naval_fighter 0510")
    assert [t.with_unit(unit).refusal("box:5th_fleet") for unit in ("U1", "P1")] == ["17.0-e"] * 2
    assert (t.with_unit("U1").refusal("base:0214"), t.with_unit("U2").refusal("base:0214")) == ("17.0-e", "17.1-b")
    assert t.transfer("U2", "5th_fleet").at("U2") == "5th Fleet"


@pytest.mark.rule("ipw", "17.1-a")
def test_naval_aircraft_move_among_the_far_east_friendly_airfields_and_the_task_force():
    t = at_sea("U1 us_f14 5th_fleet, U2 us_f14 0508, U3 us_f14 far_east")
    assert [t.with_unit(unit).bases - {"0510", "0515"} for unit in ("U1", "U2", "U3")] == [
        {"far_east", "0508"},
        {"far_east", "5th_fleet"},
        {"5th_fleet", "0508"},
    ]
    assert t.transfer("U1", "0515").says("17.1-a").startswith("U1 flies from 5th Fleet and lands at 0515.\n3 of 28")


@pytest.mark.rule("ipw", "17.1-a")
def test_with_no_task_force_on_the_map_there_is_no_deck():
    t = sky("U1 us_f14 far_east, U0 us_task_force any_sea_hex turn:5", phasing="Pakistan")
    assert t.do("unit:U1").refusal("box:5th_fleet") == "17.1-a"


@pytest.mark.rule("ipw", "17.1-b")
def test_aircraft_in_the_fleets_box_sail_with_it_and_fly_from_its_hex_unspent():
    t = at_sea("U1 us_f14 5th_fleet", maps=BOTH_MAPS)
    assert (t.cost("U1", "0211"), t.with_unit("U1").refusal("hex:5704")) == (3, "12.4-e")
    assert t.move("U0", "5707").cost("U1", "5704") == 3
    assert t.move("U1", "5704").pass_to("Pakistan", "Landing").do("default").at("U1") == "5th Fleet"


@pytest.mark.rule("ipw", "17.1-b", "12.1-b")
def test_aircraft_that_the_task_force_leaves_behind_need_another_base():
    t = at_sea("U1 us_f14 5th_fleet", maps=BOTH_MAPS, destroyed=["0508", "0510", "0515"])
    assert t.move("U1", "0808").move("U0", "5707").do("end", 1, 1).health("U1") == "eliminated"


@pytest.mark.rule("ipw", "17.2-a")
@pytest.mark.parametrize("air", [True, False])
def test_it_bombards_an_adjacent_coast_hex_with_enemy_land_units_in_the_land_game_too(air):
    t = at_sea("I8 inf_div 0315, I9 inf_div 0313", options={"air": air}).do("end")
    assert (t.hexes, t.refusal("hex:0314"), t.refusal("hex:0315")) == ({"0313"}, "17.2-a", "14.3-g")
    assert t.hit("0313", "strike", 5, 5).health("I9") == "broken"
    assert t.says("17.2-a") == "Pakistan strikes 0313 with U0."


@pytest.mark.rule("ipw", "17.2-a")
def test_it_bombards_once_in_each_impulse_that_the_americans_have():
    t = at_sea("I8 inf_div 0314, I9 inf_div 0313, P1 b57 0702 from:0508", "strike").hit("0313", "strike", 1)
    assert t.refusal("hex:0314") == "14.3-a"
    assert t.pass_to("Pakistan", "Movement").do("end").hexes == {"0313", "0314"}
    assert at_sea("I9 inf_div 0313, P1 b57 0702 from:0508", "strike", impulse=3).refusal("hex:0313") == "4.1-b"


@pytest.mark.rule("ipw", "17.2-b")
def test_its_strength_joins_a_strike_or_else_an_attack():
    t = at_sea("I9 inf_div 0313, P9 inf_div 0312, P1 b57 0313 from:0508", "strike")
    struck = t.copy().hit("0313", "strike", 1)
    assert ("Strength 7" in struck.says("14.3-j"), struck.attack("0313").totals) == (True, (4, 4))
    assert t.do("end").attack("0313").totals == (4 + 3 + 4, 4)
    assert "U0, bombardment: 4 (17.2-b)" in t.says("8.2-j")


@pytest.mark.rule("ipw", "17.2-b")
def test_it_supports_no_defence_and_neither_draws_nor_gives_air_defence_fire():
    assert sky(f"{FLEET}, P9 inf_div 0313, I9 inf_div 0312", "combat").attack("0313").totals == (4, 4)
    assert at_sea("I9 ad_3 0313").do("end").asks == ("Pakistan", "strike")
    assert sky(f"{FLEET}, I1 canberra 0214 from:1215", "air_defence").asks == ("chance", "14.2-f")


@pytest.mark.rule("ipw", "17.3-a")
@pytest.mark.parametrize("order", [1, -1])
def test_in_the_1990s_it_fires_once_at_a_distance_besides_bombarding(order):
    t = modern(f"{FLEET_90}, I8 inf_div 1501, I9 inf_div 0313, P1 a5 0702 from:0508", "strike", phasing="Pakistan")
    for blow in [("1501", "standoff:U0", 1), ("0313", "strike", 1)][::order]:
        t.hit(*blow)
    assert t.says("17.3-a") == "Pakistan fires stand-off weapons at 1501 with U0."
    assert (t.says("14.3-q")[:16], t.refusal("hex:1501")) == ("Strength 5 is 5+", "17.3-a")


@pytest.mark.rule("ipw", "17.3-a")
@pytest.mark.parametrize("scenario", [{}, {"era": "1990s", "options": {"air": False}}], ids=["1971", "land game"])
def test_otherwise_it_has_no_stand_off_or_special_weapons(scenario):
    t = sky(f"{FLEET_90}, I8 inf_div 1501, I9 inf_div 0313", "strike", phasing="Pakistan", **scenario)
    assert t.hexes == {"0313"}
    assert (t.hit("0313").refusal("standoff:U0"), t.refusal("special:U0")) == ("14.3-m", "14.3-r")


@pytest.mark.rule("ipw", "17.4-a")
def test_marines_from_the_far_east_assault_any_coast_with_or_without_the_task_force():
    t = sky("U1 us_marine far_east, I8 inf_bde_weak 0112, I9 inf_bde_weak 5706", phasing="Pakistan", maps=BOTH_MAPS)
    assert t.with_unit("U1").hexes & {*SEA} == {"0113", "0213", "5707"}
    assert t.move("U1", "5707").do("end").attack("5706", die=5).do("advance").at("U1") == "5706"


@pytest.mark.rule("ipw", "17.0-b")
def test_with_no_other_sea_hex_it_stays_where_it_is():
    assert at_sea("P9 inf_div 0808", ground={"0214": "sea"}).options == ["unit:P9", "end"]
    assert at_sea("", ground={"0214": "sea", "0101": "sea"}).do("unit:U0").options == ["hex:0101"]


@pytest.mark.rule("ipw", "17.0-d", "17.2-a")
def test_it_neither_bombards_for_the_enemy_nor_explains_his_refusals():
    t = sky(f"{FLEET}, P9 inf_div 0313, I8 inf_div 0314, I1 canberra 0702 from:1208", "strike")
    assert (t.hexes, t.unexplained({"hex:0313": "14.3-g 0313 None of your", "hex:0214": "17.0-d 0214 "})) == (
        {"0702"},
        {},
    )


@pytest.mark.rule("ipw", "16.2-b", "3.0-a")
def test_its_aircraft_wait_for_it_and_it_may_be_told_where_to_arrive():
    units = "U1 us_f14 5th_fleet turn:1, U0 us_task_force 0214 turn:2, P9 inf_div 0808"
    t = sky(units, "reinforcement", phasing="Pakistan")
    assert t.says("3.0-a") == "U1 has nowhere to arrive, and waits a turn."
    t.do("end").pass_to("Pakistan", "Movement")
    assert [line.text for line in t.lines("16.2-b")] == ["U0 arrives in 0214.", "U1 arrives in 5th Fleet."]
    t = sky("U0 us_task_force any_sea_hex turn:1", "reinforcement", phasing="Pakistan").do("hex:0113")
    assert t.says("16.2-b") == "U0 arrives in 0113."
