"""Strikes by helicopters, HQs and ships."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from wartable.games.taiwan.advanced.strikes import gunnery, targets

WEASELS = {"options": {"ah1z_weasels": True}, "tracks": {"PRC": (5, 5, 2)}}
GUNS = {"options": {"bombardment": True}}


def guns(pieces, **more):
    return firing_range(pieces, "first_gun_strikes", **more)


@pytest.mark.rule("taiwan", "S23.4.4-a")
@pytest.mark.parametrize(("make", "column"), [("heli", "4"), ("heli2", "6")])
def test_a_helicopter_spends_a_mission_to_strike_on_the_ground(make, column):
    t = guns(f"R1 {make} 2509, P1 inf 2009, P2 inf 4514 marker=detected, P3 sag 2008 marker=point")
    assert t.open("P1", "P2", "P3", "home port") == ["P1"]
    t.play("P1", 9, 3)
    assert (t.roll("strike"), t.damage("P1"), t.state.missions[t.number("R1")]) == ((column, 0), 1, 1)
    assert t.roll("detection")[0] == "local"
    assert guns(f"R1 {make} 2509 missions=2, P1 inf 2009").asks[1] != "gun_strike"


@pytest.mark.rule("taiwan", "S18.4-a")
@pytest.mark.parametrize(
    ("hq", "roll"), [("R1 hq 2209", ("5", 0)), ("R1 hq 2209 reduced", ("5", 1)), ("U1 hq 2209", ("6", 0))]
)
def test_an_hq_strikes_once_a_phase_unopposed_and_gives_itself_away(hq, roll):
    t = guns(f"{hq}, P1 inf 2009 marker=detected, P2 inf 2708 marker=detected", weather="overcast")
    assert t.open("P1", "P2") == ["P1"] and t.bar("P2") == "S18.4-a"
    t.play("P1", 4)
    assert (t.roll("strike"), t.damage("P1"), t.mark(hq[:2]), t.state.missions[t.number(hq[:2])]) == (roll, 1, 0, 1)
    assert t.state.step != "first_gun_strikes"


@pytest.mark.rule("taiwan", "S18.4-a")
@pytest.mark.parametrize("condition", ["unsupplied", "damage=2", "missions=2"])
def test_an_hq_must_be_fit_to_strike(condition):
    assert guns(f"R1 hq 2209 {condition}, P1 inf 2009 marker=detected").asks[1] != "gun_strike"


@pytest.mark.rule("taiwan", "17.6.1-a")
def test_an_ah_1z_may_be_a_wild_weasel_against_detection_and_sams():
    pieces = "UA amph inshore, U1 cobra UA"
    t = guns(pieces, **WEASELS).play("tracks", 9)
    assert t.roll("detection")[0] == "5" and t.options == ["track:detection", "track:sam"]
    assert t.play("track:sam", 0).roll("strike") == ("5", 1) and t.tracks("PRC") == (5, 3, 2)
    assert not guns(pieces, tracks=WEASELS["tracks"]).open("tracks")
    assert not guns("U1 heli 2509, P1 hq 2009", **WEASELS).open("tracks")


@pytest.mark.rule("taiwan", "17.6.1-b")
@pytest.mark.parametrize(
    ("pieces", "may"),
    [
        ("UA amph 2124, U1 cobra UA", True),
        ("UA amph 1611, U1 cobra UA", False),
        ("U1 cobra 1020", False),
        ("U1 cobra 1020, P1 hq 4514 missions=2", True),
        ("U1 cobra 1020, P1 hq penghu missions=2", False),
        ("U1 cobra us-box, P1 hq 4514 missions=2", False),
    ],
)
def test_it_needs_a_prc_hq_on_taiwan_or_an_amph_off_the_east_edge(pieces, may):
    assert bool(guns(pieces, **WEASELS).open("tracks")) == may


@pytest.mark.rule("taiwan", "S17.3-a", "S17.2-b", "S26.1-d")
def test_ships_aim_first_and_a_ship_that_sinks_has_fired():
    t = firing_range("P1 sag inshore marker=area damage=2, U1 cvn 1611 marker=area", "first_ship_targets").play("U1")
    assert t.asks == ("Allies", "salvo")
    t.play("P1", 9, 0)
    assert t.roll("aaa") == ("0_to_1", -2) and t.roll("strike") == ("4", 2) and t.damage("U1") == 0
    t.play(9, 4)
    assert t.roll("strike") == ("5", 0)
    assert (t.damage("U1"), t.where("P1")) == (1, "eliminated") and not t.rolls("sam")


@pytest.mark.rule("taiwan", "S17.3-a", "S17.1-c")
def test_only_a_warship_at_sea_fires_and_only_within_its_box():
    t = firing_range(
        "P1 cv inshore, P2 amph inshore, R1 amph inshore marker=area, R2 sag strait marker=point, R3 sag 1513",
        "first_ship_targets",
    )
    assert t.options == ["unit:R1", "none"] and t.bar("R2") == t.bar("R3") == "S17.3-a"
    assert t.copy().play("none").contact("P1") == "none"
    t.play("R1", 9, 9)
    assert (t.roll("strike")[0], t.contact("P1"), t.state.now.kind) == ("3", "area", "movement")


@pytest.mark.rule("taiwan", "17.18-a", "17.18-b", "17.18-c")
def test_a_ship_may_bombard_with_its_support_value_and_no_modifier():
    pieces = "P1 sag 1511, R1 inf 1612 marker=target_1, R2 inf 2009 marker=detected"
    t = firing_range(pieces, "first_ship_targets", weather="overcast", tracks={"Allies": (9, 9, 3)}, **GUNS)
    assert t.open("R1", "R2", "1513 port", "tracks") == ["R1", "1513 port"]
    assert (t.bar("R2"), t.bar("tracks")) == ("17.18-a", "17.18-b")
    assert t.play("R1", 5).roll("strike") == ("4", 0) and t.damage("R1") == 1 and t.state.now.kind == "movement"
    assert firing_range(pieces, "first_ship_targets").state.now.kind == "movement"


@pytest.mark.rule("taiwan", "17.18-a", "17.18-c")
def test_a_damaged_ship_bombards_an_overstacked_hex_and_one_inshore_a_land_area():
    crowd = "R1 mech 1612 marker=detected, R2 mech 1612, R3 mech 1612"
    t = firing_range(f"P1 sag 1611 damage=1, {crowd}", "first_bombardment", **GUNS)
    assert t.play("R1", 9).roll("strike") == ("3", -2)
    t = firing_range("P1 sag inshore, R1 inf penghu marker=detected", "first_bombardment", **GUNS)
    assert t.play("R1", 9).roll("strike") == ("3", 0)


@pytest.mark.rule("taiwan", "17.6.1-a", "17.6.1-b", "S18.4-a")
def test_who_may_strike_the_tracks_from_the_ground():
    def refusal(pieces, id, **more):
        t = guns(f"UA amph inshore, U1 cobra UA, {pieces}", **WEASELS | more)
        return gunnery.cannot_fire(t.state, t.number(id), targets.of_tracks("PRC"))

    assert refusal("", "U1") is None
    assert refusal("U2 heli 2509, P1 hq 2009", "U2") == ("cannot strike the air defences", "17.6.1-a")
    assert refusal("", "U1", tracks={"PRC": (0, 0, 2)})[1] == "17.6.1-a"
    assert refusal("", "U1", tracks={"PRC": (1, 0, 0)}) is refusal("", "U1", tracks={"PRC": (0, 1, 0)}) is None
    assert refusal("R1 hq 2209", "R1") == ("strikes only targets on the ground", "S18.4-a")


@pytest.mark.rule("taiwan", "S23.4.4-a", "S18.4-a")
def test_only_those_in_play_and_in_range_are_asked_to_strike():
    t = guns("R1 heli 2509, R2 hq 2209, R3 hq 4514, R4 heli eliminated, P1 inf 2009 marker=detected").play("P1")
    assert sorted(t.options) == ["unit:R1", "unit:R2"]


@pytest.mark.rule("taiwan", "S17.3-a", "17.18-a", "S26.1-d")
def test_a_ship_with_nothing_to_fire_or_far_from_the_shore_is_not_asked():
    t = firing_range("P1 sag inshore marker=point, R1 sag inshore marker=point", "first_ship_targets").play(
        "R1", "none", 0
    )
    assert not t.untold("S17.3-a ship_aimed", "S26.1-d aaa", "S26.1-d stopped")
    options = {"bombardment": True}
    assert (
        firing_range("P1 sag strait, P2 sag 2008 damage=2", "first_bombardment", options=options).asks[1] != "bombard"
    )
    t = firing_range(
        "P1 sag inshore, U1 battalion senkakus marker=detected, R1 inf penghu marker=detected",
        "first_bombardment",
        options=options,
    )
    assert t.open("U1", "R1") == ["R1"] and t.bar("U1") == "17.18-a"
