"""10.1 and 10.2: light units, irregulars and helicopters."""

import pytest

from tests.ipw.positions import SPARE, position

LAND = {
    "maps": ["west", "east"],
    "ground": {"1210": "clear airfield", "0410": "clear airfield", "1303": "sea", "1009": "glacier"},
    "sides": {"1308-1408": "main_river"},
}


def play(units, segment="movement", **more):
    return position(f"{units}, {SPARE}", segment, **LAND, **more)


def steps(t):
    return [words for line in t.lines("5.0-b") for words in line.detail]


@pytest.mark.rule("ipw", "10.1-a")
def test_light_units_of_every_kind_enter_a_glacier():
    t = play("I1 mtn_bde 1008, I2 guerrilla 1008, I3 para_bde 1008, I4 inf_bde 1008")
    assert [t.reach(f"I{n}").get("1009") for n in range(1, 5)] == ["3", "3", "3", None]
    assert steps(t.move("I1", "1009")) == ["1009: glacier, 3 MP (10.1-a)."]


@pytest.mark.rule("ipw", "10.1-b")
@pytest.mark.parametrize(("make", "cost"), [("guerrilla", "1"), ("special_forces", "1"), ("mtn_bde", "3")])
def test_irregulars_pay_nothing_for_zones_in_their_friendly_country(make, cost):
    t = play(f"I1 {make} 1206, P1 inf_div 1205")
    assert (t.reach("I1")["1305"], t.copy().do("unit:I1").refusal("hex:1205")) == (cost, "5.2-a")
    assert ("free in its friendly country (10.1-b)" in steps(t.move("I1", "1305"))[0]) == (cost == "1")


@pytest.mark.rule("ipw", "10.1-b")
def test_they_pay_to_enter_or_leave_a_hex_outside_it():
    # 0805 and 0806 are in Pakistan, 0904 and 0906 in India, and all four are beside 0905.
    t = play("I1 guerrilla 0904, I2 guerrilla 0805, P1 inf_div 0905")
    assert (t.reach("I1")["0805"], t.reach("I2")["0904"], t.reach("I2")["0806"]) == ("2", "2", "3")


@pytest.mark.rule("ipw", "10.1-e")
def test_irregulars_retreat_into_a_zone_without_a_roll_only_in_their_friendly_country():
    t = play("I1 inf_div 0906, P1 guerrilla 0905, P2 mtn_bde 0905", "combat", result="-/O").attack("0905").do("retreat")
    assert t.copy().do("hex:1006").asks == ("chance", "7.5-d")
    assert (t.do("hex:0806").asks, "makes no roll for the enemy zone (10.1-e)" in t.says("8.4-a")) == (
        ("Pakistan", "retreat"),
        True,
    )
    assert t.do("hex:0806").asks == ("chance", "7.5-d")


@pytest.mark.rule("ipw", "10.1-f")
@pytest.mark.parametrize(
    ("hex", "other", "hidden"),
    [("0705", "special_forces", True), ("0705", "mtn_bde", False), ("0905", "guerrilla", False)],
)
def test_irregulars_alone_in_their_friendly_country_take_two_off_a_strike_and_off_stand_off_fire(hex, other, hidden):
    units = f"I1 jaguar {hex} from:1210, I2 missile_90 1005, P1 guerrilla {hex}, P2 {other} {hex}"
    t = play(units, "strike", era="1990s").do(f"hex:{hex}")
    strike, standoff = (next(id for id in t.options if id.startswith(kind)) for kind in ("strike", "standoff"))
    assert ("Die 4 -2 = 2" in t.copy().do(strike, 4).says("14.3-j")) == hidden
    assert ("Die 4 -2 = 2" in t.do(standoff, 4).says("14.3-q")) == hidden


@pytest.mark.rule("ipw", "10.1-g", "10.1-h")
@pytest.mark.parametrize(
    ("countries", "health"),
    [({}, "effective broken broken broken"), ({"Mukti Bahini": ["East Pakistan"]}, "broken effective broken broken")],
)
def test_the_scenario_names_the_country_where_each_nations_irregulars_need_no_supply(countries, health):
    units = "M1 guerrilla 1205, M2 guerrilla 5505, M3 guerrilla 0505, I1 guerrilla 5505"
    assert play(units, "logistics", friendly_country=countries).health("M1", "M2", "M3", "I1") == health


@pytest.mark.rule("ipw", "10.1-g")
def test_other_light_units_need_supply_even_at_home():
    assert play("I1 mtn_bde 1205, I2 para_bde 1205", "logistics").health("I1", "I2") == "broken broken"


@pytest.mark.rule("ipw", "10.2-a")
def test_a_helicopter_is_a_land_unit_with_a_zone_and_a_place_in_the_stack():
    four = ", ".join(f"I{n} inf_bde 1205" for n in range(2, 6))
    t = play(f"I1 heli_lift 1206, {four}, P1 heli_lift 1207")
    assert (t.reach("I2")["1206"], t.copy().do("unit:I2").refusal("hex:1207")) == ("2", "5.2-a")
    assert t.move("I1", "1205").do("end", "end").health("I1", "I2") == "broken broken"


@pytest.mark.rule("ipw", "10.2-b", "10.2-c")
def test_the_log_prices_a_helicopters_steps_and_no_road_helps_it():
    assert steps(play("I1 heli_lift 1308").move("I1", "1408")) == [
        "1408: clear, 1 MP (10.2-b); the main river is free (10.2-c)."
    ]
    t = position("I1 heli_lift 1010", ground={"1011": "mountain"}, sides={"1010-1011": "road"})
    assert t.reach("I1")["1011"] == "2"


@pytest.mark.rule("ipw", "10.2-d")
def test_a_helicopter_crosses_sea_enemy_units_and_contamination_but_stops_in_none():
    t = play("I1 heli_lift 1302, P1 garrison 1304", contaminated=["1305"]).do("unit:I1")
    assert [t.refusal(f"{how}:{hex}") for how in ("hex", "via") for hex in ("1303", "1304", "1305")] == ["10.2-d"] * 6
    assert t.do("hex:1306").lines("5.0-b")[0].path == ["1302", "1303", "1304", "1305", "1306"]
    assert steps(t)[1] == "1304: clear, 1 MP (10.2-b); it flies over the enemy (10.2-d)."


@pytest.mark.rule("ipw", "10.2-e")
@pytest.mark.parametrize(
    ("enemy", "costs", "words"),
    [
        ("inf_div 0605", ["1", "1", "1"], "it pays only for the zones of air defence (10.2-e)"),
        ("ad_1 0605", ["2", "2", "3"], "1 for entering an enemy zone (7.4-a) of air defence (10.2-e)"),
        ("ad_1 0605 broken", ["1", "1", "1"], "1 MP (10.2-b)."),
    ],
)
def test_a_helicopter_pays_only_for_the_zone_of_effective_air_defence(enemy, costs, words):
    t = play(f"I1 heli_lift 0603, I2 heli_lift 0604, P1 {enemy}")
    assert [t.reach("I1")["0604"], t.reach("I2")["0603"], t.reach("I2")["0704"]] == costs
    assert words in steps(t.move("I1", "0604"))[0]


@pytest.mark.rule("ipw", "10.2-f", "10.2-g")
def test_neither_air_superiority_nor_air_defence_touches_a_helicopter():
    units = "I1 heli_lift 0705, I2 vampire 0705 from:1210, P1 f104 0705 from:0410, P2 ad_3 0706, I8 depot 0705"
    t = play(units, "air_superiority").do(1, 1, 1, 1)
    assert "I1" not in {id for line in t.lines("14.1-b") for id in line.counters}
    while t.when[2] == "Air Defence":
        t.do(6 if t.asks[0] == "chance" else t.options[0])
    assert t.health("I1", "I2") == "effective eliminated"
    alone = play("I1 heli_lift 0705, P1 f104 0705 from:0410, P2 ad_3 0706", "air_superiority")
    assert (alone.when[2], alone.lines("14.1-b")) == ("Air Defence", [])


@pytest.mark.rule("ipw", "10.2-h")
def test_only_a_reaction_and_only_flying_aircraft_keep_a_helicopter_out():
    t = play("P1 heli_lift 1208, I1 hunter 1209 from:1210, I2 hunter 1210", "reaction").do("unit:P1")
    assert (t.refusal("hex:1209"), t.reach()["1210"]) == ("10.2-h", "2")
    t = play("I1 heli_lift 0708, P1 inf_div 0709, P2 sabre 0707 from:0410", "combat", result="-/O", phasing="Pakistan")
    assert "0707" in t.attack("0708").do("retreat").ends


@pytest.mark.rule("ipw", "10.2-i")
@pytest.mark.parametrize("aircraft", ["0410", "0410 from:0410"], ids=["parked", "flying"])
def test_a_helicopter_cannot_attack_a_hex_with_enemy_aircraft(aircraft):
    units = f"I1 heli_lift 0411, P1 inf_div 0410, P2 sabre {aircraft}"
    assert play(units, "combat").refusal("hex:0410") == "10.2-i"
    t = play(f"{units}, I2 inf_div 0411", "combat").do("hex:0410")
    assert (t.refusal("unit:I1"), t.do("attack", 1).battle[0]) == ("10.2-i", 4)
