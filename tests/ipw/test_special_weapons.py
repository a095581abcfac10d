"""14.3: stand-off fire and special weapons. The special column gives S I, B I, B T, B T C, B T C and E T C."""

import pytest

from tests.ipw.skies import BOTH_MAPS, modern, several, sky

MISSILE = "I1 missile_90 0908, P9 inf_div 0808"
BOMBER = "I2 canberra 0702 from:1208"  # so that there is always something to strike


def line_of_targets():
    """Along line 12, from 1 to 11 hexes south of 1201."""
    return ", ".join(f"P{row} inf_bde 12{row:02d}" for row in range(2, 13))


@pytest.mark.rule("ipw", "14.3-m")
def test_stand_off_fire_needs_an_asterisk_and_the_1990s():
    units = f"{MISSILE}, I3 mig27 0808 from:1208, I4 mirage2000 0807 from:1208, I5 arm_div_90 0908"
    t = modern(units, "strike").hit("0808")
    assert [id for id in t.options if id.startswith("standoff")] == ["standoff:I4", "standoff:I1"]
    assert (t.refusal("standoff:I3"), t.refusal("standoff:I5")) == ("14.3-m", "14.3-m")
    t = sky(units, "strike").hit("0808")
    assert (t.refusal("standoff:I1"), t.refusal("standoff:I4")) == ("14.3-m", "14.3-m")


@pytest.mark.rule("ipw", "14.3-m", "14.3-r")
def test_the_land_game_has_neither_stand_off_nor_special_weapons():
    t = modern(f"{MISSILE}, I9 inf_div 0908, R1 ru_motor_rifle_90 0908", options={"air": False}).do("end")
    assert (t.asks, t.counter("I1")["badge"]) == (("India", "attack"), None)


@pytest.mark.rule("ipw", "14.3-n")
def test_a_land_unit_fires_once_in_the_strike_step_of_each_of_its_own_impulses():
    t = modern(f"{MISSILE}, I3 missile_90 1201, P1 missile_90 0708").pass_to("India", "Strikes")
    assert t.copy().hit("0808").refusal("standoff:P1") == "14.3-n"
    assert t.hit("0808", "standoff:I1", 1).refusal("hex:0808") == "14.3-n"
    assert t.pass_to("India", "Movement").pass_to("India", "Strikes").hit("0808").offers("standoff:I1")


@pytest.mark.rule("ipw", "14.3-n")
def test_a_unit_that_fired_may_still_attack_but_one_with_no_impulse_cannot_fire():
    t = modern("R1 ru_motor_rifle_90 0908, P9 inf_div 0808", "strike").hit("0808", "standoff:R1", 1)
    assert t.attack("0808").totals == (8, 4)
    assert modern(f"{MISSILE}, {BOMBER}".replace("0908", "0908 complete"), "strike").refusal("hex:0808") == "5.6-k"


@pytest.mark.rule("ipw", "14.3-g")
def test_an_aircraft_on_the_ground_fires_nothing():
    t = modern("I1 mirage2000 1208, I2 jaguar 1207 from:1210, P9 inf_div 1207", "strike").hit("1207")
    assert (t.refusal("standoff:I1"), t.reason("special:I1")) == ("14.3-g", "I1 is not in the air")


@pytest.mark.rule("ipw", "14.3-o", "14.3-i")
def test_a_hex_takes_any_number_of_stand_off_attacks_and_one_strike_among_them():
    t = modern(f"{MISSILE}, I2 missile_90 0908, {several('I3 I4 I5', 'mirage2000 0808 from:1208')}", "strike")
    t.hit("0808", "standoff:I1", 1).hit("0808", "leave:I4", "leave:I5", "strike", 1)
    assert [t.copy().hit("0808").refusal(answer) for answer in ("strike", "unit:I4")] == ["14.3-i"] * 2
    t.hit("0808", "standoff:I2", 1).hit("0808", "standoff:I4", 1)
    assert (len(t.lines("14.3-q")), len(t.lines("14.3-j"))) == (3, 1)


@pytest.mark.rule("ipw", "14.3-p")
@pytest.mark.parametrize(
    ("firer", "reach"),
    [
        ("R1 ru_motor_rifle_90 1201", 2),
        ("I1 mirage2000 1201 from:1306", 3),
        ("I1 missile_90 1201", 5),
        ("R1 ru_bomber_90 1201 from:ussr", 10),
    ],
)
def test_range_counts_the_target_hex_and_ignores_the_units_between(firer, reach):
    t = modern(f"{firer}, {line_of_targets()}", "strike")
    assert {hex for hex in t.hexes if hex[:2] == "12"} == {f"12{1 + n:02d}" for n in range(1, reach + 1)}
    assert t.refusal(f"hex:12{2 + reach:02d}") == "14.3-p"


@pytest.mark.rule("ipw", "14.3-p")
def test_range_ignores_terrain_and_belongs_to_each_firer():
    t = modern("I1 missile_90 1002, R1 ru_motor_rifle_90 1002, P9 inf_div 1007", "strike").hit("1007")
    assert (t.offers("standoff:I1"), t.refusal("standoff:R1")) == (True, "14.3-p")


@pytest.mark.rule("ipw", "14.3-p")
def test_no_range_reaches_the_other_map():
    files = {
        "standoff_ranges.csv": "firer,range_hexes,strength_divisor\n"
        + "\n".join(f"{firer},50,1" for firer in ("aircraft", "strategic", "missile", "land", "task_force"))
    }
    t = modern(f"{MISSILE}, P8 inf_div 5404", "strike", maps=BOTH_MAPS, files=files)
    assert ("0515" in t.hexes, t.refusal("hex:5404")) == (True, "14.3-p")


@pytest.mark.rule("ipw", "14.3-q")
@pytest.mark.parametrize(
    ("firer", "die", "words"),
    [
        ("I1 missile_90 0704", 4, "Strength 2 is 1-2, column 1. Die 4: no effect."),
        ("I1 mirage2000 0704 from:1208", 4, "Strength 4 is 3-4, column 2. Die 4: I,"),
        ("I1 mirage2000 0704 from:1208 broken", 5, "Strength 2 is 1-2, column 1. Die 5: I,"),
        ("R1 ru_bomber_90 0704 from:ussr", 6, "Strength 7 is 5+, column 3. Die 6: B T,"),
        ("R1 ru_motor_rifle_90 0704", 6, "Strength 4 is 3-4, column 2. Die 6: B I,"),
    ],
)
def test_stand_off_fire_rolls_one_die_in_the_firers_column(firer, die, words):
    told = modern(firer, "strike").hit("0702", f"standoff:{firer[:2]}", die).says("14.3-q")
    assert (told[: len(words)], "divided by 2" in told) == (words, "motor_rifle" in firer)


@pytest.mark.rule("ipw", "14.3-r")
def test_advanced_and_strategic_bombers_and_stand_off_units_carry_special_weapons():
    over = "I2 mig29 0808 from:1208, I3 jaguar 0808 from:1208, I4 mig29 0808 from:1210 broken"
    t = modern(f"{MISSILE}, {over}, R1 su_bomber 0808 from:ussr, I5 arm_div_90 0908", "strike").hit("0808")
    assert {id for id in t.options if id.startswith("special")} == {"special:I1", "special:I2", "special:R1"}
    assert [t.refusal(f"special:{unit}") for unit in ("I3", "I5", "I4")] == ["14.3-r", "14.3-r", "14.3-a"]


@pytest.mark.rule("ipw", "14.3-r")
def test_without_an_asterisk_special_weapons_fall_only_on_the_hex_overflown():
    t = modern(f"{MISSILE}, I2 mig29 0807 from:1208, I3 mirage2000 0807 from:1208", "strike").hit("0808")
    assert (t.refusal("special:I2"), t.offers("special:I3")) == ("14.3-r", True)


@pytest.mark.rule("ipw", "14.3-r")
@pytest.mark.parametrize(
    ("limit", "made", "open"), [(3, 2, True), (3, 3, False), (0, 0, False), (1, 0, True), ("unlimited", 9, True)]
)
def test_each_side_has_the_number_of_special_attacks_that_the_option_gives(limit, made, open):
    used = {"India": made, "Pakistan": 5}
    t = modern(MISSILE, "strike", options={"special_attacks": limit}, special_attacks=used).hit("0808")
    assert (t.offers("special:I1"), t.offers("standoff:I1")) == (open, True)
    assert open or t.reason("special:I1") == f"India has no special weapons {'left' if made else 'in this game'}"


@pytest.mark.rule("ipw", "14.3-r")
def test_a_special_attack_is_counted_and_is_the_units_one_shot():
    t = modern(f"{MISSILE}, I2 missile_90 0908", "strike", options={"special_attacks": 1})
    t.hit("0808", "special:I1", 2).hit("0808")
    assert (t.refusal("standoff:I1"), t.refusal("special:I2")) == ("14.3-n", "14.3-r")


@pytest.mark.rule("ipw", "14.3-s")
@pytest.mark.parametrize("era", ["1965", "1971"])
def test_the_superpowers_have_special_weapons_in_every_era(era):
    t = sky("S1 su_bomber 0508 from:ussr", "strike", era=era).hit("0508", "special:S1", 3)
    assert t.markers("target_destroyed") == ["0508"]
    assert sky("U1 us_f4 1208 from:0508", "strike", era=era, phasing="Pakistan").hit("1208").offers("special:U1")


@pytest.mark.rule("ipw", "14.3-t")
@pytest.mark.parametrize(("side", "unit", "hex"), [("India", "I1", "0508"), ("Pakistan", "P1", "1208")])
def test_india_and_pakistan_have_special_weapons_only_in_the_1990s(side, unit, hex):
    units = f"{unit} f16 {hex} from:0510"
    assert sky(units, "strike", phasing=side).hit(hex).refusal(f"special:{unit}") == "14.3-t"
    assert modern(units, "strike", phasing=side).hit(hex).offers(f"special:{unit}")


@pytest.mark.rule("ipw", "14.3-u", "14.3-v")
@pytest.mark.parametrize(
    ("die", "fate", "markers"),
    [
        (2, "broken", ["interdiction"]),
        (3, "broken", ["target_destroyed"]),
        (4, "broken", ["target_destroyed", "contaminated"]),
        (6, "eliminated", ["target_destroyed", "contaminated"]),
    ],
)
def test_a_special_attack_reads_the_special_column_whatever_the_firers_strength(die, fate, markers):
    t = modern("I1 missile_90 0705, P9 inf_div 0702", "strike").hit("0702", "special:I1", die)
    assert (t.health("P9"), [marker["kind"] for marker in t.seen()["markers"]]) == (fate, markers)
    assert t.says("14.3-u").startswith(f"Special weapons use column 4. Die {die}:")


@pytest.mark.rule("ipw", "14.3-v", "14.3-w")
def test_survivors_leave_a_contaminated_hex_at_once_by_their_owners_choice_or_are_lost():
    units = "I1 missile_90 1108, I9 inf_div 0806, P7 inf_div 0808, P8 inf_div 0808, P9 depot 0808"
    t = modern(units, "strike").hit("0808", "special:I1", 4)
    assert (t.markers("contaminated"), "(14.3-w)" in t.says("14.3-v")) == (["0808"], True)
    assert (t.health("P9"), t.asks, t.refusal("hex:0608")) == ("eliminated", ("Pakistan", "retreat"), "8.4-a")
    assert (t.do("hex:0809").at("P7"), t.says("14.3-w")) == ("0809", "P7 retreats to 0809.")
    assert t.do("hex:0807", 5).health("P7", "P8") == "broken eliminated"


@pytest.mark.rule("ipw", "14.3-w")
def test_a_survivor_with_no_way_out_is_lost_and_nobody_leaves_a_clean_hex():
    t = modern("I1 missile_90 1303, I9 inf_div 1401, P9 inf_div 1501", "strike", contaminated=["1402", "1502"])
    t.hit("1501", "special:I1")
    assert (t.copy().do(3).at("P9"), t.do(4).health("P9")) == ("1501", "eliminated")


@pytest.mark.rule("ipw", "14.3-x", "14.3-y")
def test_the_side_that_begins_pays_for_every_special_attack_and_the_other_for_none():
    units = f"{several('I1 I2', 'missile_90 0905')}, {several('P1 P2', 'missile_90 0805')}"
    t = modern(units, "strike").hit("0702", "special:I1", 1)
    assert (t.scores, t.says("14.3-x")) == (
        (-25, 0),
        "India loses 25 points as the side that first used special weapons.",
    )
    t.pass_to("Pakistan", "Strikes").hit("1205", "special:P1", 1).hit("1205", "special:P2", 1)
    assert (t.scores, t.says("14.3-y")) == ((-25, 0), "Pakistan loses nothing for answering in kind.")
    assert t.pass_to("India", "Strikes").hit("0702", "special:I2", 1).scores == (-30, 0)


@pytest.mark.rule("ipw", "14.3-x")
def test_stand_off_fire_costs_nothing():
    assert modern(MISSILE, "strike").hit("0808", "standoff:I1", 1).scores == (0, 0)


@pytest.mark.rule("ipw", "14.3-g", "14.3-p", "14.3-n")
def test_a_hex_out_of_reach_is_explained_by_the_launchers_that_are_on_the_map_or_in_the_air():
    idle = "I1 mirage2000 1208, I3 missile_90 central_india, P9 inf_div 1207"
    assert modern(f"{idle}, {BOMBER}", "strike").unexplained({"hex:1207": "14.3-g 1207 None of your aircraft"}) == {}
    t = modern(f"{idle}, {BOMBER}, I4 missile_90 1202 launched", "strike")
    assert t.unexplained({"hex:1207": "14.3-n 1202 already fired", "hex:1208": "14.3-p 1208 or in range"}) == {}
    t = modern(MISSILE, "strike").hit("0808")
    assert t.options == ["standoff:I1", "special:I1"]
    assert t.unexplained({"strike": "14.3-g 0808 can still strike"}) == {}


@pytest.mark.rule("ipw", "14.3-t", "14.3-r", "14.3-m")
def test_irregular_nations_have_no_special_weapons_and_each_refusal_gives_the_year_only_if_it_matters():
    t = modern("M1 missile_90 0908, P9 inf_div 0808, I5 arm_div_90 0908", "strike", doctrine={"Mukti Bahini": 1})
    assert [t.hit("0808").reason("special:M1"), t.reason("special:I5"), t.reason("standoff:I5")] == [
        "Mukti Bahini has no special weapons",
        "I5 cannot carry special weapons",
        "I5 has no stand-off weapons",
    ]
    t = sky("S1 su_fighter 0508 from:1208, I1 f16 0508 from:1208", "strike").hit("0508")
    assert (t.reason("special:S1"), t.reason("special:I1")) == (
        "S1 cannot carry special weapons",
        "India has no special weapons before the 1990s",
    )


@pytest.mark.rule("ipw", "14.3-q", "14.3-j")
def test_only_fire_from_a_distance_is_divided_and_the_task_forces_special_weapons_are_like_any_others():
    ranges = "firer,range_hexes,strength_divisor\naircraft,3,2\nstrategic,3,1\nmissile,3,1\nland,3,1\ntask_force,3,1"
    t = modern("I1 mirage2000 0702 from:1208", "strike", files={"standoff_ranges.csv": ranges}).hit("0702")
    assert t.copy().do("strike", 1).says("14.3-j")[:10] == "Strength 4"
    assert t.do("standoff:I1", 1).says("14.3-q")[:10] == "Strength 2"
    t = modern("U0 us_task_force_90 0214", "strike", phasing="Pakistan").hit("1208", "special:U0", 1)
    assert (len(t.lines("14.3-r")), t.lines("17.3-a")) == (1, [])


@pytest.mark.rule("ipw", "14.3-o", "14.3-i")
def test_stand_off_and_special_fire_leave_a_hex_its_strike():
    t = modern(f"{MISSILE}, I2 missile_90 0908, I3 jaguar 0808 from:1208", "strike")
    assert t.hit("0808", "standoff:I1", 1).hit("0808", "special:I2", 2).hit("0808").offers("strike")
