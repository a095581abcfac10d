"""Cruise missiles, and their use to deny the seas."""

import pytest

from tests.taiwan.advanced.firing_range import firing_range
from wartable.games.taiwan.advanced.strikes import missiles
from wartable.games.taiwan.places import AREAS

SENKAKUS = {"senkakus": "PRC"}


def prc(pieces="", stock=20, **more):
    return firing_range(pieces, "first_missiles", missiles={"PRC": stock}, **more)


def us(pieces, stock=5, **more):
    return firing_range(pieces, "first_missiles", missiles={"Allies": stock}, **more)


@pytest.mark.rule("taiwan", "15.1-a", "15.1.1-a", "S26.1-a")
def test_every_missile_is_paid_for_and_aimed_before_the_first_is_rolled():
    t = prc("R1 fighter taiwan box=superiority", 2, tracks={"Allies": (9, 9, 3)}).play("2308 port")
    assert t.state.missiles["PRC"] == 1 and t.asks == ("PRC", "missile")
    assert t.play("track:sam").asks == ("chance", "S26.1-a") and t.state.missiles["PRC"] == 0
    assert t.play(2).roll("strike") == ("9", 1) and t.site("2308 port") == 2
    assert t.play(3).roll("strike") == ("3", 1) and t.tracks("Allies") == (9, 8, 3)
    assert not t.rolls("detection") and not t.rolls("aaa")
    assert t.until("basic_movement").state.missiles["PRC"] == 0 and len(t.rolls("strike")) == 2


@pytest.mark.rule("taiwan", "15.1.1-a")
def test_a_missile_aimed_at_what_an_earlier_one_destroys_is_wasted():
    t = prc().play("2308 port", "2308 port", "end", 0)
    assert t.state.missiles["PRC"] == 18 and t.state.now.kind == "movement"


@pytest.mark.rule("taiwan", "S26.1-b", "15.1-b", "15.1-d", "15.1-e")
def test_after_ten_from_land_each_prc_missile_needs_a_ship_at_sea_or_a_bomber():
    t = prc("P1 sag strait, P2 sag home, P3 amph 1611, P4 bomber home").play(*["2308 port"] * 11)
    assert t.asks == ("PRC", "launcher") and t.options == ["unit:P1", "unit:P4"]
    t.play("P4", "2308 port")
    assert (t.box("P4"), t.contact("P1"), t.state.missiles["PRC"], t.asks[0]) == ("flown", "area", 8, "chance")


@pytest.mark.rule("taiwan", "15.1-b", "15.1-c", "15.1-d")
@pytest.mark.parametrize(
    ("launcher", "launches"),
    [
        ("U1 sag strait", 2),
        ("U1 cvn inshore", 2),
        ("U1 amph 1611", 1),
        ("U1 bomber japan", 1),
        ("U1 amph inshore", 0),
        ("U1 sag 1513", 0),
        ("J1 sag strait", 0),
    ],
)
def test_how_often_each_launcher_fires_in_a_turn_of_two_strike_phases(launcher, launches):
    t = us(launcher, japan_level=4)
    while t.state.step != "basic_movement":
        t.play("home port", 9) if t.asks[1] == "missile" else t.pass_once()
    assert t.state.missiles["Allies"] == 5 - launches
    assert [roll.terms for roll in t.rolls("strike")] == [()] * launches


@pytest.mark.rule("taiwan", "15.1-e")
def test_a_long_range_bomber_that_launches_goes_to_recovery():
    assert us("U1 bomber guam", options={"long_range_bombers": True}).play("home port").box("U1") == "recovery"


@pytest.mark.rule("taiwan", "S26.1-b")
def test_a_ship_reaches_its_own_and_the_next_sea_boxes_and_their_shores():
    ships = "P1 sag east-china-sea marker=point, P2 sag spratly-sea marker=point"
    t = us(f"U1 sag ryukyus, {ships}")
    assert t.open("P1", "P2", "home port") == ["P1", "home port"] and t.bar("P2") == "S26.1-b"


@pytest.mark.rule("taiwan", "18.3.2.4-a")
def test_us_missiles_wait_for_level_3():
    assert us("U1 sag strait", us_level=2).asks[1] != "missile" and us("U1 sag strait", us_level=3).asks[1] == "missile"


@pytest.mark.rule("taiwan", "15.1.1.1-a", "15.1.1.1-b")
def test_the_reach_of_prc_missiles():
    near = [
        "east-china-sea",
        "strait",
        "south-china-sea",
        "spratly-sea",
        "central-approaches",
        "ryukyus",
        "spratly-inshore",
        "1611",
    ]
    far, beyond = ["philippine-sea", "marianas", "northern-approaches"], ["celebes-sea", "sea-of-japan"]
    ids = {place: f"U{n}" for n, place in enumerate(near + far + beyond)}
    fleet = ", ".join(f"{id} sag {place} marker=point" for place, id in ids.items())
    assert prc(fleet).open(*ids.values(), "guam airbase") == [ids[place] for place in near]
    assert prc(fleet).bar(ids["marianas"]) == "15.1.1.1-a"
    assert prc(fleet, control=SENKAKUS).open(*ids.values(), "guam airbase") == [
        *map(ids.get, near + far),
        "guam airbase",
    ]


@pytest.mark.rule("taiwan", "S26.1-c", "S17.2-a")
def test_missiles_hit_no_troops_or_routes_and_need_a_point_detected_ship():
    found = "R1 inf 2009 marker=detected, R2 hq 2108 marker=detected, RM msu 2009 marker=detected"
    t = prc(f"{found}, R3 hq 2708, U1 sag strait marker=area")
    assert t.open("R1", "R2", "R3", "RM", "U1", "interdict") == ["R2", "RM"]
    assert [t.bar(id) for id in ("R1", "R3", "U1")] == ["S26.1-c", "S21.1-a", "S17.2-a"]


@pytest.mark.rule("taiwan", "S26.1-d", "S17.2-b")
def test_a_ships_guns_may_stop_a_missile_or_spoil_its_aim():
    t = prc("R1 sag strait marker=point", 1).play("R1")
    stopped = t.copy().play(1)
    assert stopped.roll("aaa") == ("2", -1) and stopped.state.now.kind == "movement" and not stopped.rolls("strike")
    assert [t.copy().play(die, 9).roll("strike") for die in (2, 4, 6)] == [("4", 3), ("4", 2), ("4", 1)]
    assert t.play(6, 4).damage("R1") == 1


@pytest.mark.rule("taiwan", "15.1.2-a", "S26.1.3-a")
def test_the_allies_may_strike_or_raid_the_prcs_stock():
    stock = {"missiles": {"PRC": 5, "Allies": 5}}
    t = firing_range("U1 s6 japan", "first_air_strikes", **stock).raid("missiles", 9, 0)
    assert t.roll("strike") == ("4", 2) and t.state.missiles["PRC"] == 4
    t = firing_range("U1 sof japan", "second_sof", **stock).play("raid:US", "missiles", 0)
    assert t.roll("raid_track")[1] == 1 and t.state.missiles["PRC"] == 3
    assert not firing_range("P1 s6 home", "first_air_strikes", **stock).open("missiles")


def sailing(pieces, stock=2, **control):
    seas = dict.fromkeys(("ryukyus", "northern-approaches", "sea-of-japan", "inshore", "strait", "penghu"), "Allies")
    return firing_range(pieces, "second_movement", missiles={"PRC": stock}, control=seas | control)


@pytest.mark.rule("taiwan", "15.1.3-a", "15.1.3.1-a")
def test_a_point_makes_a_safe_passage_contested_at_plus_one():
    t = sailing("U1 amph japan").sail("U1", "ryukyus")
    assert t.asks == ("PRC", "deny_passage")
    kept = t.copy().play("none")
    assert (kept.where("U1"), kept.state.missiles["PRC"]) == ("ryukyus", 2)
    assert t.play("spend", 5).roll("contested_sea_movement")[1] == 1
    assert t.asks == ("Allies", "abort") and t.state.missiles["PRC"] == 1
    assert sailing("U1 amph japan", 0).sail("U1", "ryukyus").where("U1") == "ryukyus"


@pytest.mark.rule("taiwan", "15.1.3.1-a")
def test_a_point_may_be_spent_against_sea_transport():
    assert sailing("R1 inf 5011").lift("R1", "sea_transport", "penghu").asks == ("PRC", "deny_passage")


@pytest.mark.rule("taiwan", "15.1.3.1-b")
def test_only_a_move_into_or_out_of_the_missiles_reach_can_be_denied():
    assert sailing("U1 amph japan").sail("U1", "northern-approaches").where("U1") == "northern-approaches"
    assert sailing("U1 amph ryukyus").sail("U1", "japan").asks == ("PRC", "deny_passage")
    assert sailing("U1 amph japan", **SENKAKUS).sail("U1", "northern-approaches").asks == ("PRC", "deny_passage")


@pytest.mark.rule("taiwan", "15.1.3-a", "15.1.3.2-a", "15.1.3.2-b", "15.1.3.2-c")
@pytest.mark.parametrize(("control", "outer"), [({}, -1), (SENKAKUS, -2)])
def test_what_a_point_takes_from_each_sea_control_roll(control, outer):
    allied = dict.fromkeys(("marianas", "philippine-sea", "ryukyus", "spratly-sea"), "Allies")
    t = firing_range("", "sea_control", missiles={"PRC": 30}, control=allied | control)
    while t.state.step == "sea_control":
        t.play(0 if t.asks[0] == "chance" else "spend")
    paid = {t.name(roll.place): dict(roll.terms).get("denial", 0) for roll in t.rolls("sea_control")}
    expected = dict.fromkeys(("east-china-sea", "south-china-sea", "inshore"), -2)
    expected |= dict.fromkeys(("northern-approaches", "central-approaches", "ryukyus"), outer)
    expected |= {"spratly-sea": -1, "marianas": 0, "philippine-sea": 0}
    assert {area: paid[area] for area in expected} == expected
    assert t.state.missiles["PRC"] == 30 - sum(map(bool, paid.values()))


@pytest.mark.rule("taiwan", "S26.1-b", "15.1.1-a", "15.1-b", "15.1.3-a")
def test_a_ship_reaches_no_far_shore_and_the_log_tells_of_each_missile():
    t = firing_range("U1 sag marianas, U2 sag ryukyus", "first_missiles", missiles={"Allies": 1})
    assert missiles.launchers(t.state, "Allies", AREAS["prc-box"]) == [t.number("U2")]
    assert not t.play("home port").untold("15.1.1-a missile_aimed", "15.1-b missile_launcher")
    t = firing_range("U1 sag ryukyus", "basic_movement", first="Allies", initiative="contested", missiles={"PRC": 2})
    assert not t.sail("U1", "strait", "spend").untold("S8.5.6-a sail", "15.1.3.1-a missile_denial")
