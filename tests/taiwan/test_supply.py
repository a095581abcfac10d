"""10.0, S11.0, S13.0 and S19: supply and replacements."""

import pytest

from tests.tables import chain
from tests.taiwan.field import field
from tests.taiwan.waters import strait
from wartable.games.taiwan.rules import supply
from wartable.games.taiwan.state import UNSUPPLIED

PORT = {"ground": {"1503": "flat port"}, "control": {"1503": "PRC"}}


def cut_off(t):
    state = t.game.state
    return " ".join(unit.id for unit, status in zip(state.kit.units, state.status, strict=True) if status & UNSUPPLIED)


def judged(units, **more):
    """Who is out of supply after a Supply Phase."""
    return cut_off(field(units, "supply", options={"supply": True}, spare=False, **more))


@pytest.mark.rule("taiwan", "10.1-a", "S19.1-a", "S19.1-b")
def test_a_port_reaches_six_motorized_points_whatever_the_weather():
    assert judged("P1 inf 1509, P2 inf 1510", weather="storm", **PORT) == "P2"
    assert judged("P1 inf 1512", sides=chain("highway", "1507", "1508", "1509", "1510", "1511", "1512"), **PORT) == ""
    rough = {f"{row}05": "rough" for row in range(11, 20)} | PORT["ground"]
    assert judged("P1 inf 1507, P2 inf 1508", **PORT | {"ground": rough}) == "P2"


@pytest.mark.rule("taiwan", "S19.1-b", "S8.2-c")
@pytest.mark.parametrize(
    ("gap", "others", "cut"),
    [
        ("flat town", "", ""),
        ("flat airbase", "", "P1"),
        ("flat", "R1 inf 1505", "P1"),
        ("flat", "R1 big 1605", "P1"),
        ("flat", "R1 big 1605, P2 inf 1505, P3 inf 1504", ""),
    ],
)
def test_a_line_is_cut_by_the_enemy_his_installations_and_his_bare_zones(gap, others, cut):
    wall = {f"{row}{place}": "high_mountain" for row in range(11, 20) for place in ("05", "06") if row != 15}
    ground = wall | PORT["ground"] | {"1505": gap, "1605": "high_mountain"}
    assert judged(f"P1 inf 1506, {others}", **PORT | {"ground": ground}).removesuffix("R1").strip() == cut


@pytest.mark.rule("taiwan", "S19.1-b")
def test_a_source_next_door_is_always_in_range():
    assert judged("P1 inf 1504", **PORT | {"ground": {"1503": "mountain port"}}) == ""


@pytest.mark.rule("taiwan", "10.1-b", "S19.1-c")
def test_a_port_must_be_friendly_whole_and_outside_enemy_zones():
    assert judged("P1 inf 1504", ground=PORT["ground"]) == "P1"
    assert judged("P1 inf 1503, R1 big 1504", **PORT) == "P1 R1"
    assert judged("P1 inf 1504", sites=[{"hex": "1503", "kind": "port", "damage": 3}], **PORT) == "P1"


@pytest.mark.rule("taiwan", "10.3-a")
def test_a_beachhead_supplies_even_in_an_enemy_zone():
    more = {"ground": {"1503": "flat beach"}, "beachheads": {"1503": "PRC"}}
    assert judged("P1 inf 1505, R1 big 1403", **more) == "R1"


@pytest.mark.rule("taiwan", "S19.1-c", "10.4-a", "S19.1-a", "1.5-b")
def test_urban_hexes_supply_the_roc_alone_and_its_ports_need_neither_sea_nor_air():
    ground, control = {"1503": "urban", "1903": "urban"}, {"1903": "PRC", "taiwan-inshore": "PRC"}
    assert judged("R1 inf 1508, R2 inf 1509, U1 inf 1503, P1 inf 1903", ground=ground, control=control) == "R2 U1 P1"
    assert judged("R1 inf 1504", ground=PORT["ground"], control={"taiwan-inshore": "PRC"}, air={"level": 3}) == ""


def coasts(letter, inshore, air):
    """The coasts whose ports supply a nation. Mountains keep them apart."""
    ports = {"1103": "west", "1503": "north", "1903": "east"}
    ground = {f"{row}{place:02d}": "high_mountain" for row in (13, 17) for place in range(3, 13)}
    ground |= {hex: f"flat port {coast}" for hex, coast in ports.items()}
    control = dict.fromkeys(ports, "PRC" if letter == "P" else "Allies") | {"taiwan-inshore": inshore}
    units = ",".join(f"{letter}{coast} inf {hex}" for hex, coast in ports.items())
    cut = judged(units, ground=ground, control=control, air={"level": air})
    return " ".join(coast for coast in ports.values() if coast not in cut)


@pytest.mark.rule("taiwan", "10.3-a", "10.3-b", "10.3-d")
def test_which_ports_supply_the_prc():
    assert coasts("P", "none", 2) == "west north"
    assert coasts("P", "PRC", 3) == "west north east"
    assert coasts("P", "Allies", 3) == ""


@pytest.mark.rule("taiwan", "10.4.1-a", "10.4.1-b", "10.4.1-c")
def test_which_ports_supply_the_other_allies():
    assert coasts("U", "none", -1) == "north east"
    assert coasts("U", "Allies", -1) == "west north east"
    assert coasts("U", "PRC", -3) == coasts("U", "Allies", 0) == ""


@pytest.mark.rule("taiwan", "10.0-a", "5.1.4.9-a")
@pytest.mark.parametrize(("inshore", "cut"), [("none", ""), ("PRC", "R1"), ("Allies", "P1")])
def test_a_box_is_always_supplied_and_a_land_area_unless_its_waters_are_lost(inshore, cut):
    units = "P1 inf penghu, R1 inf penghu, P2 inf prc-box, U1 inf japan-box"
    t = field(units, "supply", options={"supply": True}, spare=False, control={"taiwan-inshore": inshore})
    assert (cut_off(t), [line.text for line in t.lines("5.1.4.9-a")]) == (cut, [f"{cut} is out of supply."] * bool(cut))


@pytest.mark.rule("taiwan", "S13.0-a", "S19.1-c", "S19.5-b")
def test_supply_is_judged_after_the_weather_and_holds_for_the_turn():
    more = {"fixed_seas": True, "initiative_turns": ["PRC", "PRC"], "spare": False}
    t = field("P1 inf 1510", "weather", options={"supply": True}, **more, **PORT)
    t.until("initiative_movement")
    assert [line.text for line in t.game.log() if line.kind == "phase"][:2] == ["Weather", "Supply"]
    assert (max(t.reach("P1").values()), t.says("S13.0-a")) == ("2", "P1 is out of supply.")
    assert cut_off(t.move("P1", "1508").until("basic_movement")) == "P1"
    assert (cut_off(t.until("basic_movement", 3)), t.says("S13.0-a")) == ("", "P1 is back in supply.")


@pytest.mark.rule("taiwan", "S19.1-d")
@pytest.mark.parametrize(
    ("units", "answers", "cut"),
    [
        ("P1 light prc-box unsupplied", ("paradrop", "hex:1705"), ""),
        ("P1 elite prc-box unsupplied", ("airmobile", "hex:1705"), ""),
        ("P1 elite 1805 unsupplied", ("airmobile", "hex:1705"), "P1"),
        ("P1 elite P2 unsupplied, P2 amph 1502", ("hex:1503",), ""),
    ],
)
def test_troops_who_come_from_the_rear_bring_their_supplies(units, answers, cut):
    t = field(units, ground={"1503": "flat beach", "1502": "sea assault"}, airmobile={"PRC": 1}).do("unit:P1", *answers)
    while t.asks != ("PRC", "move"):
        t.do(t.options[0] if t.asks[0] != "chance" else 0 if t.asks[1] == "S8.5.2-c" else 9)
    assert (t.at("P1"), cut_off(t)) == (answers[-1][4:], cut)


def depot(units, side="PRC", **more):
    return field(units, "replacements", side=side, **PORT | more)


@pytest.mark.rule("taiwan", "S11.0-a", "S11.0-b")
def test_a_step_costs_one_point_or_two_for_troops_of_the_air_and_points_are_saved():
    t = depot(
        "P1 inf 1512 reduced, P2 light prc-box reduced, P3 alpine 1505 reduced, P4 inf 1505", replacements={"PRC": 4}
    )
    assert (t.options, t.refusal("unit:P4")) == (["unit:P1", "unit:P2", "unit:P3", "end"], "S11.0-b")
    assert t.copy().do("unit:P3").says("S11.0-b") == "P3 regains a step for 2 replacement points."
    t.do("unit:P1", "unit:P2")
    assert [line.text for line in t.lines("S11.0-b")] == [
        "P1 regains a step for 1 replacement point.",
        "P2 regains a step for 2 replacement points.",
    ]
    assert (t.until("basic_movement").health("P1", "P2", "P3"), t.game.state.replacements) == (
        "full full reduced",
        {"PRC": 1},
    )


@pytest.mark.rule("taiwan", "S11.0-b")
def test_replacements_come_through_a_beachhead_too():
    more = {"ground": {"1503": "flat beach"}, "beachheads": {"1503": "PRC"}, "replacements": {"PRC": 1}}
    assert depot("P1 inf 1508 reduced", **more).options == ["unit:P1", "end"]


@pytest.mark.rule("taiwan", "S11.0-a")
def test_points_belong_to_one_nation():
    t = depot("R1 inf 1505 reduced, U1 inf 1506 reduced", "Allies", ground={"1508": "urban"}, replacements={"ROC": 1})
    assert (t.options, t.refusal("unit:U1")) == (["unit:R1", "end"], "S11.0-a")


@pytest.mark.rule("taiwan", "S11.0-b", "S19.5-b", "S8.1-a")
def test_a_unit_that_is_engaged_cut_off_or_crowded_takes_no_replacements():
    units = "P1 inf 1504 reduced, P2 inf 1807 reduced, R1 big 1808, P3 inf 1504 reduced unsupplied, P4 inf 1903 reduced"
    units += ", P5 inf penghu reduced, P6 big 1305 reduced, P7 big 1305, P8 big 1305"
    ground = PORT["ground"] | dict.fromkeys(("1803", "1804", "1904"), "high_mountain")
    t = depot(units, ground=ground, replacements={"PRC": 9})
    assert [t.refusal(f"unit:P{n}") for n in range(2, 7)] == ["S11.0-b", "S19.5-b", "S11.0-b", "S11.0-b", "S8.1-a"]


@pytest.mark.rule("taiwan", "S11.0-c")
def test_two_points_rebuild_a_unit_on_its_weak_side_in_its_box():
    t = depot("P1 inf eliminated, P2 light eliminated, P3 inf eliminated", replacements={"PRC": 5}, vp={"Allies": 6})
    t.do("unit:P1")
    assert (t.at("P1"), t.health("P1"), t.vp, t.game.state.replacements) == ("PRC Box", "reduced", (0, 6), {"PRC": 3})
    assert (t.refusal("unit:P1"), t.refusal("unit:P2")) == ("S11.0-c", "S11.0-c")


@pytest.mark.rule("taiwan", "S11.0-c")
def test_the_roc_rebuilds_in_a_friendly_urban_hex_with_room():
    ground = dict.fromkeys(("1305", "1505", "1705", "1905"), "urban") | {"1508": "flat city"}
    more = {"ground": ground, "control": {"1705": "PRC"}, "replacements": {"ROC": 2}}
    t = depot("R1 militia eliminated, R2 big 1905, R3 big 1905", "Allies", **more).do("unit:R1")
    assert (t.ends, t.refusal("hex:1508")) == ({"1305", "1505"}, "S11.0-c")
    assert (t.do("hex:1505").at("R1"), t.health("R1")) == ("1505", "full")


@pytest.mark.rule("taiwan", "S11.0-b", "S11.0-c", "S8.1-a")
def test_replacements_are_for_ones_own_ground_units_on_land_with_room_to_the_last_point():
    ground = {"1505": "urban", "1905": "urban", "1709": "urban"}
    pieces = "R1 big 1505 reduced, R2 big 1505, R3 inf eliminated, R4 big 1709, R5 inf 1709"
    pieces += ", P1 big 1710 reduced, R6 heli 1910 reduced"
    t = field(
        pieces,
        "replacements",
        side="Allies",
        ground=ground | {"1910": "flat airfield"},
        replacements={"ROC": 9, "PRC": 9},
    )
    assert all("of yours" in t.reason(f"unit:{id}") for id in ("P1", "R6"))
    assert t.copy().do("unit:R1").health("R1") == "full"
    assert t.do("unit:R3").ends == {"1505", "1709", "1905"} and not t.do("hex:1709").untold("S11.0-c rebuilt")
    t = strait(
        "amph home, regiment amph reduced, inf 1612 reduced, amph2 inshore, regiment2 amph2 reduced",
        "replacements",
        replacements={"PRC": 9},
    )
    assert t.bar("regiment2") == "S11.0-b"
    t = field(
        "R1 inf eliminated, R2 inf 1505 reduced",
        "replacements",
        side="Allies",
        replacements={"ROC": 9},
        ground={"1505": "urban"},
    )
    assert t.do("unit:R1").at("R1") == "1505"


@pytest.mark.rule("taiwan", "S13.0-a", "5.1.4.9-a", "S7.3.2-b")
def test_the_log_tells_who_has_lost_or_regained_supply():
    pieces = "inf 2009, marine penghu, amph strait, marine2 amph unsupplied, inf2 eliminated"
    t = strait(pieces, "supply", options={"supply": True}, control={"inshore": "Allies"})
    assert not t.untold("S13.0-a unsupplied", "5.1.4.9-a unsupplied", "S13.0-a resupplied")
    assert [supply.trace(t.state, t.number(id))[:2] for id in ("marine2", "inf")] == [
        (True, "S7.3.2-b"),
        (False, "S19.1-a"),
    ]
