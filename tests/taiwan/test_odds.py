"""S9.1 to S9.6: who may attack, and at what odds."""

from random import Random

import pytest

from tests.taiwan.field import Table, field
from tests.taiwan.positions import position
from wartable.board import grid

COMBAT, ALLIES_ATTACK = "basic_combat", "second_combat"
RING = grid.names(grid.around(1505))


def ringed(attacker, grounds, defender="inf", **more):
    """One attacker, with a defender on each kind of ground around it."""
    units = ",".join(f"R{hex} {defender} {hex}" for hex in RING[: len(grounds)])
    t = field(f"P1 {attacker}, {units}", COMBAT, ground=dict(zip(RING, grounds, strict=False)), **more)
    return t, RING[: len(grounds)]


@pytest.mark.rule("taiwan", "S9.1-a")
def test_each_unit_attacks_once_and_each_hex_is_attacked_once():
    units = "P1 inf 1505, P2 inf 1406, P3 inf 1504, P4 guard 1607, R1 inf 1506, R2 inf 1605, R3 inf 1808"
    t = field(units, COMBAT, result="-/-")
    assert (t.ends, "end" in t.options) == ({"1506", "1605", "1112"}, True)
    assert [t.refusal(answer) for answer in ("hex:1808", "hex:1507", "unit:P4")] == ["S9.1-a"] * 3
    choosing = t.copy().do("hex:1506")
    assert [pick["counter"] for pick in choosing.prompt["picks"]] == ["P1", "P2"]
    assert (choosing.refusal("unit:P3"), choosing.do("leave:P1").refusal("leave:P2")) == ("S9.1-a", "S9.1-a")
    t.attack("1506", "P2")
    assert "already been attacked" in t.reason("hex:1506")
    assert "already attacked" in t.reason("unit:P1")
    assert t.strengths("1605") == (4, 4)


@pytest.mark.rule("taiwan", "S9.1-b")
def test_no_attack_crosses_water_or_an_unbridged_major_river():
    sides = {"1505-1405": "water_hexside", "1505-1406": "major_river", "1505-1504": "major_river highway"}
    t, _ = ringed("inf 1505", ["flat"] * 3, sides=sides)
    assert (t.ends, t.refusal("hex:1405"), t.refusal("hex:1406")) == ({"1504", "1112"}, "S9.1-b", "S9.1-b")


@pytest.mark.rule("taiwan", "S9.1-b")
@pytest.mark.parametrize(("make", "barred"), [("motor", {"1406"}), ("mech", {"1405", "1406"})])
def test_mountains_are_attacked_along_roads(make, barred):
    sides = {"1505-1504": "secondary_road", "1505-1506": "secondary_road"}
    t, hexes = ringed(f"{make} 1505", ["mountain", "high_mountain"] * 2, sides=sides)
    assert {*hexes} - t.ends == barred
    assert t.refusal("hex:1406") == "S9.1-b"


@pytest.mark.rule("taiwan", "S9.2-b", "S9.2-c", "S2.1-b")
@pytest.mark.parametrize(
    ("make", "good", "bad"),
    [("armor", [14, 14, 7, 7, 7, 7], 3), ("mech", [8, 8, 5, 5, 5, 5], 2), ("motor", [4] * 6, 4)],
)
def test_armor_is_strong_in_the_open_and_weak_in_bad_ground(make, good, bad):
    t, hexes = ringed(f"{make} 1505", ["flat", "rough", "flat_woods", "urban", "flat city", "flat fortification"])
    assert [t.strengths(hex)[0] for hex in hexes] == good
    roads = {f"1505-{hex}": "highway" for hex in RING}
    t, hexes = ringed(f"{make} 1505", ["marsh", "highland", "highland_woods", "mountain", "high_mountain"], sides=roads)
    assert [t.strengths(hex)[0] for hex in hexes] == [bad] * 5


@pytest.mark.rule("taiwan", "S9.2-c")
def test_bad_ground_leaves_a_unit_at_least_one():
    t = field("P1 armor 1505 reduced unsupplied, R1 inf 1506", COMBAT, ground={"1506": "marsh"})
    assert t.strengths("1506") == (1, 4)


@pytest.mark.rule("taiwan", "S9.2-b")
def test_armor_among_the_defenders_cancels_the_bonus():
    t = field("P1 armor 1505, R1 armor 1405, R2 mech 1406, R3 inf 1406, R4 motor 1504", COMBAT)
    assert [t.strengths(hex)[0] for hex in RING[:3]] == [7, 7, 14]


@pytest.mark.rule("taiwan", "S9.2-a", "S9.2-d", "S19.5-a", "S1.0-d")
def test_each_unit_is_adjusted_by_itself_for_supply_then_ground_then_river():
    units = "P1 armor 1505 unsupplied, P2 militia 1505, P3 mech 1406, P4 inf 1606, R1 inf 1506 unsupplied"
    t = field(units, COMBAT, sides={"1505-1506": "minor_river", "1406-1506": "major_river highway"})
    assert [term["low"] for term in t.odds("1506")["attack"]] == [3, 1, 4, 4]
    assert t.strengths("1506") == (12, 4)
    assert "halved out of supply (S19.5-a), raised in open ground (S9.2-b) and halved across a river (S9.2-d)" in (
        t.attack("1506").says("S9.7-a")
    )
    assert field("P1 armor 1505 unsupplied, R1 inf 1506", COMBAT).strengths("1506") == (6, 4)


@pytest.mark.rule("taiwan", "S9.2-e")
def test_infantry_doubles_its_defence_in_an_urban_hex():
    units = "P1 inf 1505, R1 inf 1405, R2 light 1405, R3 alpine 1405, R4 motor 1406, R5 mech 1406, R6 inf 1504"
    t = field(units, COMBAT, ground={"1405": "urban", "1406": "urban", "1504": "flat city"})
    assert [t.strengths(hex)[1] for hex in RING[:3]] == [24, 9, 4]


@pytest.mark.rule("taiwan", "S9.3-a", "S9.6-a", "S9.6-b")
@pytest.mark.parametrize(
    ("attackers", "defenders", "ratio", "column", "remainder"),
    [
        ("militia", "inf", "1:3", 5, False),
        ("militia militia", "big", "1:3", 5, False),
        ("militia militia", "mech", "1:3", 5, True),
        ("inf", "big", "1:2", 6, True),
        ("inf", "inf", "1:1", 7, False),
        ("inf militia", "inf", "1:1", 7, True),
        ("big", "inf", "1.5:1", 8, False),
        ("big inf militia", "inf", "2:1", 9, True),
        ("big", "militia", "6:1", 13, False),
        ("big inf", "militia", "6:1", 13, True),
    ],
)
def test_the_odds_round_down_and_what_is_left_over_helps_the_die(attackers, defenders, ratio, column, remainder):
    units = [f"P{n} {make} 1505" for n, make in enumerate(attackers.split(), 1)]
    t = field(",".join([*units, f"R1 {defenders} 1506"]), COMBAT)
    assert (t.odds("1506")["ratio"], t.column("1506")) == (ratio, column)
    assert t.terms("1506", "modifiers") == [("S9.6-a", -1)] * remainder


@pytest.mark.rule("taiwan", "S9.3-a")
def test_the_defenders_ground_sets_the_column_and_the_top_ratio():
    grounds = ["urban", "mountain", "highland", "rough", "marsh", "flat_woods"]
    t, hexes = ringed("inf 1505", grounds, "motor")
    assert [t.column(hex) for hex in hexes] == [3, 4, 5, 6, 6, 7]
    t, hexes = ringed("big 1505, P2 big 1505", grounds, "militia")
    assert [t.odds(hex)["ratio"] for hex in hexes] == ["6:1", "9:1", "8:1", "7:1", "7:1", "6:1"]


@pytest.mark.rule("taiwan", "S9.4-a", "S9.1-c")
def test_each_side_names_a_lead_whose_efficiency_shifts_the_column():
    t = field("P1 inf 1505, P2 elite 1505, R1 inf 1506, R2 inf 1506 reduced, R3 militia 1506, R4 guard 1504", COMBAT)
    assert t.terms("1504", "shifts") == [("S9.4-a", 5)]
    t.do("hex:1506")
    assert t.options[:2] == ["attack:P2", "attack:P1"]
    for ours, theirs, column in (("P2", "R2", 9), ("P1", "R1", 7)):
        fought = t.copy().do(f"attack:{ours}")
        assert fought.asks == ("Allies", "lead")
        assert f"8 to 7, column {column}." in fought.do(f"unit:{theirs}", 9).says("S9.7-a")
    assert field("P1 inf 1505, R1 elite 1506", COMBAT).column("1506") == 6


@pytest.mark.rule("taiwan", "S9.4-b", "2.5-a")
def test_cities_forts_and_the_factory_shift_left():
    grounds = ["flat city", "flat fortification", "flat factory", "flat fortification", "flat city fortification"]
    t, hexes = ringed("inf 1505", grounds, control={"1506": "Allies"})  # 1506 has been lost and retaken
    assert [t.column(hex) for hex in hexes] == [5, 5, 6, 7, 3]
    t = position({"PRC-BDE3": "2808", "ROC-6-B": "2807"}, step=COMBAT)
    assert "-1 Factory (2.5-a)" in t.do("hex:2807", "attack:PRC-BDE3", 4).says("S9.7-a")


@pytest.mark.rule("taiwan", "S9.4-b")
def test_anybody_may_attack_in_exploitation_two_columns_left():
    assert field("P1 inf 1505, R1 motor 1506", "exploitation_combat").column("1506") == 5


@pytest.mark.rule("taiwan", "S9.4-b")
@pytest.mark.parametrize(("step", "turn", "column"), [(COMBAT, 1, 8), (COMBAT, 2, 7), (ALLIES_ATTACK, 1, 7)])
def test_surprise_helps_the_prc_alone(step, turn, column):
    t = field("P1 inf 1505, R1 inf 1506", step, turn=turn, surprise_turns=1)
    assert t.column("1506" if step == COMBAT else "1505") == column


@pytest.mark.rule("taiwan", "S9.4-c")
def test_shifts_are_netted_and_stop_at_the_edge_of_the_chart():
    t = field("P1 big 1505, P2 elite 1505, R1 guard 1506, R2 militia 1504", COMBAT, ground={"1506": "flat city"})
    assert (t.column("1506"), t.column("1504")) == (13, 13)
    assert field("P1 militia 1505, R1 elite 1506", COMBAT, ground={"1506": "urban"}).column("1506") == 1


@pytest.mark.rule("taiwan", "S9.6-c")
@pytest.mark.parametrize(("make", "helped"), [("light", [0, 1, 1, 1, 0]), ("alpine", [0, 0, 0, 1, 1])])
def test_light_and_mountain_infantry_help_once_on_their_own_ground(make, helped):
    grounds, road = ["flat", "rough", "urban", "mountain", "high_mountain"], {"1505-1605": "highway"}
    t, hexes = ringed(f"{make} 1505, P2 {make} 1505", grounds, sides=road)
    assert [t.terms(hex, "modifiers") for hex in hexes] == [[("S9.6-c", -1)] * n for n in helped]
    t, hexes = ringed("inf 1505", grounds, make, sides=road)
    assert [t.terms(hex, "modifiers") for hex in hexes] == [[("S9.6-c", 1)] * n for n in helped]


@pytest.mark.rule("taiwan", "S9.6-c", "S9.4-b")
def test_a_landing_shifts_left_and_light_infantry_is_no_help_to_it():
    t = field("P1 light penghu landed, R1 inf penghu", COMBAT)
    assert (t.terms("box:penghu", "shifts"), t.terms("box:penghu", "modifiers")) == ([("S9.4-b", -1)], [])
    assert field("P1 inf 1505 landed, R1 inf 1506", COMBAT).terms("1506", "shifts") == []


@pytest.mark.rule("taiwan", "S9.4-b")
def test_an_attack_from_the_sea_shifts_left():
    t = field("P1 amph 1502, P2 elite P1, R1 elite 1503", ground={"1503": "flat beach", "1502": "sea assault"})
    assert t.do("unit:P2", "hex:1503").until(COMBAT).column("1503") == 6


@pytest.mark.rule("taiwan", "S9.6-c")
def test_light_infantry_whose_strength_does_not_count_is_no_help():
    t = field("P1 inf 1505, R1 inf 1506, R2 light 1506 retreated", COMBAT, ground={"1506": "rough"})
    assert t.terms("1506", "modifiers") == []


@pytest.mark.rule("taiwan", "S9.6-d")
def test_an_attack_from_many_hexes_helps_the_die():
    t = field(",".join(["R1 inf 1505", *(f"P{hex} inf {hex}" for hex in RING)]), COMBAT).do("hex:1505")
    found = []
    for hex in RING[:5]:
        found.append(sum(term["low"] for term in t.prompt["choices"][0]["odds"]["modifiers"]))
        t.do(f"leave:P{hex}")
    assert found == [-2, -2, -1, -1, 0]
    assert field("P1 inf 1505, P2 inf 1505, P3 inf 1406, R1 inf 1506", COMBAT).terms("1506", "modifiers") == []


@pytest.mark.rule("taiwan", "S9.6-e")
def test_a_town_airfield_or_installation_helps_the_defender_once():
    grounds = ["flat town", "flat airfield", "flat airbase", "flat port", "flat town port factory", "flat city"]
    t, hexes = ringed("inf 1505", grounds)
    assert [t.terms(hex, "modifiers") for hex in hexes] == [*[[("S9.6-e", 1)]] * 5, []]


@pytest.mark.rule("taiwan", "7.1-a", "1.5-a")
def test_each_further_nationality_hinders_an_attack():
    units = "P1 inf 1506, P2 inf 1405, P3 inf 1604, R1 inf 1505, R2 inf 1505, U1 inf 1406, J1 inf 1406, U2 inf 1504"
    t = field(units, ALLIES_ATTACK)
    assert t.terms("1506", "modifiers") == [("7.1-a", 2)]
    assert t.terms("1604", "modifiers") == []
    assert "+2 Each nationality after the first (7.1-a)" in t.attack("1506").says("S9.7-a")
    t = position({"PRC-BDE3": "2010", "USA-82-1": "2011", "USMC-I-1": "2011"}, step=ALLIES_ATTACK)
    assert "7.1-a" not in str(t.prompt["choices"][0]["odds"])


@pytest.mark.rule("taiwan", "6.1-a")
def test_nationalities_that_stack_together_lose_efficiency():
    t = field("P1 inf 1505, R1 inf 1506, U1 elite 1506, R2 inf 1507, U2 inf penghu, R3 inf penghu", COMBAT)
    assert [t.efficiency(unit) for unit in ("R1", "U1", "R2", "U2")] == [4, 5, 5, 4]
    assert t.column("1506") == 6
    assert t.attack("1506").says("6.1-a") == (
        "U1 has efficiency 5, for its printed 6.\n-1 stacked with another nationality (6.1-a)"
    )


@pytest.mark.rule("taiwan", "S1.0-d", "S19.5-b")
def test_losses_of_efficiency_add_up_but_leave_at_least_one():
    t = field("P1 elite 1505 unsupplied disrupted, P2 guard 1605 unsupplied, P3 inf 1705 unsupplied")
    assert [t.efficiency(unit) for unit in ("P1", "P2", "P3")] == [4, 1, 4]


@pytest.mark.rule("taiwan", "17.10-a", "1.5-b")
def test_an_unprepared_us_army_is_less_efficient_on_both_sides_of_its_counters():
    units = {"USA-82-1": "2010", "USA-82-2": {"at": "2011", "status": ["reduced"]}, "USMC-I-1": "2012"}
    units |= {"PRC-BDE3": "2013"}
    ready, unready = (Table(position(units, {"us_unprepared": on}).game) for on in (False, True))
    assert [ready.efficiency(id) - unready.efficiency(id) for id in units] == [1, 1, 0, 0]


@pytest.mark.rule("taiwan", "S8.1-b", "S9.4-c")
def test_an_overstacked_hex_defends_with_a_legal_stack_and_all_share_the_result():
    t = field("P1 big 1505, R1 big 1506, R2 inf 1506, R3 inf 1506, R4 motor 1506", COMBAT, result="-/4")
    assert (t.strengths("1506"), t.terms("1506", "shifts")) == ((6, 14), [("S9.4-a", 2)])
    t.do("hex:1506", "attack:P1")
    assert (t.asks, t.refusal("add:R4")) == (("Allies", "defenders"), "S8.1-b")
    t.do("leave:R1", "add:R4", "defend")
    assert t.refusal("unit:R1") == "S9.4-c"
    t.do("unit:R2", 4)
    assert "6 to 12" in t.says("S9.7-a")
    assert "Defence 0: R1, 6 beyond the stacking limit (S8.1-b)" in t.says("S9.7-a")
    assert "unit:R1" in t.options


@pytest.mark.rule("taiwan", "S8.1-b")
def test_only_a_legal_stack_attacks_from_an_overstacked_hex():
    t = field("P1 big 1505, P2 big 1505, P3 inf 1505, R1 inf 1506", COMBAT)
    assert t.strengths("1506") == (12, 4)
    assert t.do("hex:1506").refusal("add:P3") == "S8.1-b"


@pytest.mark.rule("taiwan", "S9.7-a", "S1.0-a")
@pytest.mark.parametrize("seed", range(6))
def test_the_previews_chances_are_the_results_of_all_ten_dice(seed):
    random, makes = Random(seed), ["inf", "elite", "big", "militia", "light", "alpine", "motor", "mech", "armor"]
    units = [f"P{hex} {random.choice(makes)} {hex}" for hex in random.sample(RING, seed + 1)]
    units += [f"{id} {random.choice(makes)} 1505" for id in ("R1", "U1")]
    ground = {"1505": random.choice(("flat town", "rough", "urban port", "highland", "flat city"))}
    t = field(",".join(units), COMBAT, ground=ground, sides={"1505-1506": "minor_river"})
    (column,) = t.odds("1505")["columns"]
    shown = {die: outcome["code"] for outcome in column["outcomes"] for die in outcome["faces"]}
    assert sorted(shown) == [*range(10)]
    assert all(outcome["chance"] == len(outcome["faces"]) / 10 for outcome in column["outcomes"])
    t.do("hex:1505").do(t.options[0])
    while t.asks[0] != "chance":
        t.do(t.options[0])
    for die, code in shown.items():
        text = t.copy().do(die).lines("S9.7-a")[-1].text
        assert (f"column {column['number']}." in text, f": {code}," in text) == (True, True)
