"""14.3: close support and strikes. Strike ratings: Gnat 1, Hunter and Sabre 2, Su-7 and B-57 3, Canberra 4."""

import pytest

from tests.ipw.skies import FRONT, modern, several, sky

PAIR = several("I1 I2", "canberra {0} from:1208")  # strength 8: I, S I, S I, B I and B T on 2 to 6


@pytest.mark.rule("ipw", "14.3-a")
def test_each_aircraft_either_strikes_or_supports():
    t = sky(f"{FRONT}, I1 canberra 0808 from:1208, I2 hunter 0808 from:1208", "strike")
    t.hit("0808", "leave:I2", "strike", 1).do("hex:0808")
    assert "Strength 4" in t.says("14.3-j")
    assert (t.refusal("unit:I1"), t.do("attack", 1).totals) == ("14.3-a", (4 + 2, 4))


@pytest.mark.rule("ipw", "14.3-a", "14.3-n")
def test_stand_off_fire_is_an_aircrafts_one_bombing_mission_and_so_is_a_strike():
    t = modern(f"{FRONT}, {several('I1 I2', 'mirage2000 0808 from:1208')}", "strike")
    struck = t.copy().hit("0808", "leave:I2", "strike", 1).hit("0808")
    assert (struck.refusal("standoff:I1"), struck.refusal("special:I1")) == ("14.3-a", "14.3-a")
    t.hit("0808", "standoff:I1", 1)
    assert [t.copy().hit("0808").refusal(answer) for answer in ("standoff:I1", "unit:I1")] == ["14.3-a"] * 2
    assert t.do("end").attack("0808").totals == (4 + 4, 4)


@pytest.mark.rule("ipw", "14.3-a")
def test_an_aircraft_with_no_strike_rating_bombs_nothing():
    t = sky("P8 inf_div 0606, P9 inf_div 0808, I1 gnat 0606 from:1208 broken, I2 gnat 0808 from:1208", "strike")
    assert (t.hexes, t.refusal("hex:0606")) == ({"0808"}, "14.3-a")


@pytest.mark.rule("ipw", "14.3-b")
def test_neither_a_failed_attack_nor_a_strike_harms_the_aircraft_overhead():
    units = "I9 inf_bde 0908, P9 inf_div_strong 0808, I1 gnat 0808 from:1208, P1 sabre 0808 from:0508"
    assert sky(units, "combat").attack("0808").health("I9", "I1", "P1") == "broken effective effective"
    t = sky(f"{PAIR.format('0808')}, P9 inf_div 0808, P1 sabre 0808 from:0508", "strike").hit("0808", "strike", 6)
    assert t.health("P9", "I1", "P1") == "broken effective effective"
    t = sky("I9 arm_div_90 0908, P9 inf_bde_weak 0808 broken, P1 gnat 0808 from:0508", "combat").attack("0808", die=6)
    assert t.health("P9", "P1") == "eliminated effective"


@pytest.mark.rule("ipw", "14.3-c")
def test_both_sides_add_the_strike_ratings_of_their_aircraft_over_the_defender():
    over = "I1 canberra 0808 from:1208, I2 su7 0808 from:1208 broken, P1 b57 0808 from:0508"
    t = sky(f"{FRONT}, {over}, I3 hunter 0908 from:1210, P2 sabre 0908 from:0508", "combat").do("hex:0808")
    assert t.copy().do("leave:I1", "attack", 1).totals == (4 + 1, 4 + 3)
    assert (t.refusal("unit:I3"), t.do("attack", 1).totals) == ("14.3-g", (4 + 4 + 1, 4 + 3))
    assert "Defence: P1, close support: 3 (14.3-c)." in t.says("8.2-j")


@pytest.mark.rule("ipw", "14.3-d")
def test_terrain_multiplies_no_aircraft_on_either_side():
    units = "I9 mtn_div 0806, P9 inf_div 0706, I1 su7 0706 from:1208, P1 b57 0706 from:0508"
    assert sky(units, "combat").attack("0706").totals == (4 * 2 + 3, 4 * 2 + 3)


@pytest.mark.rule("ipw", "14.3-e")
def test_a_b52_supports_an_attack_but_not_a_defence():
    t = sky(f"{FRONT}, U1 us_b52 0908 from:far_east", "combat", phasing="Pakistan")
    assert t.attack("0908").totals == (4 + 8, 4)
    t = sky(f"{FRONT}, U1 us_b52 far_east", "reaction").move("U1", "0808")
    assert "no close support to a defence (14.3-e)" in t.says("13.2-a")
    assert t.pass_to("India", "Land Combat").attack("0808").totals == (4, 4)


@pytest.mark.rule("ipw", "14.3-f")
def test_other_strategic_bombers_strike_but_support_neither_side():
    t = sky(f"{FRONT}, S1 su_bomber 0808 from:ussr", "strike")
    assert "Strength 6" in t.copy().hit("0808", "strike", 1).says("14.3-j")
    assert (t.do("end", "hex:0808").refusal("unit:S1"), t.do("attack", 1).totals) == ("14.3-f", (4, 4))
    assert sky(f"{FRONT}, S1 su_bomber 0908 from:ussr", "combat", phasing="Pakistan").attack("0908").totals == (4, 4)


@pytest.mark.rule("ipw", "14.3-g")
def test_only_phasing_aircraft_in_the_air_over_a_hex_strike_it():
    units = "P8 inf_div 0807, P9 inf_div 0808, I1 su7 0808 from:1208, I2 su7 0809 from:1208, I3 su7 1210"
    t = sky(f"{units}, P1 b57 0807 from:0508", "strike")
    assert (t.hexes, t.refusal("hex:0807"), t.refusal("hex:1210")) == ({"0808"}, "14.3-g", "14.3-g")
    assert [t.copy().hit("0808").refusal(f"unit:{unit}") for unit in ("I2", "I3")] == ["14.3-g"] * 2
    assert t.hit("0808", "strike").says("14.3-g") == "India strikes 0808 with I1."


@pytest.mark.rule("ipw", "14.3-h")
def test_a_strike_needs_a_unit_a_route_or_works():
    # A unit, an airfield, a road, a railway, a track, a bridge, a port, an oil field and an installation
    worthy = ("0808", "0508", "0702", "0502", "0402", "0302", "0314", "0604", "0605")
    bare = ("0809", "0706", "0214", "0510")
    over = ", ".join(f"I{hex} canberra {hex} from:1208" for hex in (*worthy, *bare))
    t = sky(f"P9 inf_div 0808, P1 sabre 0809 from:0508, {over}", "strike", destroyed=["0510"])
    assert (t.hexes, {t.refusal(f"hex:{hex}") for hex in bare}) == ({*worthy}, {"14.3-h"})


@pytest.mark.rule("ipw", "14.3-i")
def test_a_hex_is_struck_once_in_an_impulse_and_again_in_the_next():
    t = sky(f"P9 inf_div 0808, {PAIR.format('0808')}, I3 su7 0508 from:1210", "strike", doctrine={"India": 2})
    t.hit("0808", "leave:I2", "strike", 1)
    assert (t.hexes, t.refusal("hex:0808")) == ({"0508"}, "14.3-i")
    assert t.pass_to("India", "Movement").move("I1", "0808").pass_to("India", "Strikes").hexes == {"0808"}


@pytest.mark.rule("ipw", "14.3-j")
@pytest.mark.parametrize(
    ("makes", "die", "words"),
    [
        ("hunter", 4, "Strength 2 is 1-2, column 1. Die 4: no effect."),
        ("hunter gnat", 4, "Strength 3 is 3-4, column 2. Die 4: I,"),
        ("canberra su7", 2, "Strength 7 is 5-7, column 3. Die 2: no effect."),
        ("canberra canberra", 2, "Strength 8 is 8-11, column 4. Die 2: I,"),
        ("canberra canberra canberra canberra", 5, "Strength 16 is 12+, column 5. Die 5: B T,"),
    ],
)
def test_a_strike_sums_its_ratings_and_rolls_one_die(makes, die, words):
    over = ", ".join(f"I{n} {make} 0702 from:1208" for n, make in enumerate(makes.split()))
    t = sky(over, "strike").hit("0702", "strike", die)
    assert (t.says("14.3-j")[: len(words)], t.lines("14.3-j")[0].dice) == (words, [die])


@pytest.mark.rule("ipw", "14.3-k")
def test_a_strike_hits_units_or_makes_them_roll_and_marks_the_hex():
    t = sky(f"{PAIR.format('0702')}, P8 inf_div 0702, P9 arm_div 0702 broken", "strike").hit("0702", "strike")

    def after(*dice):
        u = t.copy().do(*dice)
        return u.health("P8", "P9"), u.markers("interdiction"), u.markers("target_destroyed")

    assert after(1) == ("effective broken", [], [])
    assert after(2) == after(3, 4, 2) == ("effective broken", ["0702"], [])
    assert after(3, 5, 3) == after(5) == ("broken eliminated", ["0702"], [])
    assert after(6) == ("broken eliminated", [], ["0702"])


@pytest.mark.rule("ipw", "14.3-k")
def test_a_hex_with_no_works_takes_no_marker():
    t = sky(f"{PAIR.format('0808')}, P9 inf_div 0808", "strike").hit("0808", "strike")
    for u in (t.copy().do(5), t.do(6)):
        assert (u.health("P9"), u.seen()["markers"]) == ("broken", [])
        assert "no route or works" in u.says("14.3-k")


@pytest.mark.rule("ipw", "14.3-k")
def test_a_hex_is_interdicted_once_and_target_destroyed_replaces_that():
    t = sky(PAIR.format("0702"), "strike", interdicted=["0702"]).hit("0702", "strike")
    assert t.copy().do(2).markers("interdiction") == ["0702"]
    assert (t.do(6).markers("interdiction"), t.markers("target_destroyed")) == ([], ["0702"])


@pytest.mark.rule("ipw", "11.0-a")
@pytest.mark.parametrize(("hex", "points"), [("0604", 3), ("0605", 3), ("0508", 0), ("1003", 0)])
def test_only_the_enemys_oil_fields_and_installations_score_when_destroyed(hex, points):
    t = sky(PAIR.format(hex), "strike").hit(hex, "strike")
    assert (t.copy().do(5).scores, t.do(6).scores) == ((0, 0), (points, 0))


@pytest.mark.rule("ipw", "14.3-l")
def test_nothing_is_aimed_at_a_hex_that_holds_a_friendly_land_unit():
    t = modern("I1 mirage2000 0702 from:1208, I9 inf_bde 0702", "strike")
    assert ("0703" in t.hexes, t.refusal("hex:0702")) == (True, "14.3-l")


@pytest.mark.rule("ipw", "10.1-f")
@pytest.mark.parametrize(
    ("there", "hex", "roll"),
    [
        ("K1 guerrilla {0}, P1 special_forces {0}", "0508", "Die 4 -2 = 2: I,"),
        ("K1 guerrilla {0}, P1 inf_bde {0}", "0508", "Die 4: S I,"),
        ("K1 guerrilla {0}, P1 sabre {0}", "0508", "Die 4: S I,"),
        ("K1 guerrilla {0}", "1215", "Die 4: S I,"),
        ("", "0508", "Die 4: S I,"),
    ],
)
def test_irregulars_alone_in_their_friendly_country_are_harder_to_hit(there, hex, roll):
    assert roll in sky(f"{PAIR}, {there}".format(hex), "strike").hit(hex, "strike", 4).says("14.3-j")


@pytest.mark.rule("ipw", "14.3-k", "14.3-v", "11.0-a")
def test_the_log_tells_each_marker_once_and_a_score_only_when_there_is_one():
    def told(t):
        return [line.text for line in t.game.log() if line.rule in ("14.3-k", "14.3-v", "11.0-a", "12.2-o")]

    assert told(sky(f"{PAIR.format('0508')}, P1 sabre 0508", "strike").hit("0508", "strike", 2)) == [
        "0508 is marked Interdiction."
    ]
    assert told(sky(PAIR.format("0508"), "strike").hit("0508", "strike", 6)) == ["0508 is marked Target Destroyed."]
    assert told(sky(PAIR.format("0604"), "strike").hit("0604", "strike", 6))[1].startswith("India gains 3 points")
    assert told(sky(f"{PAIR.format('0808')}, P9 inf_div 0808", "strike").hit("0808", "strike", 1)) == []
    files = {"standoff.csv": "roll,from_1,special\n1,-,C"}
    t = modern(several("I1 I2", "missile_90 0904"), "strike", files=files).hit("0702", "special:I1", 1)
    assert (told(t.hit("0702", "special:I2", 1)), t.markers("contaminated")) == (
        ["0702 is marked Contaminated."],
        ["0702"],
    )


@pytest.mark.rule("ipw", "14.3-k", "5.3-h", "11.0-a")
def test_works_are_destroyed_and_score_once_and_other_markers_stay():
    t = sky(f"{PAIR.format('0604')}, P9 inf_div 0604", "strike", destroyed=["0604"], interdicted=["0702"])
    assert "Destroying it" not in str(t.prompt["choices"][0]["odds"])
    assert (t.hit("0604", "strike", 6).scores, t.markers("target_destroyed")) == ((0, 0), ["0604"])
    t = sky(PAIR.format("0604"), "strike", interdicted=["0702"], points={"India": 1}).hit("0604", "strike", 6)
    assert (t.markers("interdiction"), t.scores) == (["0702"], (4, 0))


@pytest.mark.rule("ipw", "14.3-g", "14.3-a", "13.2-b")
def test_a_refused_strike_names_the_unit_and_the_reason():
    over = "I1 su7 0808 from:1208, I2 su7 0809 from:1208, I3 su7 1210, I4 gnat 0808 from:1208 broken"
    t = sky(f"{FRONT}, {over}, P1 b57 0808 from:0508, P2 b57 0510", "strike")
    assert t.unexplained({"hex:0510": "14.3-g 0510 None of your aircraft", "unit:P9": "14.3-g answer"}) == {}
    said = {
        "unit:I9": "14.3-g 0908 is a land unit",
        "unit:I2": "14.3-g 0809 is not over 0808",
        "unit:I3": "14.3-g 1210 is not in the air",
        "unit:I4": "14.3-a 0808 no strike rating",
        "unit:P1": "13.2-b 0808 not India's",
        "unit:P2": "14.3-g 0510 not India's",
        "leave:I1": "14.3-j 0808 the last in the strike",
        **dict.fromkeys(("unit:I1", "standoff:NOBODY", "bomb:I1"), "14.3-a answer"),
    }
    assert t.hit("0808").unexplained(said) == {}


@pytest.mark.rule("ipw", "2.0-f")
def test_the_strike_segment_may_be_ended_with_a_strike_in_hand_or_end_the_war():
    t = sky(PAIR.format("0702"), "strike")
    assert t.copy().do("end").says("2.0-d") == "India ends Strikes."
    assert t.copy().do("cease_fire", "accept").game.over
    assert (t.do("cease_fire", "refuse").asks, t.says("2.0-f")) == (("India", "strike"), "Pakistan refuses it.")
