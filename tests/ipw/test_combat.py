"""8.0 to 8.3: who attacks, with what strength, and on which table and column."""

import pytest

from tests.ipw.positions import PACKAGED, SPARE, position

# Each kind of ground has its own hex, and is attacked from the next one south.
SITES = {
    "clear": "0202",
    "rough": "0205",
    "forest": "0208",
    "desert": "0211",
    "salt_marsh": "0402",
    "mountain": "0405",
    "glacier": "0408",
    "clear city": "0411",
    "rough city": "0602",
    "mountain city": "0605",
    "desert city": "0608",
}
LAND = {
    "ground": {hex: ground for ground, hex in SITES.items()} | {"1202": "mountain", "1205": "rough", "1214": "sea"},
    "sides": {
        "1010-1011": "minor_river",
        "1010-1110": "main_river road bridge",
        "1205-1206": "minor_river",
        "1201-1202": "road",
        "1202-1302": "railway",
        "1202-1203": "track",
        "1408-1409": "sea_hexside",
        "1407-1408": "sea_hexside road bridge",
    },
}
TWO_TARGETS = "I1 inf_div 1011, I2 inf_div 1110, P1 inf_div 1010, P2 inf_div 1111"  # each beside both attackers


def fight(units, result="-/-", **more):
    return position(f"{units}, {SPARE}", "combat", result=result, **LAND, **more)


def fight_in(ground, attacker, defenders):
    hex = SITES[ground]
    units = [f"P{n} {make} {hex}" for n, make in enumerate(defenders.split(), 1)]
    return fight(", ".join([f"I1 {attacker} {int(hex) + 1:04d}", *units])).attack(hex)


def modifiers(t, hex="1010", *left_out):
    """Those of the preview, which the log of the battle must bear out."""
    t = t.copy().do(f"hex:{hex}", *(f"leave:{unit}" for unit in left_out))
    rules = [term["rule"] for term in t.prompt["choices"][0]["odds"].get("modifiers", [])]
    said = t.do("attack", 1).says("8.2-j")
    assert all(f"+1 ({rule})" in said for rule in rules)
    assert (f"Die 1 +{len(rules)} = {1 + len(rules)}:" if rules else "Die 1:") in said
    return rules


@pytest.mark.rule("ipw", "8.0-a")
def test_the_phasing_side_attacks_an_enemy_beside_it():
    t = fight("I1 arm_div 1011, P1 inf_div 1012, P2 inf_div 1013", phasing="Pakistan")
    assert (t.asks, t.ends, t.refusal("hex:1013")) == (("Pakistan", "attack"), {"1011", "1502"}, "8.0-a")
    assert (t.do("hex:1011").refusal("unit:I1"), t.refusal("leave:P1")) == ("8.0-a", "8.0-a")
    assert t.do("attack", 1).battle[:2] == (4, 6)


@pytest.mark.rule("ipw", "8.0-a", "8.1-b")
def test_a_unit_attacks_once_in_an_impulse_and_one_left_out_may_attack_elsewhere():
    t = fight("I1 inf_div 1011, I2 arm_div 1011, P1 inf_bde 0911, P2 inf_bde 1111, P3 inf_bde 1012")
    assert t.attack("0911", "I2").battle[0] == 4
    assert (t.copy().do("hex:1111").refusal("unit:I1"), t.attack("1111").battle[0]) == ("8.0-a", 6)
    assert t.refusal("hex:1012") == "8.0-a"


@pytest.mark.rule("ipw", "8.1-a", "8.2-d")
def test_units_beside_the_target_combine_and_no_others():
    t = fight("I1 inf_div 1009, I2 inf_bde 1109, I3 arm_div 1109, I4 arm_div 1008, P1 inf_div 1010").do("hex:1010")
    assert (t.refusal("unit:I4"), t.do("leave:I3", "add:I3", "attack", 1).battle) == ("8.1-a", (12, 4, "3:1"))
    assert t.says("8.1-a") == "India attacks 1010 with I1, I2 and I3."


@pytest.mark.rule("ipw", "8.1-c", "8.2-d")
def test_everything_in_the_hex_defends():
    t = fight("I1 inf_div 1009, P1 inf_div 1010, P2 depot 1010, K1 inf_bde 1010 broken, P3 inf_div 1109", "-/E")
    assert (t.attack("1010").battle[1], t.health("P2", "K1", "P3")) == (4 + 1 + 1, "eliminated eliminated effective")


@pytest.mark.rule("ipw", "8.1-d")
def test_a_hex_is_attacked_once_in_each_impulse():
    t = fight(TWO_TARGETS, doctrine={"India": 2}).attack("1010", "I2")
    assert t.refusal("hex:1010") == "8.1-d"
    assert len(t.do("end", "end").attack("1010").lines("8.1-a")) == 2


@pytest.mark.rule("ipw", "8.2-a")
def test_a_battle_is_finished_before_the_next_is_worked_out():
    t = fight(TWO_TARGETS, "-/O").attack("1010", "I2")
    assert "hex:1111" not in t.options
    t.do("retreat", "hex:1009", "stay")
    assert (t.asks, t.seen()["battle"], t.ends) == (("India", "attack"), None, {"1111", "1501"})


@pytest.mark.rule("ipw", "8.2-b", "8.2-c")
@pytest.mark.parametrize(
    ("year", "pakistanis", "open"), [(1990, 0, True), (1990, 1, True), (1990, 2, False), (1989, 0, False)]
)
def test_the_air_ground_table_is_open_from_1990_to_an_attack_at_least_half_american(year, pakistanis, open):
    allies = "".join(f", P{n} inf_bde 1009" for n in range(pakistanis))
    t = fight(f"U1 us_marine 1009, I1 inf_div 1010{allies}", phasing="Pakistan", year=year).do("hex:1010")
    assert ("attack:combined_arms" in t.options) == open
    assert ("Air-ground table (8.2-b)" if open else "Combined arms table (8.2-c)") in t.do("attack", 1).says("8.2-j")


@pytest.mark.rule("ipw", "8.2-b", "6.1-a")
def test_an_excess_american_does_not_open_the_air_ground_table():
    units = "U1 us_marine 1009, U2 us_marine 1009 excess, I1 inf_div 1010"
    t = fight(units + "".join(f", P{n} inf_bde 1009" for n in (1, 2, 3)), phasing="Pakistan", year=1990)
    assert "attack:combined_arms" not in t.do("hex:1010", "leave:P1").options
    assert "attack:combined_arms" in t.do("leave:P2").options


@pytest.mark.rule("ipw", "8.2-b", "8.2-c", "8.2-j")
def test_the_attacker_chooses_the_table_and_aircraft_do_not_count_towards_the_half():
    units = "U1 us_marine 1011, P1 inf_bde 1011, I1 inf_div 1010, P3 sabre 1010 from:0101"
    t = position(f"{units}, {SPARE}", "combat", phasing="Pakistan", era="1990s").do("hex:1010")
    assert "10 against 4 is 2:1, column 5. Die 3: -/SR" in t.copy().do("attack", 3).says("8.2-j")
    assert "10 against 4 is 2:1, column 5. Die 3: S/O" in t.do("attack:combined_arms", 3).says("8.2-j")


@pytest.mark.rule("ipw", "8.2-d", "8.2-e", "8.2-f", "8.3-d")
@pytest.mark.parametrize(
    ("ground", "infantry", "mounted"),
    [
        ("clear", 1, 1),
        ("desert", 1, 1),
        ("rough", 2, 2),
        ("forest", 2, 1),
        ("salt_marsh", 2, 1),
        ("mountain", 3, 1),
        ("clear city", 2, 1),
        ("rough city", 3, 2),
        ("mountain city", 3, 1),
    ],
)
def test_each_defender_is_multiplied_by_the_ground_that_it_can_use(ground, infantry, mounted):
    t = fight_in(ground, "heli_lift", "inf_div arm_div heli_lift")
    assert t.battle[:2] == (1, 4 * infantry + (6 + 1) * mounted)
    assert ("no benefit from" in t.says("8.2-j") and "(8.3-d)" in t.says("8.2-j")) == (infantry != mounted)


@pytest.mark.rule("ipw", "8.2-e")
def test_a_river_and_rough_ground_together_triple():
    t = fight("I1 inf_div 1206, P1 inf_div 1205").attack("1205")
    assert "Defence: P1, 4 x3 for rough and minor river: 12 (8.2-e)." in t.says("8.2-j")


@pytest.mark.rule("ipw", "8.2-f")
def test_no_table_can_multiply_by_more_than_three():
    terrain = (PACKAGED / "terrain.csv").read_text().replace("rough,hex,2,1,2,1,1,2,", "rough,hex,2,1,2,1,1,4,")
    t = fight("I1 inf_div 1204, P1 inf_div 1205", files={"terrain.csv": terrain}).attack("1205")
    assert "Defence: P1, 4 x3 for rough: 12 (8.2-f)." in t.says("8.2-j")


@pytest.mark.rule("ipw", "8.2-d")
def test_a_river_doubles_bridge_or_no_bridge_but_only_if_every_attacker_crosses_one():
    t = fight("I1 inf_div 1011, I2 inf_div 1110, I3 inf_div 1109, P1 inf_div 1010")
    assert t.copy().attack("1010", "I3").battle[1] == 8
    assert "Defence: P1, not every attacker crosses the minor river: 4 (8.2-d)." in t.attack("1010").says("8.2-j")


@pytest.mark.rule("ipw", "8.2-g", "8.2-h", "8.2-i")
@pytest.mark.parametrize(
    ("attack", "defence", "odds", "rule"),
    [
        (4, 4, "1:1", "8.2-g"),
        (10, 7, "1:1", "8.2-g"),
        (6, 4, "1.5:1", "8.2-i"),
        (13, 7, "1.5:1", "8.2-i"),
        (8, 4, "2:1", "8.2-g"),
        (11, 4, "2:1", "8.2-g"),
        (9, 3, "3:1", "8.2-g"),
        (14, 1, "6:1", "8.2-g"),
        (6, 7, "1:2", "8.2-h"),
        (2, 4, "1:2", "8.2-h"),
        (3, 7, "1:3", "8.2-h"),
        (1, 7, "1:3", "8.2-h"),
    ],
)
def test_the_odds_are_rounded_for_the_defender(attack, defence, odds, rule):
    makes = {1: "inf_bde_weak", 2: "inf_bde", 3: "inf_div_weak", 4: "inf_div", 6: "arm_div", 7: "arm_div_strong"}
    parts = [attack] if attack in makes else [7, attack - 7]
    units = [f"I{n} {makes[part]} 1009" for n, part in enumerate(parts)]
    t = fight(", ".join([*units, f"P1 {makes[defence]} 1010"])).attack("1010")
    assert (t.battle, f"at {odds} ({rule})" in t.says("8.2-j")) == ((attack, defence, odds), True)
    assert ("no column for the exact odds" in t.says("8.2-j")) == (1 in (attack, defence))


@pytest.mark.rule("ipw", "8.2-j")
def test_each_face_of_the_die_reads_its_own_row_as_the_preview_said():
    t = position("I1 inf_div 1011, P1 inf_bde 1010", "combat").do("hex:1010")
    (column,) = t.prompt["choices"][0]["odds"]["columns"]
    results = ["S/-", "S/O", "S/O", "S/SR", "-/SR", "-/BR"]
    assert [outcome["code"] for outcome in column["outcomes"] for _ in outcome["faces"]] == results
    for die, result in enumerate(results, 1):
        assert f"2:1, column 5. Die {die}: {result}," in t.copy().do("attack", die).says("8.2-j")


@pytest.mark.rule("ipw", "8.3-a")
@pytest.mark.parametrize(
    ("attacker", "hex"), [("arm_div 0406", "0405"), ("inf_div 0409", "0408"), ("inf_div 1409", "1408")]
)
def test_no_unit_attacks_into_or_across_what_it_cannot_enter(attacker, hex):
    assert fight(f"I1 {attacker}, P1 inf_div {hex}").refusal(f"hex:{hex}") == "8.3-a"


@pytest.mark.rule("ipw", "8.3-a", "8.3-b")
def test_a_road_a_railway_or_a_track_lifts_that_ban_for_those_who_attack_along_it():
    units = "I1 arm_div 1201, I2 arm_div 1302, I3 arm_div 1203, I4 arm_div 1102, P1 inf_div 1202"
    t = fight(units).do("hex:1202")
    assert (t.refusal("unit:I4"), t.do("attack", 1).battle[0]) == ("8.3-a", 18)
    assert "1408" in fight("I1 inf_div 1407, P1 inf_div 1408").ends
    assert fight(units, destroyed=["1202"]).refusal("hex:1202") == "8.3-a"


@pytest.mark.rule("ipw", "8.3-b", "8.4-d")
def test_armour_attacks_along_an_interdicted_road_but_cannot_advance_along_it():
    t = fight("I1 arm_div 1201, I2 inf_div 1201, P1 inf_div 1202", "-/E", interdicted=["1202"]).attack("1202")
    assert (t.battle[0], t.refusal("unit:I1"), t.do("advance").at("I1"), t.at("I2")) == (10, "8.4-d", "1201", "1202")


@pytest.mark.rule("ipw", "8.3-c")
def test_a_helicopter_attacks_across_a_sea_hexside_but_not_into_the_sea():
    t = fight("I1 heli_lift 1409, P1 inf_div 1408, I2 heli_lift 1213, U1 us_task_force 1214")
    assert (t.ends, t.refusal("hex:1214")) == ({"1408", "1501"}, "17.0-d")
    assert fight("I2 heli_lift 1213, U1 us_marine 1214").refusal("hex:1214") == "8.3-a"


@pytest.mark.rule("ipw", "8.3-e", "10.1-c", "10.1-d")
@pytest.mark.parametrize(
    ("ground", "attack", "defence"),
    [
        ("rough", 2, 2),
        ("forest", 2, 2),
        ("mountain", 2, 3),
        ("glacier", 2, 3),
        ("salt_marsh", 1, 2),
        ("desert", 1, 1),
        ("clear city", 1, 2),
    ],
)
def test_light_units_attack_bad_ground_at_double_and_defend_it_as_infantry_do(ground, attack, defence):
    t = fight_in(ground, "mtn_div", "mtn_bde")
    assert t.battle[:2] == (4 * attack, 2 * defence)
    assert (f"Attack: I1, 4 x2 for {ground}: 8 (10.1-c)." in t.says("8.2-j")) == (attack == 2)


@pytest.mark.rule("ipw", "8.3-e")
def test_no_other_attacker_is_changed_by_the_ground_nor_a_light_one_by_its_own():
    assert fight("I1 inf_div 1206, I2 arm_div 1204, I3 heli_lift 1204, P1 inf_div 1205").attack("1205").battle[0] == 11
    assert fight("I1 mtn_div 1205, P1 inf_div 1206").attack("1206").battle[0] == 4


@pytest.mark.rule("ipw", "CRT-d")
def test_combined_arms_needs_both_arms_effective():
    t = fight("I1 arm_div 1009, I2 inf_div 1009, I3 inf_div 1009 broken, I4 para_bde 1009, P1 inf_div 1010")
    assert [modifiers(t, "1010", *left_out) for left_out in ((), ["I1"], ["I2"])] == [["CRT-d"], [], []]


@pytest.mark.rule("ipw", "CRT-d")
@pytest.mark.parametrize(("ground", "open"), [("desert", True), ("rough", False), ("clear city", False)])
def test_combined_arms_needs_open_ground_with_no_city(ground, open):
    hex, south = SITES[ground], f"{int(SITES[ground]) + 1:04d}"
    assert modifiers(fight(f"I1 arm_div {south}, I2 inf_div {south}, P1 inf_div {hex}"), hex) == ["CRT-d"] * open


@pytest.mark.rule("ipw", "CRT-e")
def test_envelopment_needs_opposite_sides_or_three_hexes():
    t = fight("I1 inf_div 1009, I2 inf_div 1109, I3 inf_div 1110, I4 inf_div 1011, I5 inf_div 1009, P1 inf_div 1010")
    left_out = {"opposite": ["I2", "I3"], "three": ["I4"], "apart": ["I2", "I4"], "together": ["I3", "I4"]}
    assert [name for name in left_out if modifiers(t, "1010", *left_out[name]) == ["CRT-e"]] == ["opposite", "three"]


@pytest.mark.rule("ipw", "8.0-a", "1.4-b", "8.1-a", "7.5-b")
def test_a_refused_attack_points_at_the_unit_or_the_hex_that_is_the_cause():
    units = "I1 depot 0406, I2 arm_div 0404, P1 inf_div 0405, I3 depot 1011, P2 inf_div 1012, P3 inf_div 0909"
    t = fight(f"{units}, I4 inf_div 1313 attacked, I5 inf_div 1315, I6 hunter 1010 from:1210")
    said = {
        "hex:0405": "8.3-a 0404 could not enter",
        "hex:1012": "1.4-b 1011 in brackets",
        "unit:I3": "1.4-b 1011 in brackets",
        "unit:I4": "8.0-a 1313 already attacked",
        "unit:I5": "8.0-a 1315 holds no enemy",
        "unit:I6": "8.0-a 1010 holds no enemy",
        "unit:P3": "7.5-b 0909 No unit of yours",
        "hex:0001": "1.3-a not on a map",
        "nonsense": "8.0-a answer",
    }
    assert t.unexplained(said) == {}
    said = {
        "unit:I5": "8.1-a 1315 not next to 1501",
        "unit:I9": "8.1-a answer",
        "hex:1501": "8.0-a 1501 only the phasing",
    }
    assert t.do("hex:1501").unexplained(said) == {}


@pytest.mark.rule("ipw", "8.2-j")
def test_the_battle_stays_on_the_table_with_its_die_until_it_is_settled():
    t = fight("I1 inf_div 1009, P1 inf_div 1010", "-/O").do("hex:1010", "attack")
    assert (t.seen()["battle"]["attackers"], t.seen()["battle"]["outcome"]) == (["I1"], None)
    assert t.do(3).seen()["battle"]["outcome"].startswith("Die 3: -/O")
    assert "India ends Land Combat." in [line.text for line in t.do("stand", 1, "end").lines("2.0-c")]


@pytest.mark.rule("ipw", "8.2-j", "1.5-a", "CRT-d")
def test_a_modifier_moves_the_result_down_the_column():
    t = position("I1 arm_div_weak 1011, I2 inf_div 1011, P1 inf_div 1010", "combat").attack("1010", die=5)
    assert "2:1, column 5. Die 5 +1 = 6: -/BR" in t.says("8.2-j")


@pytest.mark.rule("ipw", "8.2-d")
def test_the_weakest_river_crossed_is_the_one_that_counts_and_the_log_gives_no_reason_that_does_not_apply():
    terrain = (PACKAGED / "terrain.csv").read_text().replace("+3,+0,+0,2,2,", "+3,+0,+0,3,3,")
    t = fight("I1 inf_div 1011, I2 inf_div 1110, P1 inf_div 1010", files={"terrain.csv": terrain})
    assert "Defence: P1, 4 x2 for minor river: 8 (8.2-d)." in t.copy().attack("1010").says("8.2-j")
    assert "Defence: P1, 4 x3 for main river: 12 (8.2-d)." in t.attack("1010", "I1").says("8.2-j")
    assert "Defence: P1: 4 (8.2-d)." in fight("I1 inf_div 1407, P1 inf_div 1408").attack("1408").says("8.2-j")
    assert "Attack: I1: 4 (8.2-d)." in fight_in("clear", "mtn_div", "inf_div").says("8.2-j")


@pytest.mark.rule("ipw", "8.2-b", "8.2-c")
def test_where_one_table_is_open_the_choice_is_just_to_attack():
    assert fight("I1 inf_div 1009, P1 inf_div 1010", year=1990).do("hex:1010").prompt["choices"][0]["label"] == "Attack"
    t = fight("U1 us_marine 1009, I1 inf_div 1010", phasing="Pakistan", year=1990).do("hex:1010")
    assert t.prompt["choices"][0]["label"] == "Attack on the air-ground table"
