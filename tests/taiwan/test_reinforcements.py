"""Reinforcements: where they arrive, and each scenario's schedule as the rulebook prints it."""

from collections import Counter, defaultdict
from functools import cache

import pytest

from tests.taiwan import field as plain
from tests.taiwan import positions
from tests.taiwan.waters import MAKES, scenario, strait

CAMPAIGN = {"forces": "red-dragon", "us_level": 4, "japan_level": 3}
AIRBASES = {"1714", "1811", "2219", "2509", "3507", "3616", "4207"}


def arriving(*makes, pieces="", **more):
    units = {
        make: {"like": MAKES.get(make.rstrip("2"), make), "turn": 2} for make in makes if make.rstrip("2") in MAKES
    }
    units |= {id: {"turn": 2} for id in makes if id not in units}
    return strait(pieces, "arrivals", units=units, fixed_seas=True, **more)


def group(letter, **more):
    """The Reinforcement Phase in which one group, and nothing else, is due."""
    schedule = "scenario,first_turn,last_turn,segment,kind,item,count,entry_edge,mp_left\n"
    files = {"schedule.csv": schedule + "\n".join(f"{name},2,2,,group,{name},1,," for name in "BDEFG")}
    return strait("", "call_up", files=files, **CAMPAIGN | {"forces": letter} | more)


@cache
def arrivals(name):
    """Nobody does anything. By turn: who has come, and the replacement points gained."""
    t, came, points = scenario(name).until("weather"), defaultdict(Counter), defaultdict(dict)
    units = t.state.kit.units
    for turn in range(1, t.state.kit.terms.turns + 1):
        absent, before = [n for n, place in enumerate(t.state.at) if not place], dict(t.state.replacements)
        while not t.game.over and t.state.turn == turn:
            t.pass_once()
        for unit in (units[n] for n in absent if t.state.at[n]):
            came[turn][_heading(unit)] += 1
        for nation, has in t.state.replacements.items():
            if has > before.get(nation, 0):
                points[nation][turn] = has - before.get(nation, 0)
    return t, came, points


def _heading(unit):
    if unit.kind != "ground":
        return f"{unit.nation} {unit.type}"
    if "reserve" in unit.traits:
        return f"{unit.formation} reserve"
    return unit.formation if unit.nation == "PRC" and unit.formation else unit.id


@pytest.mark.rule("taiwan", "18.2-d", "18.2-l", "18.2.1-d", "18.2.2-e", "18.2.3-d", "8.1.1-b", "S10.0-a")
@pytest.mark.parametrize(
    ("name", "corps", "first", "second"),
    [
        ("kaohsiung", 8, ["10-200", "10-586"], ["10-373"]),
        ("taichung", 10, ["8-298", "6-269", "8-564", "6-542"], []),
        ("taipei", 6, ["10-200", "10-586"], ["10-373"]),
    ],
)
def test_a_short_scenarios_schedule(name, corps, first, second):
    t, came, points = arrivals(name)
    reserves = {f"ROC-{corps} reserve": 2}
    assert came == {
        1: {"PRC-124AM": 3, "USA-82-1": 1} | {f"ROC-{id}": 1 for id in first},
        2: {"PRC SAG": 1, "PRC-127": 3} | reserves | {f"ROC-{id}": 1 for id in second},
        3: {"PRC CV": 1, "PRC-44": 3} | reserves,
    }
    assert points == {"PRC": {1: 1, 3: 1}, "ROC": {1: 1, 2: 1, 3: 1}}
    assert [t.where(f"ROC-{id}")[:2] for id in second] == [{"kaohsiung": "24", "taipei": "40"}.get(name)] * len(second)


@pytest.mark.rule("taiwan", "18.2.1-c", "18.2.2-c", "18.2.2-d", "18.2.3-c", "S10.0-a")
@pytest.mark.parametrize(
    ("name", "step", "entries"),
    [
        ("kaohsiung", "reaction_movement", {"10-200": ("24", "3")}),
        ("kaohsiung", "second_movement", {"10-586": ("24", "3")}),
        ("taichung", "reaction_movement", {"8-298": ("25", None), "6-269": ("42", "2½")}),
        ("taichung", "second_movement", {"8-564": ("25", "3"), "6-542": ("42", "3½")}),
        ("taipei", "reaction_movement", {"10-200": ("40", "5")}),
        ("taipei", "second_movement", {"10-586": ("40", "2")}),
    ],
)
def test_outside_corps_enter_at_an_edge_with_the_printed_movement_points(name, step, entries):
    rows = list(scenario(name).state.kit.terms.rows)
    t = strait("", step, turn=1, forces=name, rows=rows, units={"MILITIA": {"like": "ROC-8-A", "at": "3507"}})
    for row, _ in entries.values():
        assert (t.asks, {hex[:2] for hex in t.places()}) == (("Allies", "arrival"), {row})
        t.do(t.options[0])
    for id, (row, left) in entries.items():
        assert t.where(f"ROC-{id}")[:2] == row
        if left:
            assert t.copy().play(f"ROC-{id}").game.decision.prompt.endswith(f": {left} movement points left")
        else:
            assert f"unit:ROC-{id}" not in t.options


@pytest.mark.rule("taiwan", "S10.0-b")
def test_an_arrival_obeys_stacking_and_one_with_no_place_waits():
    t = strait("rocmech 2408, rocmech2 2408, motor 2409", "reaction_movement", turn=1, forces="kaohsiung", rows=[1, 24])
    assert (t.bar("2408"), t.bar("2409"), t.bar("2414")) == ("S10.0-b", "S10.0-a", "S10.0-a")
    t.play("2410")
    assert "unit:ROC-10-200" not in t.options  # it entered in an enemy zone
    t = arriving("bct", areas=["penghu"], control=dict.fromkeys(AIRBASES, "PRC"))
    assert (t.where("bct"), t.says("S10.0-b")) == (None, "bct waits a turn.")


@pytest.mark.rule("taiwan", "18.2.4-j")
def test_the_prcs_schedule_in_the_campaign():
    _, came, points = arrivals("red-dragon")
    found = {turn: {name: n for name, n in pieces.items() if name.startswith("PRC")} for turn, pieces in came.items()}
    divisions = iter(["PRC-127", *(f"PRC-DIV{letter}" for letter in "BCDEFGH")])
    assert {turn: pieces for turn, pieces in found.items() if pieces} == {
        1: {"PRC-124AM": 3, "PRC-BDE34": 1, "PRC Zhi-10": 1},
        2: {"PRC CV": 1, next(divisions): 3, "PRC-BDE3": 1},
        3: {next(divisions): 3, "PRC-BDE92": 1},
        5: {next(divisions): 3, "PRC-BDE179": 1},
        7: {next(divisions): 3, "PRC-BDE36": 1},
        8: {next(divisions): 3, "PRC Zhi-10": 1},
        **{turn: {next(divisions): 3} for turn in (10, 11, 12)},
    }
    assert points["PRC"] == dict.fromkeys(range(3, 17), 2)


@pytest.mark.rule("taiwan", "18.2.4-k", "8.1.1-a")
def test_the_allies_schedule_in_the_campaign():
    t, came, points = arrivals("red-dragon")
    reserves = {turn: sum(n for name, n in pieces.items() if "reserve" in name) for turn, pieces in came.items()}
    assert {turn: n for turn, n in reserves.items() if n} == {2: 2, 3: 3, 4: 3, 5: 4, 6: 4, 7: 4}
    assert points["ROC"] == dict.fromkeys(range(2, 6), 1) | dict.fromkeys(range(6, 17), 2)
    assert points["US"] == dict.fromkeys(range(3, 7), 1) | dict.fromkeys(range(7, 17), 2)
    letters = defaultdict(str)
    for grant in t.state.kit.forces.allowances:
        if grant.kind == "group":
            letters[grant.turn] += grant.item
    assert letters == dict(enumerate(["BC", "A", "DE", "F", "GH", "IJ", "KL", "MN", "O", "P", "QR", "ST", "UV"], 2))
    assert came[3]["US CVN"] == came[2]["USA-82-1"] == 1


@pytest.mark.rule("taiwan", "1.4-a", "18.2.4-d", "17.8-a", "17.8-d")
def test_the_campaign_brings_the_marines_the_navy_the_82nd_the_101st_and_the_4_25_only():
    t, _, _ = arrivals("red-dragon")
    state = t.state
    come = [unit for n, unit in enumerate(state.kit.units) if unit.nation not in ("PRC", "ROC") and state.in_play(n)]
    troops = Counter(unit.formation for unit in come if unit.kind == "ground")
    assert troops == {"USMC-I": 8, "USMC-III": 4, "USA-82": 3, "USA-101": 3, "USA-25": 1}
    assert t.where("USA-25-4") and {unit.type for unit in come if unit.kind == "ship"} == {"CVN", "SAG", "AMPH"}
    assert [unit.id for unit in state.kit.units if unit.nation == "JPN" and unit.kind == "ground"] == ["JPN-ABN1"]


@pytest.mark.rule("taiwan", "18.2.4-j")
def test_the_prc_picks_its_division():
    t = strait("", "call_up", **CAMPAIGN)
    assert len(t.options) == 8
    t.do("division:PRC-DIVE").until("weather", 3)
    assert (t.where("PRC-DIVE-1"), t.where("PRC-127-1")) == ("home", None)


@pytest.mark.rule("taiwan", "8.1.2-a")
def test_reserves_are_drawn_at_random_from_the_corps_that_the_scenario_names():
    t = strait("", "call_up", forces="kaohsiung", side="Allies", units={"ROC-6-R1": {}})
    assert (t.asks, t.options) == (("chance", "8.1.2-a"), [f"unit:ROC-8-R{n}" for n in range(1, 9)])
    t.game.apply("unit:ROC-8-R5")
    assert (t.asks, len(t.options), t.says("8.1.2-a")) == (
        ("chance", "8.1.2-a"),
        7,
        "The ROC calls up Reserve 5/8 Corps.",
    )


@pytest.mark.rule("taiwan", "8.1.2-b", "8.1.2-d")
def test_a_reserve_goes_in_a_friendly_built_up_hex_of_its_corps_area_outside_enemy_zones():
    t = arriving("ROC-10-R1", pieces="motor 2808", control={"3408": "PRC"})
    assert t.places() == {"2610", "3306", "3307", "3308", "3507", "3508", "3616"}
    assert (t.bar("2807"), t.bar("3408"), t.bar("2509")) == ("8.1.2-d", "8.1.2-b", "8.1.2-b")
    assert t.do("3616").where("ROC-10-R1") == "3616"


@pytest.mark.rule("taiwan", "8.1.2-e")
def test_a_reserve_with_no_hex_is_eliminated_and_scores():
    t = arriving("ROC-10-R1", rows=[1, 24])
    assert t.where("ROC-10-R1") == "eliminated" and t.state.vp["PRC"] > 0


@pytest.mark.rule("taiwan", "8.1.3-a", "8.1.3-b")
@pytest.mark.parametrize(
    ("level", "weather", "forward"), [(1, "clear", True), (0, "clear", False), (1, "storm", False)]
)
def test_prc_reinforcements_come_to_its_box_and_helicopters_to_taiwan_if_it_leads_in_the_air(level, weather, forward):
    t = arriving("inf", "sag", "zhi", control={"1811": "PRC"}, air={"level": level}, weather=weather)
    assert t.where("inf") == t.where("sag") == "home"
    assert t.places() == {"home", "1811"} if forward else t.where("zhi") == "home"


@pytest.mark.rule("taiwan", "8.1.4.2-a", "8.1.4.2-d", "8.1.4-a")
def test_the_us_army_flies_in_to_a_safe_airbase_and_its_helicopters_to_any_base():
    t = arriving("bct", "usapache", pieces="motor 2510", control={"1811": "PRC"})
    assert (t.places(), t.bar("2509"), t.bar("1514")) == (AIRBASES - {"1811", "2509"}, "8.1.4.2-a", "8.1.4.2-a")
    assert "wait" not in t.options
    assert t.do("3616").places() == AIRBASES - {"1811"} | {"1020", "1514", "4607", "4810"}


@pytest.mark.rule("taiwan", "8.1.4.2-c")
def test_army_arrivals_are_outside_the_air_transport_limit():
    t = arriving("USA-82-1", "USA-82-2", "USA-82-3", "USA-25-4").play(*["1811"] * 4)
    assert {t.where(id) for id in ("USA-82-1", "USA-82-2", "USA-82-3", "USA-25-4")} == {"1811"}


@pytest.mark.rule("taiwan", "8.1.4.2-b")
def test_with_no_airbase_the_army_goes_to_japan_or_waits():
    t = arriving("bct", control=dict.fromkeys(AIRBASES, "PRC"))
    assert (t.options, t.copy().do("japan").where("bct")) == (["box:japan_box", "wait"], "japan")
    assert (t.do("wait").state.turn, t.until("arrivals").state.turn, t.where("bct")) == (3, 3, None)


@pytest.mark.rule("taiwan", "8.3-a")
def test_in_a_storm_nothing_comes_to_the_island_from_overseas():
    t = arriving("bct", "usapache", weather="storm")
    assert (t.places(), t.bar("1811")) == ({"japan", "us-box"}, "8.3-a")
    assert t.play("us-box").options == ["box:japan_box", "wait"]


@pytest.mark.rule("taiwan", "8.1.4.4-a", "8.1.4.1-a", "8.1.4.3-a")
@pytest.mark.parametrize(("die", "box"), [(3, "indian-ocean"), (4, "us-box")])
def test_one_die_below_the_groups_number_sends_its_ships_and_marines_by_the_indian_ocean(die, box):
    t = group("F").play(die).do("arrive")
    assert {t.where(id) for id in ("USMC-I-1", "USN-AMPH-2", "USMC-AH1Z-2")} == {box}


@pytest.mark.rule("taiwan", "8.1.4.1-b", "8.1.4.3-b")
def test_ships_and_marines_may_wait_a_turn_and_arrive_in_japan():
    t = arriving("usmc", "usamph", "cvn").do("leave:cvn", "wait", "arrive")
    assert [*map(t.where, ("usmc", "usamph", "cvn"))] == [None, None, "us-box"]
    assert [*map(t.until("weather", 4).where, ("usmc", "usamph"))] == ["japan", "japan"]


@pytest.mark.rule("taiwan", "8.1.4.1-c", "8.1.4.4-b")
def test_marines_who_are_based_forward_appear_in_japan_with_no_roll_or_wait():
    t = group("B")
    assert {t.where(id) for id in ("USMC-III-1", "USMC-III-LAR", "USN-AMPH-1", "USMC-AH1Z-1")} == {"japan"}
    assert not t.lines("8.1.4.4-a")


@pytest.mark.rule("taiwan", "8.1.1-a", "6.4-b")
def test_a_group_brings_its_points():
    brigades = {f"bct{n}": {"like": MAKES["bct"], "at": "japan-box"} for n in range(5)}
    t = group("F", airmobile={"US": 2}, units=brigades, fixed_seas=True).play(9)
    assert t.state.airmobile == {"US": 3}
    assert t.lines("8.1.1-a")[0].text == "Group F is due: 1/I MEF, US AH-1Z 2 and US AMPH 2."
    t.until("second_movement").play("bct0", "sea_transport", "us-box", "add:bct1", "add:bct2", "add:bct3")
    assert t.bar("add:bct4") == "6.4-a"


@pytest.mark.rule("taiwan", "17.8-a", "17.8-b")
def test_the_option_brings_japans_brigade_to_japan_for_three_points():
    option = {"japanese_brigade": True}
    assert group("D", options=option).until("weather").where("JPN-ABN1") == "japan"
    assert group("D").until("weather").where("JPN-ABN1") is None
    assert scenario("red-dragon", **option).play("spring").state.vp == {"PRC": 3, "Allies": 0}
    assert scenario("red-dragon").play("spring").state.vp == {"PRC": 0, "Allies": 0}


@pytest.mark.rule("taiwan", "17.8-c")
def test_an_invasion_of_the_senkakus_releases_the_brigade():
    t = strait("amph senkakus-inshore, marine amph", units={"JPN-ABN1": {}}).play("marine", "senkakus")
    assert t.until("weather").where("JPN-ABN1") == "japan"


@pytest.mark.rule("taiwan", "17.8-e")
def test_the_brigade_stays_in_japan_or_the_senkakus():
    t = strait("", "second_movement", units={"JPN-ABN1": "japan-box"}).play("JPN-ABN1", "air_transport")
    assert (t.places(), t.bar("1811")) == ({"senkakus"}, "17.8-e")


@pytest.mark.rule("taiwan", "S10.0-a")
def test_an_roc_ship_or_helicopter_that_a_file_delays_comes_to_a_port_or_a_base():
    t = arriving("rocsag", "apache").play("1513", "1514")
    assert (t.where("rocsag"), t.where("apache")) == ("1513", "1514")


@pytest.mark.rule("taiwan", "S10.0-a", "S10.0-b")
@pytest.mark.parametrize(
    ("like", "place", "others", "comes"),
    [
        ("PRC-BDE3", "prc-box", "", True),
        ("PRC-BDE3", "2009", "", True),
        ("PRC-BDE3", "2009", "roc 2009", False),
        ("PRC-BDE3", "2009", "motor 2009, motor2 2009", False),
        ("PRC-Z10-1", "1714", "", False),
        ("PRC-Z10-1", "2509", "", True),
        ("PRC-SAG-1", "taiwan-strait", "", True),
        ("PRC-SAG-1", "marianas", "", False),
        ("PRC-SAG-1", "1611", "", True),
        ("PRC-SAG-1", "1611", "rocsag 1611", False),
        ("PRC-SAG-1", "1910", "", True),
        ("PRC-SAG-1", "1513", "", False),
    ],
)
def test_a_piece_that_a_scenario_sends_to_a_place_waits_until_that_can_take_it(like, place, others, comes):
    units = {"new": positions.unit(None, like=like, turn=2, arrives=place)}
    t = strait(others, "arrivals", units=units, control={"2509": "PRC", "1910": "PRC"})
    assert t.state.in_play(t.number("new")) == comes
    assert not t.untold("S10.0-a arrived" if comes else "S10.0-b waiting")


@pytest.mark.rule("taiwan", "S10.0-a", "S8.2-c", "S8.2-d", "18.2-b")
@pytest.mark.parametrize(("make", "moves"), [("R-inf", False), ("R-light", True)])
def test_a_unit_that_enters_in_an_enemy_zone_stops_there_unless_it_is_light(make, moves):
    way = {"entry": "edge", "step": "second_movement", "edge": "north", "left": 18}
    units = {
        "P1": positions.unit("1705", like="P-big"),
        "R0": positions.unit("1112", like="R-elite"),
        "R1": positions.unit(None, like=make, turn=2, way=way),
    }
    pack = {"ground.csv": plain._counters()} | plain._map({}, {})
    t = positions.position(units, files=pack, step="second_movement", rows=[11, 18])
    assert (t.refusal("hex:1905"), t.refusal("hex:1505"), t.refusal("hex:1801")) == ("18.2-b", "S10.0-a", "S10.0-a")
    assert ("unit:R1" in t.do("hex:1805").options) == moves and not t.untold("S10.0-a entered")
