"""14.0 to 14.2: air superiority, air defence and attrition.

Countermeasures: Vampire 1; Hunter, Canberra, Sabre and B-57 2; MiG-21 and Mirage III 3; Soviet and American types more.
"""

import pytest

from tests.ipw.skies import FRONT, several, sky

MISS = (1, 1)


def dogfight(indians, pakistanis, more="", **scenario):
    """Each side's classes, over 0808. India's are I1, I2..., and Pakistan's P1, P2..."""
    units = [
        f"{side}{n} {make} 0808 from:{base}"
        for side, base, makes in (("I", "1208", indians), ("P", "0508", pakistanis))
        for n, make in enumerate(makes.split(), 1)
    ]
    return sky(", ".join([*units, more]), "air_superiority", **scenario)


def flak(units, **scenario):
    return sky(units, "air_defence", **scenario)


def shots(t):
    return {id.removeprefix("fire:") for id in t.options if id.startswith("fire:")}


@pytest.mark.rule("ipw", "14.0-a")
def test_an_aircraft_fights_for_the_air_and_then_strikes_or_supports():
    t = dogfight("hunter", "f104", FRONT).do(*MISS, *MISS).pass_to("India", "Strikes")
    assert "Strength 2" in t.copy().hit("0808", "strike", 1).says("14.3-j")
    assert t.do("end").attack("0808").totals == (4 + 2, 4)


@pytest.mark.rule("ipw", "14.0-b")
def test_after_an_air_battle_stand_off_fire_keeps_to_that_hex_for_the_impulse():
    more = "P8 inf_div 0808, P9 inf_div 0708"
    t = dogfight("mirage2000", "f7", more, era="1990s").do(*MISS, *MISS).pass_to("India", "Strikes")
    assert (t.hexes, t.refusal("hex:0708"), t.refusal("hex:0702")) == ({"0808"}, "14.0-b", "14.3-p")
    assert t.copy().hit("0808").offers("standoff:I1")
    assert "0708" in t.pass_to("India", "Movement").move("I1", "0808").pass_to("India", "Strikes").hexes


@pytest.mark.rule("ipw", "14.1-a")
def test_every_aircraft_flying_in_a_contested_hex_fights_and_nobody_is_asked():
    units = "I1 hunter 0508 from:1208, I2 canberra 0508 from:1208, P1 sabre 0508 from:0510, P2 sabre 0508"
    t = sky(f"{units}, I3 hunter 0507 from:1210", "air_superiority")
    assert (t.asks, t.lines("14.1-a")[0].counters) == (("chance", "14.1-b"), ["I1", "I2", "P1"])
    assert t.do(4, 4, 4, 4).health("I1", "I2", "I3", "P1", "P2") == "broken broken effective broken effective"


@pytest.mark.rule("ipw", "14.1-a", "14.2-a")
def test_every_contested_hex_has_one_battle_before_any_air_defence():
    t = dogfight("hunter", "sabre", "I2 gnat 0908 from:1208, P2 sabre 0908 from:0508, P9 inf_div 0808")
    assert t.do(*MISS, *MISS).asks == ("chance", "14.1-b")
    assert t.do(*MISS, *MISS).asks == ("Pakistan", "air_defence")
    assert [line.hexes for line in t.lines("14.1-a")] == [["0808"], ["0908"]]


@pytest.mark.rule("ipw", "14.1-b")
@pytest.mark.parametrize(
    ("indians", "dice", "column", "fate"),
    [
        ("su7", (4, 4), "1-2", "effective"),
        ("su7", (3, 6), "1-2", "broken"),
        ("su7 mystere", (4, 4), "3-4", "broken"),
        ("hunter su7", (6, 1), "5-6", "broken"),
        ("mig21 mig21 su7", (4, 5), "10-13", "eliminated"),
        ("mig21 mig21 mig21 mig21", (2, 2), "14+", "broken"),
    ],
)
def test_two_dice_are_read_in_the_column_of_the_summed_ratings(indians, dice, column, fate):
    t = dogfight(indians, "b57").do(*dice)
    assert (t.health("P1"), f"in the column {column}." in t.lines("14.1-b")[0].text) == (fate, True)


@pytest.mark.rule("ipw", "14.1-b")
def test_a_broken_aircraft_counts_its_broken_rating_and_a_total_of_nothing_does_not_roll():
    t = dogfight("canberra", "", "P1 sabre 0808 from:0508 broken").do(4, 4)
    assert [line.text.split(",")[0] for line in t.lines("14.1-b")] == [
        "India's aircraft have no air superiority rating",
        "Pakistan fires with 2",
    ]
    assert (t.health("I1"), t.asks) == ("effective", ("chance", "14.2-f"))


@pytest.mark.rule("ipw", "14.1-c")
def test_an_aircraft_that_is_shot_down_still_fires_at_full_strength():
    t = dogfight("hunter", "sabre").do(6, 6)
    assert t.health("P1") == "effective"
    assert (t.do(6, 6).health("I1", "P1"), t.scores) == ("eliminated eliminated", (2, 2))


@pytest.mark.rule("ipw", "14.1-d")
def test_e3_eliminates_countermeasures_one_to_three_and_spares_four():
    files = {"air_superiority.csv": "roll,from_1\n2,-\n3,E3"}
    t = dogfight("hunter", "vampire sabre mirage3 f16", files=files).do(1, 2, *MISS)
    assert t.health("P1", "P2", "P3", "P4") == "eliminated eliminated eliminated effective"
    assert "P4: countermeasures 4 (14.1-d)." in t.lines("14.1-b")[0].detail


@pytest.mark.rule("ipw", "14.1-d")
def test_an_aircraft_suffers_only_the_worse_part_of_a_result_and_a_second_hit_eliminates():
    t = dogfight("hunter", "vampire mirage3 f16", "P4 sabre 0808 from:0508 broken").do(5, 6, *MISS)
    assert "E1 B3" in t.lines("14.1-b")[0].text
    assert t.health("P1", "P2", "P3", "P4") == "eliminated broken effective eliminated"


@pytest.mark.rule("ipw", "14.2-a")
def test_both_sides_fire_and_the_side_out_of_turn_first():
    t = flak(f"{FRONT}, I1 hunter 0808 from:1208, P1 sabre 0908 from:0508")
    assert (t.asks, t.refusal("fire:I9:0908")) == (("Pakistan", "air_defence"), "14.2-a")
    assert t.do("fire:P9:0808", 5, 5).asks == ("India", "air_defence")
    assert t.do("fire:I9:0908", 5, 5).health("I1", "P1") == "broken broken"


@pytest.mark.rule("ipw", "14.2-b")
def test_mechanized_conventional_and_helicopter_units_fire_over_their_own_hex_while_effective():
    able = "P1 arm_div 0808, P2 inf_div 0808 complete, P3 heli_lift 0808, P4 inf_div 0808 broken"
    unable = "P5 para_bde 0606, P6 guerrilla 0606, P7 general_support 0606, P8 inf_div 0607"
    t = flak(f"{able}, {unable}, I1 hunter 0808 from:1208, I2 hunter 0606 from:1208")
    assert shots(t) == {"P1:0808", "P2:0808", "P3:0808"}
    refused = ("fire:P4:0808", "fire:P5:0606", "fire:P8:0606", "unit:P6", "unit:I2", "hex:0202")
    assert [t.refusal(answer) for answer in refused] == ["14.2-b"] * 6


@pytest.mark.rule("ipw", "14.2-b", "14.2-f")
def test_parked_aircraft_draw_no_fire_and_roll_for_nothing():
    t = flak("P9 ad_3 1207, I1 hunter 1208, I2 hunter 0808 from:1210").do(6, 6)
    assert (t.health("I1", "I2"), t.when[2]) == ("effective broken", "Landing")


@pytest.mark.rule("ipw", "14.2-c")
def test_effective_air_defence_fires_over_its_own_hex_or_the_next():
    over = "I1 hunter 0808 from:1208, I2 hunter 0807 from:1208, I3 hunter 0806 from:1210"
    t = flak(f"P1 ad_2 0808, P2 ad_2 0805 broken, {over}")
    assert shots(t) == {"P1:0808", "P1:0807"}
    assert (t.refusal("fire:P1:0806"), t.refusal("fire:P2:0806")) == ("14.2-c", "14.2-c")


@pytest.mark.rule("ipw", "14.2-d")
def test_one_unit_of_the_owners_choice_fires_on_a_hex():
    over = "I1 hunter 0808 from:1208, I2 hunter 0606 from:1208"
    t = flak(f"P1 inf_bde 0808, P2 inf_div 0808, P3 ad_3 0807, P4 inf_div 0606, {over}").do("fire:P1:0808", *MISS)
    assert (shots(t), t.says("14.2-g").startswith("P1 fires")) == ({"P4:0606"}, True)
    assert [t.refusal(answer) for answer in ("fire:P2:0808", "unit:P3", "unit:I1")] == ["14.2-d"] * 3


@pytest.mark.rule("ipw", "14.2-e")
def test_a_unit_fires_once_in_an_impulse_and_again_in_the_next():
    over = "I1 hunter 0808 from:1208, I2 hunter 0807 from:1208"
    t = flak(f"P1 ad_2 0808, P2 inf_bde 0807, {over}", doctrine={"India": 2}).do("fire:P1:0808", *MISS)
    assert (shots(t), t.refusal("fire:P1:0807")) == ({"P2:0807"}, "14.2-e")
    assert shots(t.pass_to("India", "Movement").move("I1", "0808").do("end")) == {"P1:0808"}


@pytest.mark.rule("ipw", "14.2-d", "14.2-e")
def test_the_default_keeps_air_defence_for_the_hex_that_nobody_else_covers():
    over = f"{several('I1 I2', 'hunter 0808 from:1208')}, I3 hunter 0806 from:1210"
    t = flak(f"P1 ad_1 0807, P2 inf_div 0808, P3 inf_bde 0808, {over}").do("default", *MISS, *MISS)
    assert sorted((line.counters[0], *line.hexes) for line in t.lines("14.2-g")) == [("P1", "0806"), ("P2", "0808")]


@pytest.mark.rule("ipw", "14.2-f")
def test_each_sides_unopposed_aircraft_roll_once_a_hex_in_the_others_column():
    ours = "I1 vampire 0808 from:1208, I2 hunter 0808 from:1208, I3 hunter 0908 from:1210"
    t = flak(f"{ours}, P1 mirage3 0606 from:0508").do(5, 6, 5, 5, 6, 6)
    assert (t.health("I1", "I2", "I3", "P1"), t.when[2]) == ("broken effective effective broken", "Landing")
    assert "were not fired on, and roll for attrition, in the column Others" in t.says("14.2-f")


@pytest.mark.rule("ipw", "14.2-f")
def test_aircraft_roll_for_attrition_if_fire_is_held_and_not_if_it_misses():
    t = flak("P9 inf_div 0808, I1 hunter 0808 from:1208")
    assert t.copy().do("end", 6, 6).health("I1") == "broken"
    assert (t.do("default", *MISS).asks, t.lines("14.2-f")) == (("India", "strike"), [])


@pytest.mark.rule("ipw", "14.2-g")
@pytest.mark.parametrize(
    ("firer", "dice", "fates"),
    [
        ("arm_bde", (5, 5), "broken effective effective"),
        ("inf_div", (5, 5), "broken broken effective"),
        ("ad_1", (4, 4), "broken effective effective"),
        ("ad_2", (4, 4), "broken broken effective"),
        ("ad_3", (2, 6), "broken broken broken"),
        ("ad_3", (5, 6), "eliminated eliminated broken"),
    ],
)
def test_a_firer_rolls_two_dice_in_its_own_column_against_every_enemy_aircraft_there(firer, dice, fates):
    over = "I1 vampire 0808 from:1208, I2 hunter 0808 from:1208, I3 mig21 0808 from:1210, P1 b57 0808 from:0508"
    t = flak(f"P9 {firer} 0808, {over}").do("fire:P9:0808", *dice)
    assert t.health("I1", "I2", "I3", "P1") == f"{fates} effective"


@pytest.mark.rule("ipw", "14.2-g", "14.1-d")
def test_the_chances_of_a_shot_are_those_of_two_dice():
    over = "I1 vampire 0808 from:1208, I2 hunter 0808 from:1208, I3 hunter 0808 from:1210 broken"
    assert flak(f"P1 ad_2 0808, {over}").prompt["choices"][1]["note"].split(". ")[1:] == [
        "I1: 50% broken, 8% eliminated",  # 7-10, and 11-12
        "I2: 39% broken, 3% eliminated",  # 8-11, and 12
        "I3: 0% broken, 42% eliminated.",
    ]


@pytest.mark.rule("ipw", "14.2-a", "14.2-d")
def test_the_default_fires_the_best_unit_and_does_not_speak_for_the_other_side_or_the_next_impulse():
    units = "P1 inf_bde 0808, P2 ad_3 0807, P3 inf_div 0808, I1 hunter 0808 from:1208"
    t = flak(f"{units}, I9 inf_div 1010, P4 sabre 1010 from:0508", doctrine={"India": 2}).do("default", *MISS)
    assert (t.says("14.2-g")[:8], t.asks) == ("P2 fires", ("India", "air_defence"))
    t.do("default", *MISS).pass_to("India", "Movement").move("I1", "0808").pass_to("India", "Air Defence")
    assert t.asks == ("Pakistan", "air_defence")


@pytest.mark.parametrize(("near", "far", "hex"), [("vampire", "mirage2000", "0808"), ("mirage2000", "vampire", "0806")])
def test_by_default_a_gun_between_two_hexes_fires_where_it_adds_most_to_attrition(near, far, hex):
    t = flak(f"P1 ad_1 0807, I1 {near} 0808 from:1208, I2 {far} 0806 from:1208").do("default", *MISS)
    assert t.lines("14.2-g")[0].hexes == [hex]


@pytest.mark.rule("ipw", "14.2-b", "10.2-f", "14.2-d")
def test_a_click_that_is_no_shot_says_why_and_takes_the_firers_own_unit_in_a_shared_hex():
    units = "I1 hunter 0808 from:1208, I2 hunter 0606 from:1208, I3 heli_lift 1010, I4 inf_div 1111, I5 gnat 1208"
    t = flak(f"{units}, P1 inf_div 0808, P2 para_bde 0606, P3 inf_div 0303, P4 ad_1 0305, U1 us_marine far_east")
    said = {
        "unit:I2": "14.2-b 0606 can be fired on only by",
        "unit:I3": "10.2-f 1010 not an aircraft in flight",
        "hex:1111": "14.2-b 1111 not an aircraft in flight",
        "unit:I5": "14.2-b 1208 not an aircraft in flight",
        "hex:0606": "14.2-b 0606 P2 cannot fire",
        "unit:U1": "14.2-b cannot fire",
        "unit:P3": "14.2-b 0303 over its own hex",
        "unit:P4": "14.2-c 0305 its own hex or the next",
        "hex:0202": "14.2-b 0202 No enemy aircraft",
        "fire:P1:0606": "14.2-b 0808 over its own hex",
        **dict.fromkeys(("unit:I1", "unit:P1", "hex:9999", "fire:P1:9999", "fire:P1", "fire:X:0808"), "14.2-d answer"),
        "P1:0606": "14.2-d answer",
    }
    assert t.unexplained(said) == {}


@pytest.mark.rule("ipw", "14.2-c", "14.2-d")
def test_a_hex_that_has_been_fired_on_is_the_reason_only_for_a_shot_at_it():
    over = "I1 hunter 0808 from:1208, I2 hunter 0606 from:1208"
    t = flak(f"P1 inf_bde 0808, P2 ad_3 0807, P3 inf_div 0606, {over}").do("fire:P1:0808", *MISS)
    assert [t.blame(f"fire:P2:{hex}") for hex in ("0808", "0606")] == ["14.2-d 0808", "14.2-c 0807"]


@pytest.mark.rule("ipw", "14.1-a", "14.1-b")
def test_a_hex_with_one_sides_aircraft_has_no_battle_and_the_log_names_who_fires_at_whom():
    t = dogfight("hunter su7", "sabre", "I3 gnat 0707 from:1208, P2 sabre 0909 from:0508")
    assert "against Pakistan's aircraft" in t.game.decision.prompt
    fights = t.do(*MISS, *MISS).lines("14.1-b")
    assert ([line.counters for line in fights], t.when[2]) == ([["I1", "I2", "P1"], ["P1", "I1", "I2"]], "Air Defence")


@pytest.mark.rule("ipw", "14.2-b", "14.2-d")
def test_no_fault_is_found_with_a_firer_or_a_target_that_has_one_of_several_shots():
    t = flak("P1 inf_div 0808, P2 inf_div 0606, I1 hunter 0808 from:1208, I2 hunter 0606 from:1208")
    assert t.unexplained(dict.fromkeys(("unit:P1", "unit:P2", "unit:I1", "unit:I2"), "14.2-d answer")) == {}
