"""S19.0 and 10.0 in the advanced game: sources, supply units, resupply and isolation."""

import pytest

from tests.tables import chain
from tests.taiwan.advanced.front import front
from wartable.games.taiwan.rules import supply
from wartable.games.taiwan.rules.network import Network

BUYING, LINES, SECOND = "first_supply", "first_supply_lines", "second_supply"
PORT = {"ground": {"1503": "flat port"}, "control": {"1503": "PRC"}}
CITY = {"ground": {"1503": "urban"}}
WALL = {f"{row}07": "high_mountain" for row in range(11, 20)}
# With these columns rough, at 2 points a hex, the field is wide enough for every range.
SLOW = {f"{row}{place:02d}": "rough" for row in range(11, 20) for place in range(4, 13)}
BLOCKADE = {"taiwan-inshore": "Allies"}


def cut_off(units, **more):
    return front(units, LINES, **more).marked("unsupplied")


def slow(port="flat port", owner="PRC"):
    return {"ground": SLOW | {"1503": port}, "control": {"1503": owner}}


@pytest.mark.rule("taiwan", "S19.1-a", "S19.4-b")
def test_an_msu_within_range_of_a_port_relays_four_points_and_stays():
    t = front("PM msu 1506, P1 inf 1508, P2 inf 1509", LINES, **slow())
    assert (t.marked("unsupplied"), t.at("PM")) == ("P2", "1506")
    assert cut_off("PM msu 1506, PN msu 1508, P1 inf 1509", **slow()) == "P1"


@pytest.mark.rule("taiwan", "S19.1-a", "10.3-c", "10.3-d")
def test_a_prc_depot_reaches_eight_points_while_it_is_within_six_of_a_port():
    assert cut_off("PD depot 1506, P1 inf 1510, P2 inf 1511", **slow()) == "P2"
    assert cut_off("PD depot 1507, P1 inf 1508", **slow()) == "P1"
    assert cut_off("PD depot 1506, PM msu 1510, P1 inf 1512", **slow()) == ""
    assert cut_off("PD depot 1504, P1 inf 1504", **PORT | {"control": PORT["control"] | BLOCKADE}) == "P1"


@pytest.mark.rule("taiwan", "10.3-c")
@pytest.mark.parametrize(("features", "unsupplied"), [("flat beach", "P1"), ("flat beach port", "")])
def test_a_beachhead_is_no_port_for_a_prc_depot(features, unsupplied):
    assert cut_off("PD depot 1505, P1 inf 1508", beachheads={"1503": "PRC"}, **slow(features)) == unsupplied


@pytest.mark.rule("taiwan", "S27.2-a")
def test_damage_halves_a_supply_units_range():
    assert cut_off("PD depot 1506 damage=1, P1 inf 1508, P2 inf 1509", **slow()) == "P2"
    assert cut_off("PM msu 1506 damage=2, P1 inf 1507, P2 inf 1508", **slow()) == "P2"


@pytest.mark.rule("taiwan", "S19.4-c")
def test_an_allied_depot_needs_a_line_of_any_length():
    assert cut_off("RD depot 1511, R1 inf 1512", **slow("urban", "Allies")) == ""
    assert cut_off("RD depot 1511, R1 inf 1512", ground=WALL | CITY["ground"]) == "R1"


@pytest.mark.rule("taiwan", "10.4.2-b")
@pytest.mark.parametrize("kind", ["msu", "depot"])
def test_an_allied_supply_unit_serves_its_own_nation(kind):
    east = slow("flat port east", "Allies") | {"air": {"level": -1}}
    assert cut_off(f"AS {kind} 1506, A1 inf 1508, M1 inf 1508, R1 inf 1508, V1 inf 1508", **east) == "R1 V1"
    assert cut_off(f"RS {kind} 1506, A1 inf 1508, R1 inf 1508", **east) == "A1"


@pytest.mark.rule("taiwan", "S19.2-a", "S19.1-a", "10.5-a")
def test_an_hq_relays_to_its_subordinates_from_a_source_that_is_no_hq():
    assert cut_off("PH hq 1506, P1 inf 1508, P2 inf 1509, P3 inf_b 1508", **slow()) == "P2 P3"
    assert cut_off("PH hq 1507, P1 inf 1507", **slow()) == "PH P1"
    assert cut_off("PM msu 1506, PH hq 1508, P1 inf 1510", **slow()) == ""
    assert cut_off("P-TOP P-TOP 1506, PH hq_b 1508, P1 inf_b 1510", **slow()) == "P1"
    assert cut_off("P-TOP P-TOP 1506, PH hq_b 1506") == "P-TOP PH"


@pytest.mark.rule("taiwan", "S18.1-a")
def test_an_hq_relays_no_farther_than_its_range_in_hexes():
    roads = slow() | {"sides": chain("highway", *(f"15{place:02d}" for place in range(6, 13)))}
    assert cut_off("PH hq 1506, P1 inf 1509, P2 inf 1510", **roads) == "P2"
    assert cut_off("PH far 1506, P1 inf 1509, P2 inf 1510", **roads) == ""


@pytest.mark.rule("taiwan", "10.4.3-a")
def test_a_marine_hq_on_the_coast_is_a_source_for_marines_alone():
    assert cut_off("MH far 1503, M1 inf_b 1507, M2 inf 1508, A1 inf 1504, R1 inf 1504") == "M2 A1 R1"
    assert cut_off("MH far 1504, M1 inf 1504") == "MH M1"
    assert cut_off("AH far 1503, A1 inf 1503") == "AH A1"


@pytest.mark.rule("taiwan", "S19.1-a", "S19.1-b")
def test_the_map_of_a_whole_side_agrees_with_single_lines():
    ground = WALL | {"1507": "rough", "1503": "flat port", "1903": "flat beach", "1405": "flat city"}
    more = {"ground": ground, "control": PORT["control"], "beachheads": {"1903": "PRC"}}
    state = front("R1 big 1904, R2 big 1705, P1 inf 1605", **more).state
    lines, sources = Network(state, "PRC").coverage("PRC"), supply.sources(state, "PRC")
    assert {*lines} == {hex for hex in state.kit.island.land if supply.line(state, "PRC", hex, sources, 36)}
    assert lines[1506].path == (1506, 1505, 1504, 1503)


@pytest.mark.rule("taiwan", "S19.3-a", "S19.4-a")
def test_an_msu_costs_a_point_and_supplies_in_the_phase_of_its_purchase():
    t = front("PD depot 1506, PM msu -, RM msu -", BUYING, supply_points={"PRC": 5}, **slow()).do("msu")
    assert t.options == ["hex:1506", "box:prc_box"]
    assert t.refusal("hex:1503") == "S19.4-a"
    assert (t.do("hex:1506").at("PM"), t.points("PRC"), t.at("RM")) == ("1506", 4, "Not in play")
    t = front("RM msu eliminated, AM msu -", BUYING, supply_points={"Allies": 1}, **CITY).do("msu")
    assert (t.at("RM", "AM"), t.points("Allies")) == ("1503 Not in play", 0)


@pytest.mark.rule("taiwan", "S19.3-a", "S19.4-c")
def test_an_allied_depot_costs_two_points_and_an_msu_and_never_moves():
    more = slow("urban", "Allies") | {"initiative": "Allies"}
    t = front("RM msu 1509, RD depot -, R1 inf 1512", BUYING, supply_points={"Allies": 2}, **more).do("depot:RM")
    assert (t.at("RM", "RD"), t.points("Allies"), t.marked("unsupplied")) == ("Not in play 1509", 0, "")
    assert t.until("initiative_movement").refusal("unit:RD") == "S19.4-c"
    poor = front("RM msu 1509, RN msu -, RD depot -", BUYING, supply_points={"Allies": 1}, **more)
    assert poor.refusal("depot:RM") == "S19.4-c"


def test_nobody_is_asked_to_buy_before_the_landing():
    units, points = "PM msu prc-box, PN msu prc-box, PO msu -, RM msu -", {"PRC": 9, "Allies": 9}
    t = front(units, BUYING, spare="P1 inf prc-box, PS amph prc-box", alerted=False, supply_points=points, **CITY)
    assert t.asks == ("PRC", "move")


@pytest.mark.rule("taiwan", "10.2-a", "S19.4-a")
def test_the_prc_ships_two_msus_and_joins_them_for_a_depot():
    units = "PM msu prc-box, PN msu prc-box, PD depot -, P1 big 1504, P2 big 1504"
    seas = {"control": PORT["control"] | {"taiwan-inshore": "PRC", "penghu": "PRC"}}
    t = front(units, "initiative_movement", supply_points={"PRC": 2}, **PORT | seas)
    t.do("unit:PM", "sea_transport", "hex:1503", "add:PN", "go")
    assert t.state.lifted == {"sea_transport": 4}
    assert ("1506" in t.goals("PM"), "1507" in t.goals("PM")) == (True, False)
    t.do("unit:PM", "hex:1504+PN").until(SECOND).do("depot:PM")
    assert (t.at("PM", "PN", "PD"), t.points("PRC")) == ("Not in play Not in play 1504", 0)


@pytest.mark.rule("taiwan", "10.2-a")
@pytest.mark.parametrize("second", ["1505 shipped", "1504", "prc-box"])
def test_there_is_no_other_way_to_a_prc_depot(second):
    t = front(f"PM msu 1504 shipped, PN msu {second}, PO msu -, PD depot -", BUYING, supply_points={"PRC": 9}, **PORT)
    assert (t.options, t.refusal("depot:PM")) == (["end", "msu"], "10.2-a")


@pytest.mark.rule("taiwan", "S8.5.1-a")
def test_msus_and_hqs_may_fly_into_an_airfield():
    more = {"ground": {"1505": "flat airfield"}, "control": {"1505": "PRC"}}
    t = front("PM msu prc-box, PH top prc-box, P1 lar prc-box", **more)
    assert t.goals("PM", "air_transport") == t.goals("PH", "air_transport") == {"1505"}
    assert "unit:P1" not in t.options


@pytest.mark.rule("taiwan", "S19.4-a", "S19.4-d")
def test_an_msu_drives_six_points_and_takes_nothing():
    t = front("PM msu 1503, RM msu 1403", ground={"1603": "flat city", "1505": "flat town"})
    assert ("1509" in t.goals("PM"), "1510" in t.goals("PM")) == (True, False)
    t.do("unit:PM")
    assert t.refusal("hex:1403") == t.refusal("hex:1603") == "S19.4-d"
    assert t.do("hex:1505").state.owner(1505) == "Allies"


@pytest.mark.rule("taiwan", "S19.4-d")
def test_supply_units_stop_nobody_and_are_lost_when_the_enemy_enters():
    t = front("P1 inf 1504, RM msu 1505, RD depot 1506").move("P1", "1507")
    assert (t.at("RM", "RD"), t.state.vp["PRC"]) == ("Eliminated Eliminated", 2)


@pytest.mark.rule("taiwan", "S19.4-d")
def test_an_msu_retreats_with_its_stack_and_a_depot_does_not():
    t = front("P1 inf 1505, R1 inf 1506, RM msu 1506, RD depot 1506", "basic_combat", result="-/-R").fight("1506")
    assert t.tally.totals == (4, 4)
    assert t.do(4, "hex:1507", "advance").at("R1", "RM", "RD") == "1507 1507 Eliminated"


@pytest.mark.rule("taiwan", "S19.4-b")
def test_an_msu_with_no_source_can_be_used_up_for_one_phase():
    t = front("PM msu 1505, P1 inf_b 1507, PH hq 1507, P2 inf 1509, P3 inf_b 1509", LINES, ground=SLOW)
    assert t.marked("unsupplied") == "P1 PH P2 P3"
    assert t.copy().do("end").at("PM") == "1505"
    assert (t.do("empty:PM").marked("unsupplied"), t.at("PM")) == ("P3", "Not in play")
    assert t.until(f"{SECOND}_emergency").marked("unsupplied") == "P1 PH P2 P3"


@pytest.mark.rule("taiwan", "S19.6-a", "S19.6-b")
@pytest.mark.parametrize(("unit", "die", "left"), [("P1", 5, "PH"), ("P1", 6, None), ("PH", 2, "P1"), ("PH", 3, None)])
def test_emergency_resupply_costs_a_point_and_serves_one_unit_once(unit, die, left):
    t = front("P1 inf 1505, PH hq 1505", LINES, supply_points={"PRC": 3}).do(f"unit:{unit}", die)
    assert (t.marked("unsupplied"), t.points("PRC")) == (left or "P1 PH", 2)
    assert t.refusal(f"unit:{unit}") == "S19.6-b"


@pytest.mark.rule("taiwan", "S19.6-b")
@pytest.mark.parametrize(
    ("more", "asked"),
    [({"air": {"level": -1}}, True), ({"air": {"level": -2}}, False), ({"weather": "storm"}, False)],
)
def test_no_resupply_flies_in_a_storm_or_under_enemy_superiority(more, asked):
    assert (front("P1 inf 1505", LINES, supply_points={"PRC": 3}, **more).asks == ("PRC", "resupply")) == asked


@pytest.mark.rule("taiwan", "S19.1-d")
def test_a_unit_that_drops_or_lands_is_in_supply_for_the_rest_of_that_turn():
    beach = {"1502": "sea assault", "1503": "flat beach"}
    t = front("P1 para prc-box, PS amph 1502, P2 inf PS, P3 inf 1909", "initiative_movement", ground=beach)
    t.move("P2", "1503").do("none").do("unit:P1", "paradrop", "hex:1707").first()
    assert t.until("basic_movement").at("P1", "P2") == "1707 1503"
    assert t.marked("unsupplied") == "P3"
    assert t.until("first_supply_emergency", 3).marked("unsupplied") == "P1 P2 P3"


def isolation(units, **more):
    return front(units, "isolation", spare="P0 elite 1111 stocked, R0 elite 1912 stocked", **more)


@pytest.mark.rule("taiwan", "S19.7-a", "10.5.2-a", "10.0-a")
def test_only_an_unsupplied_unit_with_no_line_at_all_is_isolated():
    units = "P1 inf 1506 unsupplied, P2 inf 1509 unsupplied, P3 inf 1510, P4 inf penghu unsupplied, PM msu 1509"
    t = isolation(units, **PORT | {"ground": SLOW | WALL | PORT["ground"]})
    assert t.marked("isolated") == "P2"
    assert "P2 is isolated" in t.says("S19.7-a")


@pytest.mark.rule("taiwan", "S19.7-a")
def test_the_marker_comes_off_in_a_supply_or_isolation_phase_once_there_is_a_line():
    units = "P1 inf 1512 unsupplied isolated"
    for t in (isolation(units, **PORT), front(units, LINES, **PORT)):
        assert (t.marked("unsupplied"), t.marked("isolated")) == ("P1", "")
    t = front(units, LINES, supply_points={"PRC": 1})
    assert t.marked("isolated") == "P1"
    assert t.do("unit:P1", 0).marked("isolated") == ""


@pytest.mark.rule("taiwan", "10.5.1-a", "10.5.2-a", "10.0-a")
def test_an_allied_inshore_box_isolates_the_prc_on_the_island_whatever_its_supply():
    units = "P1 inf 1503, P2 inf penghu, P3 inf prc-box, R1 inf 1909"
    t = isolation(units, **PORT | {"control": PORT["control"] | BLOCKADE})
    assert t.marked("isolated") == "P1"
    assert "P1" in t.says("10.5.1-a")


@pytest.mark.rule("taiwan", "S19.7-b", "S19.5-b")
@pytest.mark.parametrize(("die", "steps"), [(3, 2), (4, 1), (6, 1), (7, 0)])
def test_an_isolated_unit_beside_the_enemy_checks_at_two_less(die, steps):
    t = isolation("P1 inf 1505 unsupplied isolated, R1 inf 1506")
    assert t.asks == ("chance", "S19.7-b")
    assert t.do(die).steps("P1") == (steps,)


@pytest.mark.rule("taiwan", "S19.7-b")
@pytest.mark.parametrize(
    "units",
    [
        "P1 inf 1505 unsupplied, R1 inf 1506",
        "P1 inf 1505 unsupplied isolated, R1 inf 1507",
        "P1 inf 1505 unsupplied isolated, RH hq 1506",
    ],
)
def test_no_check_is_made_when_newly_isolated_or_with_no_combat_unit_near(units):
    t = isolation(units)
    assert (t.marked("isolated"), t.lines("S19.7-b")) == ("P1", [])
    assert t.asks != ("chance", "S19.7-b")


@pytest.mark.rule("taiwan", "S19.5-a", "S19.5-b")
def test_isolation_halves_attack_once_and_defence_rounding_up():
    t = front("P1 big 1505 unsupplied isolated, P2 inf 1505 isolated, R1 big 1506 isolated", "basic_combat")
    assert t.fight("1506").tally.totals == (3 + 2, 3)


@pytest.mark.rule("taiwan", "S19.5-b")
def test_an_isolated_unit_is_slow_and_neither_exploits_nor_refits():
    t = front("P1 inf 1505 isolated")
    assert ("1507" in t.goals("P1"), "1508" in t.goals("P1")) == (True, False)
    assert front("P1 inf 1505 isolated", "exploitation_movement").refusal("unit:P1") == "S19.5-b"
    t = front("P1 inf 1504 isolated reduced, P2 inf 1504 reduced", "replacements", replacements={"PRC": 2}, **PORT)
    assert t.refusal("unit:P1") == "S19.5-b"


@pytest.mark.rule("taiwan", "10.0-a", "S7.3.2-b")
def test_the_markers_come_off_a_unit_that_boards_or_reaches_a_box():
    units = "PS amph 1503, P1 inf 1503 unsupplied isolated, P2 inf 1505 unsupplied isolated"
    t = front(units, **PORT | {"ground": PORT["ground"] | {"1505": "flat airbase"}})
    t.do("unit:P1", "board:PS", "unit:P2", "air_transport", "box:prc_box", "go")
    assert (t.at("P2"), t.marked("unsupplied"), t.marked("isolated")) == ("PRC Box", "", "")


@pytest.mark.rule("taiwan", "S19.4-c")
def test_a_depot_keeps_the_damage_of_its_msu():
    t = front("RM msu 1505 damage=1, RD depot -", BUYING, supply_points={"Allies": 2}, **CITY).do("depot:RM")
    assert t.state.damage == {t.number("RD"): 1}


@pytest.mark.rule("taiwan", "2.3-a")
def test_a_retreat_may_go_toward_a_working_depot():
    def ways(depot):
        t = front(f"P1 inf 1406, R1 inf 1506, RD depot {depot}", "basic_combat", result="-/-R", **CITY)
        return t.fight("1506").do(4).options

    assert ("hex:1507" in ways("1510"), "hex:1507" in ways("-")) == (True, False)


@pytest.mark.rule("taiwan", "S19.4-a", "S19.4-c", "S19.3-a")
def test_a_purchase_that_cannot_be_made_says_why_and_one_that_is_made_is_told():
    pieces = "RM msu 1509, RN msu -, RD depot -, R1 inf 1508, PM msu 1504"
    t = front(pieces, "first_supply", side="Allies", supply_points={"Allies": 2}, ledger={"marks": {"RM": 1}})
    assert (t.refusal("msu"), t.refusal("depot:PM"), t.refusal("unit:R1")) == ("S19.4-a", "S19.4-c", "S19.4-c")
    assert "needs a friendly urban hex" in t.reason("msu") and "is not an MSU of yours" in t.reason("depot:PM")
    assert t.do("depot:RM").state.marks == {"RD": 1} and not t.untold("S19.4-c depot_built")
    t = front("PM msu -", "first_supply", supply_points={"PRC": 1}).do("msu")
    assert t.points("PRC") == 0 and not t.untold("S19.4-a msu_bought")


@pytest.mark.rule("taiwan", "S19.6-b", "S19.4-b")
def test_resupply_is_for_ones_own_units_and_an_msu_that_reaches_them():
    pieces = "P1 inf 1505 unsupplied, P2 inf 1905 unsupplied, R1 inf 1510 unsupplied, PM msu 1504, PN msu 1110"
    t = front(pieces, "first_supply_emergency", supply_points={"PRC": 1})
    assert (t.refusal("unit:R1"), t.refusal("empty:PN")) == ("S19.6-b", "S19.4-b") and "of yours" in t.reason("unit:R1")
    assert not t.do("empty:PM").untold("S19.4-b msu_emptied")


@pytest.mark.rule("taiwan", "S19.7-a", "S19.7-b", "S19.1-a", "10.5.1-a")
def test_the_log_tells_who_is_cut_off_isolated_and_gives_up():
    assert not front("P1 inf 1505", "first_supply_lines").untold("S19.1-a unsupplied")
    t = front("P1 inf 1505 unsupplied isolated, P2 inf 1905 unsupplied, R1 inf 1506", "isolation").do(9)
    assert not t.untold("S19.7-a isolated", "S19.5-b", "S19.7-b surrender", "S19.7-b eliminated", "S12.1.3-a")
    assert not front("P1 inf 1505", "isolation", control={"taiwan-inshore": "Allies"}).untold("10.5.1-a blockaded")


@pytest.mark.rule("taiwan", "S8.5.8-f", "10.3-c", "10.4.3-a", "S19.1-b")
def test_what_is_a_source_although_the_enemy_is_beside_it():
    def supplied(pieces, id, **more):
        t = front(pieces, ground={"1503": "flat beach port north"}, **more)
        return Network(t.state, t.state.kit.units[t.number(id)].side).trace(t.number(id))[0]

    beach = {"beachheads": {"1503": "PRC"}}
    assert supplied("P1 inf 1506, R1 big 1403", "P1", **beach)
    assert supplied("P1 inf 1512, PD depot 1506", "P1", control={"1503": "PRC"})
    assert not supplied("P1 inf 1512, PD depot 1506, R1 big 1403", "P1", control={"1503": "PRC"}, **beach)
    assert supplied("M1 inf 1705, MH hq 1703", "M1") and not supplied("M1 inf 1705, AH hq 1703", "M1")


@pytest.mark.rule("taiwan", "S19.4-d", "S19.4-a")
def test_an_msu_joins_troops_in_a_city_takes_no_room_and_follows_only_where_it_can_drive():
    t = front(
        "PM msu 1505, P1 big 1506, P2 big 1506", ground={"1506": "flat city", "1504": "flat city"}, clearing={"1506": 0}
    )
    assert "1506" in t.goals("PM") and "1504" not in t.goals("PM")
    hills = dict.fromkeys(("1406", "1407", "1507", "1606", "1607"), "mountain")
    t = (
        front("P1 inf 1505, R1 inf 1506, RM msu 1506", "basic_combat", ground=hills, result="-/-R")
        .fight("1506")
        .do(4)
        .first()
    )
    assert t.do("advance").at("RM") == "Eliminated"
    t = front("P1 inf 1505, R1 inf 1506, RM msu 1506", "basic_combat", result="-/-R").fight("1506").do(4).first()
    assert not t.untold("S9.1-a", "S9.8-c retreat", "S19.4-d retreat")
