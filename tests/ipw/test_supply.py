"""9.4: lines of supply."""

import pytest

from tests.ipw.positions import position
from tests.tables import chain


def line(number, first=1, last=15):
    return [f"{number:02d}{row:02d}" for row in range(first, last + 1)]


# Three lanes, each one hex wide between neutral walls: line 02 has no route, line 04 a road, a railway and then a track
# from 0401 to 0410, and line 06 obstacles. Lines 08 to 15 are open, with a road down line 12 and a loose one down 15.
WALLS = dict.fromkeys([*line(1), *line(3), *line(5), *line(7)], "neutral")
ROUTE = chain("road", *line(4, 1, 4)) | chain("railway", *line(4, 4, 7)) | chain("track", *line(4, 7, 10))
LAND = {
    "ground": WALLS | {"0202": "clear airfield", "0405": "clear airfield", "0602": "sea"},
    "sides": ROUTE | chain("road", *line(12)) | chain("road", *line(15)),
}


def fed(units, **more):
    """The units that India's logistics phase leaves effective, of those whose ids end in 1 to 5."""
    t = position(f"{units}, P9 heli_lift 0615, I9 heli_lift 0613", "logistics", **LAND | more)
    ids = [id for id, *_ in map(str.split, units.split(",")) if id[-1] in "12345"]
    if t.asks[1] == "lift":
        t.do("end")
    t.pass_to("India" if "phasing" in more else "Pakistan", "Movement")
    counters = {counter["id"]: counter for counter in t.seen()["counters"]}
    assert [id for id in ids if counters[id]["reduced"] == counters[id]["supply"]["supplied"]] == [], "the board agrees"
    return " ".join(id for id in ids if not counters[id]["reduced"])


@pytest.mark.rule("ipw", "9.4-a", "9.2-g")
def test_a_line_is_three_hexes_counting_the_sources_and_not_the_units():
    assert fed("I1 inf_div 0204, I2 inf_div 0205, I8 depot 0201") == "I1"


@pytest.mark.rule("ipw", "9.4-a")
def test_no_line_runs_through_a_neutral_country_even_by_road():
    assert fed("I1 inf_div 0409, I8 depot 0209", sides=chain("road", "0209", "0309", "0409", "0410")) == ""


@pytest.mark.rule("ipw", "9.4-b")
def test_three_hexes_may_reach_any_length_of_road_railway_and_track_even_abroad():
    assert fed("I1 inf_div 0410, I2 inf_div 0413, I3 inf_div 0414, I8 depot 0401") == "I1 I2"


@pytest.mark.rule("ipw", "9.4-b")
def test_the_route_itself_must_reach_the_source():
    assert fed("I1 inf_div 1215, I2 inf_div 1204, I8 depot 1303") == "I2"


@pytest.mark.rule("ipw", "9.4-c")
def test_general_support_units_pass_supply_on_three_hexes_at_a_time_broken_or_not():
    units = "I1 inf_div 0210, I2 inf_div 0211, I8 depot 0201, I7 general_support 0207"
    assert fed(f"{units}, I6 general_support 0204 broken") == "I1"
    assert fed(f"{units}, I6 general_support 0203") == ""


@pytest.mark.rule("ipw", "9.4-c")
def test_such_a_chain_may_end_at_a_route_and_the_board_draws_the_whole_line():
    t = position("I1 inf_div 0415, I7 general_support 0413, I8 depot 0401", **LAND)
    supply = t.counter("I1")["supply"]
    assert (supply["supplied"], supply["rule"], supply["line"]) == (True, "9.4-c", line(4)[::-1])


@pytest.mark.rule("ipw", "9.4-d", "9.4-f", "9.4-h")
@pytest.mark.parametrize("block", ["P6 garrison", "P6 sabre", "contaminated"])
def test_an_enemy_unit_parked_enemy_aircraft_and_contamination_cut_both_path_and_route(block):
    units = "I1 inf_div 0203, I7 depot 0201, I2 inf_div 0410, I3 inf_div 0404, I8 depot 0401"
    if block == "contaminated":
        assert fed(units, contaminated=["0202", "0405"]) == "I3"
    else:
        assert fed(f"{units}, {block} 0202, {block.replace('6', '7', 1)} 0405") == "I3"


@pytest.mark.rule("ipw", "9.4-f")
def test_an_empty_enemy_airfield_or_ones_own_aircraft_cut_nothing():
    assert fed("I1 inf_div 0203, I7 depot 0201, I2 inf_div 0410, I8 depot 0401, I6 hunter 0405") == "I1 I2"


@pytest.mark.rule("ipw", "9.4-e", "7.3-e")
@pytest.mark.parametrize(
    ("enemy", "supplied"), [("inf_div 1308", "I3"), ("inf_div 1308 broken", "I1 I2 I3"), ("garrison 1308", "I1 I2 I3")]
)
def test_a_zone_cuts_a_road_even_where_a_friend_stands_but_not_at_the_units_own_hex(enemy, supplied):
    assert fed(f"I1 inf_div 1215, I2 inf_div 1211, I3 inf_div 1208, I8 depot 1201, P6 {enemy}") == supplied


@pytest.mark.rule("ipw", "9.4-e")
def test_a_zone_cuts_a_path_across_country():
    units = "I1 inf_div 0904, I8 depot 0901"
    assert (fed(f"{units}, P6 inf_div 1003"), fed(f"{units}, P6 inf_div 1102")) == ("", "I1")


@pytest.mark.rule("ipw", "9.4-g")
def test_no_line_enters_the_sea():
    assert fed("I1 inf_div 0603, I8 depot 0601") == ""


@pytest.mark.rule("ipw", "9.4-i")
@pytest.mark.parametrize("marker", ["interdicted", "destroyed"])
def test_a_line_may_cross_a_marked_hex_but_its_route_ends_before_it(marker):
    units = "I1 inf_div 0407, I2 inf_div 0408, I8 depot 0401"
    assert fed(units, **{marker: ["0405"]}) == "I1"
    assert fed(f"{units}, I3 inf_div 0404", **{marker: ["0401"]}) == "I3"


def lane(ground="clear", near="", far="", **more):
    """Supply from 0201 to 0203, by way of a hexside, the ground of 0202 and another hexside."""
    units = more.pop("units", "I1 inf_div 0203, I8 depot 0201")
    return fed(units, ground=WALLS | {"0202": ground}, sides={"0201-0202": far, "0202-0203": near}, **more)


@pytest.mark.rule("ipw", "9.4-j")
def test_mountain_marsh_and_glacier_are_passed_only_by_a_route():
    grounds = {"0202": "mountain", "0402": "salt_marsh", "0602": "glacier", "0209": "desert", "0409": "forest"}
    units = ", ".join(
        f"I{n} inf_div {int(hex) + 1:04d}, I{n}0 depot {int(hex) - 1:04d}" for n, hex in enumerate(grounds, 1)
    )
    routes = chain("road", *line(2, 1, 3)) | chain("railway", *line(4, 1, 3)) | chain("track", *line(6, 1, 3))
    assert fed(units, ground=WALLS | grounds, sides={}) == "I4 I5"
    assert fed(units, ground=WALLS | grounds, sides=routes) == "I1 I2 I3 I4 I5"


@pytest.mark.rule("ipw", "9.4-j", "9.4-i")
def test_the_route_must_lead_both_in_and_out_and_be_unmarked_but_a_unit_there_traces_out_freely():
    assert lane("mountain", far="road") == ""
    assert lane("mountain", near="road", units="I1 inf_div 0203, I2 inf_div 0202, I8 depot 0201") == "I2"
    assert lane("mountain", near="road", units="I1 inf_div 0203, I7 general_support 0202, I8 depot 0201") == ""
    assert lane("mountain", "road", "road", destroyed=["0202"]) == ""


@pytest.mark.rule("ipw", "9.4-k", "9.4-i")
def test_a_main_river_or_a_sea_hexside_is_crossed_only_by_a_route_or_bridge():
    kinds = ["main_river", "sea_hexside", "main_river bridge", "sea_hexside road", "minor_river"]
    hexes = ["0202", "0402", "0602", "0209", "0409"]
    units = ", ".join(f"I{n} inf_div {hex}, I{n}0 depot {int(hex) - 1:04d}" for n, hex in enumerate(hexes, 1))
    rivers = {
        "ground": WALLS,
        "sides": {f"{int(hex) - 1:04d}-{hex}": kind for hex, kind in zip(hexes, kinds, strict=True)},
    }
    assert fed(units, **rivers) == "I3 I4 I5"
    assert fed(units, **rivers, interdicted=["0602", "0208"]) == "I5"


@pytest.mark.rule("ipw", "9.4-l")
def test_the_outer_ring_of_a_zone_cuts_nothing():
    assert fed("I1 inf_div 1215, I8 depot 1201, U6 us_air_cavalry 1408") == "I1"
    assert fed("I1 inf_div 1206, I8 depot 1208, U6 us_air_cavalry 1210") == "I1"


@pytest.mark.rule("ipw", "9.4-m")
def test_a_source_in_a_zone_feeds_only_its_own_hex():
    assert fed("I1 inf_div 1202, I2 inf_div 1203, I3 inf_div 1215, I8 depot 1202, P6 inf_div 1201") == "I1"


@pytest.mark.rule("ipw", "9.4-m")
def test_general_support_in_a_zone_passes_nothing_on():
    units = "I1 inf_div 0907, I7 general_support 0904, I8 depot 0901"
    assert (fed(units), fed(f"{units}, P6 inf_div 1004")) == ("I1", "")


@pytest.mark.rule("ipw", "9.4-n", "9.4-o", "9.4-q", "9.4-r")
@pytest.mark.parametrize(("own", "irregular", "power"), ["IMS", "PKU"])
def test_a_superpower_and_its_ally_keep_their_supply_apart_and_irregulars_draw_on_the_ally(own, irregular, power):
    def supplied(logistical):
        units = f"{own}1 inf_div 0206, {irregular}2 inf_bde 0206, {power}3 inf_div 0206, {logistical}"
        return [id[0] for id in fed(units, **({"phasing": "Pakistan"} if own == "P" else {})).split()]

    assert supplied(f"{own}8 depot 0204") == supplied(f"{own}8 depot 0206") == [own, irregular]
    assert supplied(f"{power}8 depot 0204") == supplied(f"{power}8 depot 0206") == [power]
    both = f"{own}8 depot 0201, {power}8 depot 0201"
    assert supplied(f"{both}, {own}7 general_support 0204") == [own, irregular]
    assert supplied(f"{both}, {power}7 general_support 0204") == [power]


@pytest.mark.rule("ipw", "9.4-p")
def test_a_source_in_a_box_feeds_nothing_on_the_map():
    assert fed("I1 inf_div 1505, I8 depot central_india", ground={"1505": "clear exit_edge"}) == ""


@pytest.mark.rule("ipw", "9.4-a", "9.4-b", "9.2-j", "9.2-k", "15.0-b", "10.1-g")
def test_the_board_gives_each_unit_the_rule_and_the_line_that_supply_it():
    units = "I1 inf_div 0404, I2 inf_div 0405, I3 inf_div 0401, I4 inf_div 0215, I5 hunter 0202, I8 depot 0401"
    more = "I6 guerrilla 1505, I7 hunter 0405"
    t = position(f"{units}, {more}", **LAND)
    found = [t.counter(f"I{n}")["supply"] for n in range(1, 9)]
    assert [(supply["supplied"], supply["rule"], supply["line"]) for supply in found] == [
        (True, "9.4-a", line(4, 1, 4)[::-1]),
        (True, "9.4-b", line(4, 1, 5)[::-1]),
        (True, "9.2-k", []),
        (False, "9.2-g", []),
        (False, "15.0-b", []),
        (True, "10.1-g", []),
        (True, "9.4-b", line(4, 1, 5)[::-1]),
        (True, "9.2-j", []),
    ]


@pytest.mark.rule("ipw", "9.4-b", "9.4-c")
def test_a_line_is_drawn_through_each_relay_and_by_the_shortest_road_to_the_nearer_source():
    units = "I1 inf_div 0209, I6 general_support 0204, I7 general_support 0207, I8 depot 0201"
    assert position(units, **LAND).counter("I1")["supply"]["line"] == line(2, 1, 9)[::-1]
    t = position("I1 inf_div 1210, I7 depot 1201, I8 depot 1215, I6 general_support 1212", **LAND)
    assert (t.counter("I1")["supply"]["line"], t.counter("I1")["supply"]["rule"]) == (line(12, 10, 15), "9.4-b")


@pytest.mark.rule("ipw", "9.4-f", "9.4-d")
def test_aircraft_overhead_and_units_off_the_map_cut_nothing():
    t = position("I1 inf_div 0203, I7 depot 0201, P1 sabre 0202 from:0405, U1 us_mech far_east", **LAND)
    assert t.counter("I1")["supply"]["supplied"]


@pytest.mark.rule("ipw", "9.4-i", "9.4-k")
def test_a_marker_at_either_end_closes_a_bridge_to_supply():
    assert [lane(near="main_river bridge", destroyed=[hex]) for hex in ("0202", "0203")] == ["", ""]
