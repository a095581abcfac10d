"""Finding troops, HQs and ships."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from wartable.games.taiwan.advanced.strikes import detection
from wartable.games.taiwan.rules import contacts

HQS = {
    side: ", ".join(f"{side}{n} hq {hex}" for n, hex in enumerate((2009, 2108, 2209, 2409, 2708, 2810), 1))
    for side in "PR"
}


def seen(pieces, *ids, **more):
    """Those that the enemy's aircraft may strike."""
    striker = "RA s6 taiwan" if ids[0][0] == "P" else "PA s6 home"
    return firing_range(f"{striker}, {pieces}", "first_air_strikes", **more).open(*ids)


@pytest.mark.rule("taiwan", "S21.1-a")
def test_a_unit_is_detected_beside_enemy_troops_or_under_a_marker():
    units = (
        "R1 inf 2412, R2 inf 2613, R3 inf 2611 marker=detected, R4 inf 3311 marker=target_1, R5 inf penghu, RM msu 2311"
    )
    ids = ("R1", "R2", "R3", "R4", "R5", "RM")
    assert seen(units, *ids) == seen(f"{units}, P1 hq 2411", *ids) == ["R3", "R4"]
    assert seen(f"{units}, P1 inf 2411, P2 inf penghu", *ids) == ["R1", "R3", "R4", "R5", "RM"]


@pytest.mark.rule("taiwan", "12.2-a", "12.2-b", "S21.2-a")
def test_prc_reconnaissance_has_spent_8_hexes_at_the_maps_edge():
    units, ids = "R1 inf 3106, R2 inf 2108, R3 inf 2009", ("R1", "R2", "R3")  # 5, 7 and 8 hexes from it
    assert [seen(units, *ids, air_level=level) for level in (0, 1, 2)] == [[], ["R1", "R2"], [*ids]]
    assert seen(units, *ids, control={"2509": "PRC"}) == ["R2", "R3"]  # 6, 4 and 5 hexes from that base


@pytest.mark.rule("taiwan", "S21.2-a", "S21.2-b")
def test_the_range_goes_by_air_superiority_and_weather():
    units, ids = "P1 inf 2708, P2 inf 2810, P3 inf 3010, P4 inf 2918", ("P1", "P2", "P3", "P4")  # 2, 3, 5 and 7 hexes
    assert [len(seen(units, *ids, air_level=level)) for level in (-1, 0, 1, 2)] == [4, 3, 2, 0]
    assert [len(seen(units, *ids, weather=weather)) for weather in ("overcast", "storm")] == [1, 0]


@pytest.mark.rule("taiwan", "S21.2-b")
def test_reconnaissance_sees_open_ground_and_with_supremacy_roads_but_never_an_hq():
    units = "R1 inf 2009, R2 inf 2810, R3 inf 2411, R4 inf 3307, R5 inf 2613, R6 hq 2209"
    ids = ("R1", "R2", "R3", "R4", "R5", "R6")
    assert seen(units, *ids, air_level=2) == ["R1", "R2"]
    assert seen(units, *ids, air_level=3) == ["R1", "R2", "R4", "R5"]


@pytest.mark.rule("taiwan", "12.1-a", "12.1-b", "12.1-c", "S21.3-b")
@pytest.mark.parametrize(
    ("hqs", "more", "attempts"),
    [
        ("R", {}, 3),
        ("R", {"weather": "overcast"}, 2),
        ("R", {"weather": "storm"}, 1),
        ("R", {"at_war": {"MA": "PRC"}}, 3),
        ("P", {"us_level": 0}, 1),
        ("P", {"us_level": 1}, 4),
        ("P", {"us_level": 1, "japan_level": 1}, 5),
        ("P", {"us_level": 1, "at_war": {"VN": "Allies", "PH": "Allies", "MA": "Allies"}}, 4),
    ],
)
def test_the_number_of_electronic_attempts(hqs, more, attempts):
    t = firing_range(HQS[hqs], "listening", **more).until("sea_control")
    tried = [roll.units for roll in t.rolls("electronic")]
    assert len(tried) == len({*tried}) == attempts


@pytest.mark.rule("taiwan", "S21.3-a", "S21.3-b", "S21.4-a")
def test_an_attempt_marks_an_hq_in_the_field_until_reorganization():
    t = firing_range("R1 hq 2009, P1 hq penghu, P2 hq home", "listening")
    assert [t.copy().play(die).mark("R1") for die in (2, 3)] == [0, None]
    assert [t.copy().play(2, die).mark("P1") for die in (4, 5)] == [0, None]
    assert len(t.play(2, 4).until("basic_movement").rolls("electronic")) == 2 and t.mark("R1") == 0
    assert t.until("listening", 3).mark("R1") is None


@pytest.mark.rule("taiwan", "S17.1-a", "S17.1-b")
def test_one_roll_covers_an_areas_ships_and_replaces_what_was_known():
    t = firing_range("U1 sag inshore marker=point, U2 amph 1611, U3 sag ryukyus, U4 sag japan", "naval_detection").play(
        9
    )
    found = [{*map(t.copy().play(die).contact, ("U1", "U2"))} for die in (2, 3, 6, 7)]
    assert found == [{"point"}, {"area"}, {"area"}, {"none"}]
    assert len(t.play(9).rolls("naval_detection")) == 2 and t.state.now.kind == "movement"


@pytest.mark.rule("taiwan", "S17.1-a")
@pytest.mark.parametrize(
    ("ships", "more", "modifier"),
    [
        ("", {}, 0),
        ("U1 sag inshore, U2 amph 1611", {}, -2),
        ("U1 cvn inshore", {}, -3),
        ("", {"control": {"inshore": "Allies"}}, -1),
        ("", {"air_level": -1, "awacs": -2}, -3),
        ("", {"air_level": 1, "awacs": 2}, 0),
        ("", {"weather": "overcast"}, 1),
        ("", {"weather": "storm"}, 3),
    ],
)
def test_the_modifiers_of_a_search(ships, more, modifier):
    t = firing_range(f"P1 sag inshore, {ships}", "naval_detection", side="Allies", **more)
    assert t.play(9).roll("naval_detection")[1] == modifier


@pytest.mark.rule("taiwan", "S17.1-c")
def test_a_ship_is_point_detected_in_port_or_beside_enemy_troops_and_safe_in_a_box():
    t = firing_range(
        "PA s3 home, R1 sag 1513, R2 sag 1611, R3 sag 1510, U1 sag japan, P1 inf 1612", "first_air_strikes"
    )
    assert [*map(t.contact, ("R1", "R2", "R3", "U1"))] == ["point", "point", "none", "none"]
    assert t.bar("U1") == "S17.1-c"


@pytest.mark.rule("taiwan", "S17.1-c")
@pytest.mark.parametrize(
    ("start", "goal", "contact"),
    [
        ("inshore marker=point", "strait", "area"),
        ("inshore marker=area", "strait", "none"),
        ("inshore marker=point", "1611", "point"),
        ("1513", "1611", "area"),
    ],
)
def test_a_ship_drops_a_level_as_it_leaves_an_area_or_a_port(start, goal, contact):
    t = firing_range(f"P1 sag {start}", "basic_movement", control={"inshore": "PRC", "penghu": "PRC", "1513": "PRC"})
    assert t.sail("P1", goal).contact("P1") == contact


@pytest.mark.rule("taiwan", "S17.1-c")
def test_a_ship_that_is_hit_on_its_way_is_area_detected():
    t = firing_range("P1 sag home", "basic_movement").sail("P1", "inshore")
    assert t.copy().play(0).contact("P1") == "none" and t.play(7, "press_on").contact("P1") == "area"


@pytest.mark.rule("taiwan", "S21.3-b", "S21.1-a", "S17.1-c")
def test_nothing_is_sought_that_is_found_already_or_is_not_in_the_field():
    t = firing_range("R1 hq 2009 marker=detected, R2 hq 2209, U1 battalion japan, P1 sag home", "listening")
    assert t.play(9).asks[1] != "S21.3-a" and [roll.units for roll in t.rolls("electronic")] == [(t.number("R2"),)]
    assert detection.how_detected(t.state, t.number("U1")) is None
    contacts.reveal(t.state, t.number("P1"))
    assert not t.state.contacts
    t = firing_range("R1 sag taiwan", "first_air_strikes", air_naval_only=True)
    assert t.contact("R1") == "point"
